import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = Path("/usr/bin/chromium")
SUBJECTS = ["gpu.shuffle*", "gpu.rotate", "gpu-lower-to-nvvm-pipeline", "transform.gpu.map_forall_to_blocks"]


def gpuspec(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "gpuspec", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A few real definitions. Only gpu.shuffle has results, and only from the compiler."""
    folder = tmp_path_factory.mktemp("site")
    results = folder / "results"
    gpuspec("run", "gpu.shuffle", "--kind=round-trip,invalid,lowering", "--json", results / "compiler.json")
    done = gpuspec("docs", *SUBJECTS, "--out", folder, "--results", results)
    assert done.returncode == 0, done.stderr
    return folder


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def address(built):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=built / "site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM.exists():
        pytest.skip("needs Debian's chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, address):
    """Every test also checks that nothing is asked of another host, and that no script fails."""
    context = browser.new_context(base_url=address, viewport={"width": 1400, "height": 900})
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(address), refuse)
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == []
