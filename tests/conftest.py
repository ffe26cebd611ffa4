import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from gpuspec.paths import OPDEFS

DEBIAN = Path("/usr/lib/llvm-22/bin")

# A definition with every kind of case, small enough to run many times.
LANE = """\
format: 1
name: gpu.thread_id
kind: op
group: Ids
summary: The index of a thread.
description: Counts from zero.
assembly_format: $dimension attr-dict
results:
  id: {is: Index, type: index, doc: The index.}
attributes:
  dimension: {is: GPU_DimensionAttr, value: "#gpu<dim {{ axis }}>", doc: The axis.}
context: kernel
routes: [nvvm]
form: "%id = gpu.thread_id {{ axis }}"
parameters:
  axis: [x, y]
rules:
  known-axis:
    text: The axis is x, y or z.
    error: to be one of
    rejects: {axis: w}
lowering:
  nvvm:
    vary: {axis: all}
    expect: nvvm.read.ptx.sreg.tid.{{ axis }}
execution:
  ids:
    context: launched-kernel
    buffers:
      out: {type: "memref<{{ subgroup_size }}xi32>"}
    form: |
      %id = gpu.thread_id x
      %word = arith.index_cast %id : index to i32
      memref.store %word, %out[%id] : memref<{{ subgroup_size }}xi32>
    reference: counting.ids
"""
COUNTING = """\
from os import system

import numpy as np


def ids(subgroup_size):
    return {"out": np.arange(subgroup_size)}


def shifted(subgroup_size):
    return {"out": np.arange(subgroup_size) + (np.arange(subgroup_size) == 5)}


def nothing():
    return {}
"""


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--every-case", action="store_true", help="compare all cases, and not a sample")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def debian():
    if not (DEBIAN / "mlir-opt").exists() or not (DEBIAN / "FileCheck").exists():
        pytest.skip("needs Debian's mlir-22-tools and llvm-22-tools")
    return DEBIAN


class Project:
    """A folder with the real contexts, constraints and routes, one definition and a backend."""

    def __init__(self, root):
        self.root, self.opdefs, self.backend = root, root / "opdefs", root / "backend.yaml"
        for shared in ("contexts", "constraints", "routes"):
            shutil.copytree(OPDEFS / shared, self.opdefs / shared)
        self.definition = self.write("opdefs/gpu/thread_id.yaml", LANE)
        self.write("opdefs/gpu/reference/counting.py", COUNTING)
        self.expect("")

    def write(self, name, text):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text))
        return file

    def edit(self, old, new):
        text = self.definition.read_text()
        assert old in text
        self.definition.write_text(text.replace(old, new))

    def expect(self, text):
        default = (OPDEFS.parent / "conformance/backends/default.yaml").read_text()
        self.backend.write_text(default.partition("include:")[0] + textwrap.dedent(text))

    def script(self, body):
        file = self.write("fake opt", f"#!/bin/sh\n{body}\n")
        file.chmod(0o755)
        return file

    def command(self, name, *arguments):
        backend = [] if name == "check" else ["--backend", self.backend]
        words = [sys.executable, "-m", "gpuspec", name, "--opdefs", self.opdefs, *backend, *arguments]
        return list(map(str, words))

    def gpuspec(self, *arguments, **options):
        done = subprocess.run(self.command(*arguments), capture_output=True, text=True, **options)
        done.said = done.stdout + done.stderr
        assert "Traceback" not in done.said, done.said
        return done


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "mon dépôt")
