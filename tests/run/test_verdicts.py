import json
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from gpuspec.run.expectations import matches

WRONG_INTRINSIC = ("sreg.tid", "sreg.ntid")


def statuses(project, *arguments):
    done = project.gpuspec("run", "--json", project.root / "out.json", *arguments)
    results = json.loads((project.root / "out.json").read_text())["results"]
    return done, {result["id"].partition("/")[2]: result["status"] for result in results}


def test_a_sound_definition_conforms_in_all_four_kinds(project):
    done, found = statuses(project, "--junit", project.root / "out.xml")
    assert done.returncode == 0
    assert set(found.values()) == {"pass"}
    assert {name.split("/")[0] for name in found} == {"round-trip", "invalid", "lowering", "execution"}
    assert len(ElementTree.parse(project.root / "out.xml").findall(".//testcase")) == len(found)


def test_a_wrong_result_shows_its_lanes_and_a_command_that_reproduces_it(project):
    project.edit("counting.ids", "counting.shifted")
    done = project.gpuspec("run")
    assert done.returncode == 1
    assert "[5]: expected 6, actual 5" in done.stdout
    again = shlex.split(done.stdout.partition("Reproduce: ")[2].splitlines()[0])
    repeated = subprocess.run([sys.executable, "-m", *again], capture_output=True, text=True)
    assert repeated.returncode == 1
    assert "1 failing among 1 cases" in repeated.stdout


@pytest.mark.parametrize(
    "pattern", ["^gpu.thread_id/l", r"^gpu\.thread_id/", "^gpu.x/|lowering", "^gpu.thread_id/?l"]
)
def test_a_filter_that_names_a_subject_selects_what_it_matches(project, pattern):
    project.write(
        "opdefs/gpu/x.yaml", project.definition.read_text().replace("name: gpu.thread_id", "name: gpu.x")
    )
    every = project.gpuspec("show").stdout.split()
    assert project.gpuspec("show", "--filter", pattern).stdout.split() == [
        *filter(re.compile(pattern).search, every)
    ]


def test_a_reference_that_asks_for_nothing_is_an_error(project):
    project.edit("counting.ids", "counting.nothing")
    done, found = statuses(project, "--kind", "execution")
    assert (done.returncode, found) == (3, {"execution/ids": "error"})


def test_a_printer_that_is_wrong_on_every_trip_fails(project, debian):
    opt = project.script(f'sed "s/thread_id y/thread_id x/" | {debian}/mlir-opt "$@"')
    _, found = statuses(project, "--opt", opt, "--kind", "round-trip")
    assert found == {"round-trip/form": "pass", "round-trip/form/axis=y": "fail"}


def test_an_invalid_case_fails_for_another_error_or_for_a_twin_that_is_invalid(project):
    project.edit("rejects: {axis: w}", "rejects: [{axis: 'x junk'}, {after_: junk, axis: w}]")
    project.edit("context: kernel", "context: kernel\nlet: {after_: ''}\nafter: '{{ after_ }}'")
    done, found = statuses(project, "--filter", "known-axis")
    assert list(found.values()) == ["fail", "fail"]
    assert "(stage valid)" in done.stdout
    assert "(stage refuse)" in done.stdout


@pytest.mark.parametrize("way", ["kill -SEGV $$", "sleep 60"])
def test_a_crash_or_a_hang_in_a_batch_belongs_to_one_case(project, debian, way):
    project.expect("timeout: 2")
    opt = project.script(
        f'f=$(mktemp "{project.root}/in.XXXX"); cat > "$f"; grep -q "thread_id w" "$f" && {way}\n'
        f'exec {debian}/mlir-opt "$@" < "$f"'
    )
    done, found = statuses(project, "--opt", opt, "--filter", "known-axis|result-id", "-j1")
    assert done.returncode == 1
    assert found == {
        "invalid/known-axis/axis=w": "crash" if "SEGV" in way else "timeout",
        "invalid/result-id/type=i64": "pass",
    }


def listing(cases="gpu.thread_id/lowering/nvvm", stage="expect", symptom="ntid", more=""):
    seen = f"{{cases: '{cases}', stage: {stage}, symptom: {symptom}{more}}}"
    return f"defects:\n  slip: {{title: A slip., right: Right., actual: Wrong., seen: {seen}}}\n"


@pytest.mark.parametrize(
    ("broken", "entry", "status", "verdict"),
    [
        (True, listing(), 0, "known"),
        (True, listing(stage="lower"), 1, "fail"),
        (True, listing(symptom="other"), 1, "fail"),
        (True, listing(more=", when: not assertions"), 1, "fail"),
        (False, listing(), 1, "fail"),
        (False, listing(cases="gpu.thread_id/lowering/gone"), 1, "pass"),
    ],
)
def test_a_listed_case_must_fail_as_listed(project, broken, entry, status, verdict):
    if broken:
        project.edit(*WRONG_INTRINSIC)
    project.expect(entry)
    done, found = statuses(project, "--kind", "lowering")
    assert (done.returncode, set(found.values())) == (status, {verdict})


@pytest.mark.parametrize(("reference", "verdict"), [("ids", "known"), ("shifted", "fail")])
def test_a_workaround_lets_a_case_go_on_and_is_named_in_its_result(project, reference, verdict):
    project.edit("counting.ids", f"counting.{reference}")
    project.edit("      %word =", '      gpu.printf "unlowered"\n      %word =')
    around = ", workaround: {name: silence, before: lower, do: {find: 'gpu.printf.*'}}"
    project.expect(listing("gpu.thread_id/execution", "lower", "legalize", around))
    statuses(project, "--kind", "execution")
    (result,) = json.loads((project.root / "out.json").read_text())["results"]
    assert (result["status"], result["workarounds"]) == (verdict, ["silence"])


def test_a_workaround_that_would_write_a_file_is_refused_at_its_line(project):
    around = ", workaround: {name: spy, before: lower, do: {passes: snapshot-op-locations}}"
    project.expect(listing("gpu.thread_id/execution", "lower", "legalize", around))
    done = project.gpuspec("run")
    assert done.returncode == 2
    assert re.search(r"backend\.yaml:\d+: .*snapshot-op-locations writes a file", done.stderr)


@pytest.mark.parametrize(
    ("glob", "expected"),
    [
        ("a/b", True),
        ("a/b/x=f1", False),
        ("a/*/x=(f16|f32)", True),
        ("a/(b)/x=f16", True),
        ("a/b/x=f1.", False),
        ("a/b/x=[f]16", False),
    ],
)
def test_globs(glob, expected):
    assert matches((glob,), "a/b/x=f16") == expected
