"""The guides themselves."""

import os
from pathlib import Path

from gpuspec.guides.check import GUIDES, check, check_with
from gpuspec.guides.page import read
from gpuspec.guides.shell import Bash

PAGES = {file: read(file) for file in GUIDES.glob("*.md")}
EXAMPLES = [example for page in PAGES.values() for example in page.examples]
TOTAL = len(EXAMPLES) + sum(len(page.renames) for page in PAGES.values())


def test_on_the_embedded_compiler():
    report = check()
    assert not report.mistakes, "\n".join(map(str, report.mistakes))
    assert report.checked == TOTAL - len(report.unfinished) > 0.8 * TOTAL


def test_as_written_with_debians_tools(debian):
    with_gpu = os.environ.get("MLIR_LIB")
    report = check_with(Bash(debian, Path(with_gpu or debian.parent / "lib")), PAGES)
    assert not report.mistakes, "\n".join(map(str, report.mistakes))
    need_gpu = {example.block.place for example in EXAMPLES if "mlir-runner" in example.block.text}
    assert {left.place for left in report.unfinished} == (set() if with_gpu else need_gpu)
    assert report.checked == TOTAL - len(report.unfinished)
