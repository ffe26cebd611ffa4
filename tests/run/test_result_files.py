"""A result file says what its run said, and costs no other file."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

STALE = "unsupported: {z: {reason: None., seen: {cases: gpu.thread_id/execution/gone, stage: s, symptom: x}}}"


def python(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)


def test_a_glob_that_matches_no_case_fails_every_account_of_the_run(project):
    project.expect(STALE)
    out, xml, again, bundle = (project.root / name for name in ("out.json", "out.xml", "again.xml", "b.py"))
    assert project.gpuspec("run", "--json", out, "--junit", xml).returncode == 1
    assert project.gpuspec("bundle", bundle).returncode == 1
    assert python(bundle, "--json", project.root / "device.json").returncode == 1
    for file in (out, project.root / "device.json"):
        report = python("-m", "gpuspec", "report", file, "--junit", again)
        assert (report.returncode, report.stdout.count("matches no case")) == (1, 1)
    for file in (xml, again):
        (failure,) = ElementTree.parse(file).iter("failure")
        assert "matches no case" in failure.text


def test_a_report_says_that_its_runs_were_narrowed(project):
    part, whole, summary = (project.root / name for name in ("part.json", "whole.json", "summary.md"))
    project.gpuspec("run", "gpu.thread_*", "--kind", "invalid", "--filter", "axis", "--json", part)
    project.gpuspec("run", "--json", whole)
    said = python("-m", "gpuspec", "report", part, "--summary", summary).stdout
    assert said.endswith(", of only gpu.thread_* invalid, under the filter axis\n")
    assert "of only gpu.thread_* invalid" in summary.read_text()
    assert python("-m", "gpuspec", "report", part, whole).stdout.endswith(" pass\n")


def test_a_run_says_that_it_had_no_device(project):
    project.backend.write_text(project.backend.read_text().replace("  kind: vulkan\n", ""))
    assert "with no device" in project.gpuspec("run").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "--json", "backend.yaml"],
        ["run", "--json", "out", "--junit", "./out"],
        ["run", "--json", "opdefs"],
        ["bundle", "backend.yaml"],
        ["bundle", "gpu.thread_id"],
    ],
)
def test_a_slip_in_an_output_path_writes_nothing(project, arguments):
    before = {file: file.is_file() and file.read_bytes() for file in project.root.iterdir()}
    assert project.gpuspec(*arguments, cwd=project.root).returncode == 2
    assert {file: file.is_file() and file.read_bytes() for file in project.root.iterdir()} == before


def test_a_killed_run_leaves_no_earlier_verdict_in_place(project):
    out = project.write("results/out.json", "earlier")
    killer = project.script("kill -KILL $PPID")
    assert project.gpuspec("run", "--kind", "invalid", "--opt", killer, "--json", out).returncode == -9
    assert [(f.name, f.read_text()) for f in out.parent.iterdir()] == [("out.json.previous", "earlier")]
    for _ in range(2):
        assert project.gpuspec("run", "--kind", "invalid", "--json", out).returncode == 0
    assert [file.name for file in out.parent.iterdir()] == ["out.json"]
