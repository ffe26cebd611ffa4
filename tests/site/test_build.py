import html
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urldefrag
from urllib.request import urlopen

import yaml

from gpuspec.paths import HOME
from gpuspec.site.layout import Layout
from gpuspec.spec.load import load

PAYLOAD = (
    "<script>alert(1)</script> <img src=x onerror=alert(1)> [a](javascript:alert(1)) *b*{: onclick=alert(1) }"
)


class Harmless(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert not any(
            name.startswith("on") or (value or "").startswith("javascript:") for name, value in attributes
        )

    def handle_data(self, data):
        assert not (self.cdata_elem == "script" and "alert(1)" in data)


def test_every_link_in_the_html_leads_somewhere(built):
    """MkDocs does not look at those in tables that are written as HTML."""
    pages = {file.resolve(): file.read_text() for file in (built / "site").rglob("*.html")}
    for file, text in pages.items():
        if file.parent.name in ("ops", "attributes", "pipelines", "tests", "support", "reference"):
            article = text.partition("<article")[2].partition("</article>")[0]
            for path, anchor in map(urldefrag, set(re.findall(r'href="(?!https:)([^"]+)"', article))):
                target = pages[(file.parent / path).resolve() if path else file]
                assert not anchor or f'id="{anchor}"' in target, (file, path, anchor)


def test_zensical_builds_the_same_project(built, tmp_path):
    source = shutil.copytree(built / "source", tmp_path / "source")
    done = subprocess.run(
        [sys.executable, "-m", "zensical", "build", "--strict"], cwd=source, capture_output=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    page = (source / "site/ops/gpu.shuffle.html").read_text()
    assert 'id="known-mode"' in page and "tabbed-set" in page and '<span class="nf">shuffle' in page


def test_a_reproducer_fails_on_stock_mlir_opt_as_the_page_says(built, debian, tmp_path):
    page = (built / "source/docs/support/defects.md").read_text()
    blocks = "".join(rf"```\{{\.{kind}.*\n([^`]*)```\s+" for kind in ("mlir", "sh"))
    shown = re.findall(blocks + r"##### (error: '.*) \{ #", page)
    assert shown
    for ir, command, error in shown:
        (tmp_path / "defect.mlir").write_text(ir)
        done = subprocess.run(command, shell=True, cwd=tmp_path, env={"PATH": debian}, capture_output=True)
        assert html.unescape(error) in done.stderr.decode()


def test_a_definition_cannot_put_script_on_a_page(project):
    quoted = json.dumps(PAYLOAD)
    for old in ("Ids", "The index of a thread.", "Counts from zero.", "The axis is x, y or z."):
        project.edit(f": {old}\n", f": {quoted}\n")
    project.edit("doc: The index.", f"doc: {quoted}")
    project.edit("context: kernel\n", f"context: kernel\nsyntax: {json.dumps(f'```{chr(13)}{PAYLOAD}')}\n")
    project.edit("{axis: w}", "{axis: {'<script>alert(1)': w}}")
    project.expect(f"defects: {{d: {{title: {quoted}, right: {quoted}, actual: {quoted}, seen: "
                   "{cases: gpu.thread_id/lowering/nvvm/axis=y, stage: lower, symptom: none}}}")  # fmt: skip
    out = project.root / "out"
    assert project.gpuspec("docs", "--out", out).returncode == 0
    for file in (out / "site").rglob("*.html"):
        Harmless().feed(file.read_text())
    assert "<script>alert" not in (out / "site/search/search_index.json").read_text()
    assert "<script>alert(1)</script>" in html.unescape((out / "site/ops/gpu.thread_id.html").read_text())


def test_it_leaves_alone_what_it_did_not_write(project):
    out = project.root / "out"
    notes = project.write("out/site/notes.txt", "mine")
    assert project.gpuspec("docs", "--out", out).returncode == 0
    edited = project.write("out/source/docs/ops/gpu.thread_id.md", "also mine")
    done = project.gpuspec("docs", "--out", out)
    assert done.returncode == 2 and str(edited) in done.said
    assert (notes.read_text(), edited.read_text()) == ("mine", "also mine")


def test_serve_rebuilds_when_a_definition_changes(project):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def shows(text):
        for _ in range(600):
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/ops/gpu.thread_id.html") as reply:
                if text in reply.read().decode():
                    return True
            time.sleep(0.1)
        return False

    with subprocess.Popen(
        project.command("docs", "--out", project.root / "out", "--serve", "--port", port)
    ) as server:
        try:
            assert shows("Counts from zero.")
            project.edit("Counts from zero.", "Starts at nought.")
            assert shows("Starts at nought.")
        finally:
            server.terminate()


def test_the_nav_keeps_its_order_and_appends_other_pages(project):
    config = yaml.safe_load((HOME / "mkdocs.yml").read_text())
    config["nav"] = [{"Reference": [{"Empty": []}]}, {"Guides": ["guides/z.md"]}, {"Manual": []}]
    assert Layout(load(project.opdefs), config).nav(["guides/a.md", "guides/z.md", "guides/a.png"]) == [
        {"Reference": [{"Ids": [{"gpu.thread_id": "ops/gpu.thread_id.md"}]}]},
        {"Guides": ["guides/z.md", "guides/a.md"]},
    ]


def test_a_mistake_in_a_picture_has_its_place(project):
    picture = (
        "  p: {on: gpu.thread_id, draw: sources, function: counting.ids, caption: Ids., panels: [{title: A}]}"
    )
    project.write("opdefs/pictures/p.yaml", f"format: 1\npictures:\n{picture}\n")
    done = project.gpuspec("docs", "--out", project.root / "out")
    assert done.returncode == 2 and "p.yaml:3: counting.ids" in done.said
