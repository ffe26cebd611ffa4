import json
import signal
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import psutil
import pytest

from gpuspec.device import bundle
from gpuspec.device.bundle import BundleTooLarge, Entry, write_bundle
from gpuspec.device.job import Buffer, poisoned
from gpuspec.device.verdict import Result, Waiver

X = np.arange(32, dtype="i4")
COPY = "%v = memref.load %x[%i] : $x\nmemref.store %v, %y[%i] : $y"


def blank(name):
    return Result(name, "subject", "execution", "digest")


@pytest.fixture(scope="module")
def entries(kernel):
    right, wrong = (
        kernel(COPY, Buffer("x", X, X), Buffer("y", poisoned(X.shape, X.dtype), y)) for y in (X, -X)
    )
    return [
        Entry(blank("right/a"), right),
        Entry(blank("right/b"), right),
        Entry(blank("right/c"), replace(right, needs=frozenset({"cluster"}))),
        Entry(blank("listed"), wrong, (Waiver("defect", "known", "compare", "31 of 32"),)),
        Entry(blank("wrong"), wrong),
    ]


@pytest.fixture
def path(tmp_path, entries, lavapipe):
    file = tmp_path / "suite é.pyz"
    write_bundle(file, lavapipe(), {"suite": "abc"}, entries, [replace(blank("settled"), status="known")])
    return file


def run(path, *options, python=()):
    output = path.with_name("results.json")
    command = [sys.executable, *python, path, "--json", output, "-j1", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done, json.loads(output.read_text()) if output.exists() else None


def statuses(file):
    return {result["id"]: result["status"] for result in file["results"]}


def test_results_are_judged_and_name_the_device(path):
    done, file = run(path)
    assert statuses(file) == {
        "right/a": "pass",
        "right/b": "pass",
        "right/c": "unsupported",
        "listed": "known",
        "wrong": "fail",
        "settled": "known",
    }
    assert (done.returncode, file["suite"], file["complete"]) == (1, "abc", True)
    assert "llvmpipe" in file["device"]["name"]
    assert "expected -1, actual 1" in done.stdout
    assert "1 not run: the device lacks cluster" in done.stdout


def test_the_bundle_runs_on_its_own_code(path):
    """Without `site` the installed package is out of reach, and only the libraries are put back."""
    libraries = np.__path__[0].removesuffix("numpy")
    command = [sys.executable, "-S", path, "--json", path.with_name("results.json"), "--filter", "right/a"]
    assert subprocess.run(command, env={"PYTHONPATH": libraries}, cwd=path.parent).returncode == 0


def test_shards_cover_each_case_once(path):
    files = [run(path, "--shard", f"{k}/2")[1] for k in (1, 2)]
    assert [file["shard"] for file in files] == ["1/2", "2/2"]
    assert [list(statuses(file)) for file in files] == [
        ["listed", "right/b", "settled"],
        ["right/a", "right/c", "wrong"],
    ]


@pytest.mark.parametrize("options", ["--filter nothing", "--filter (", "--shard 0/2", "--shard 9/9", "-j0"])
def test_bad_usage(options, path):
    done, file = run(path, *options.split())
    assert (done.returncode, file) == (2, None)


def test_a_run_that_executes_nothing_is_not_a_success(path):
    assert run(path, "--filter", "right/c")[0].returncode == 3


@pytest.mark.parametrize("kept", [0.2, 0.7, 0.999])
def test_truncated(kept, path):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * kept)])
    done, file = run(path)
    assert (done.returncode, file, "the bundle is truncated" in done.stderr) == (3, None, True)


def test_damaged(path):
    content = path.read_bytes()
    path.write_bytes(content[:-900] + content[-900:].swapcase())
    done, _ = run(path)
    assert (done.returncode, "the bundle is damaged" in done.stderr) == (3, True)


def test_what_is_missing_is_named(path, entries, lavapipe):
    done, _ = run(path, python=["-S", "-E"])
    assert (done.returncode, "needs the Python package numpy" in done.stderr) == (3, True)
    write_bundle(path, replace(lavapipe(), libraries=("libabsent.so",)), {}, entries, [])
    done, file = run(path)
    assert (done.returncode, file) == (3, None)
    assert "cannot open the vulkan device: libabsent.so" in done.stderr


def test_needs(path):
    text = subprocess.run(
        [sys.executable, path, "--needs"], capture_output=True, text=True, check=True
    ).stdout
    assert "Vulkan 1.3 driver" in text
    assert "feature cluster, for 1 of the cases" in text


def test_an_interrupt_keeps_the_results_so_far(path, entries, lavapipe):
    many = [replace(entries[0], blank=blank(f"case{n}")) for n in range(20000)]
    write_bundle(path, lavapipe(), {}, many, [])
    output = path.with_name("results.json")
    process = psutil.Popen([sys.executable, path, "--json", output, "-j1"])
    # Opening the device takes a fraction of this much of the child's time.
    while process.poll() is None and not any(c.cpu_times().user > 1.5 for c in process.children()):
        time.sleep(0.05)
    children = process.children()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 3
    file = json.loads(output.read_text())
    assert (file["complete"], set(statuses(file).values())) == (False, {"pass"})
    assert not any(child.is_running() for child in children)


def test_too_large_a_bundle_is_not_written(tmp_path, entries, lavapipe, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_BYTES", 1000)
    with pytest.raises(BundleTooLarge):
        write_bundle(tmp_path / "large.pyz", lavapipe(), {}, entries, [])
    assert not list(tmp_path.iterdir())
