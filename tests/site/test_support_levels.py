import json
from dataclasses import replace

import pytest

from gpuspec.errors import BadInput
from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Compiler, findings_of, read_runs
from gpuspec.site import matrix

SUBJECT = "gpu.thread_id"


def record(project):
    project.gpuspec("run", "-j1", "--json", project.root / "results/local.json")
    return read_runs(project.root / "results")


def findings(project, runs):
    return list(findings_of(Library(project.opdefs, backend=str(project.backend)), SUBJECT, runs))


def states(project, runs):
    return {
        column: cell.state for column, cell in matrix.cells(findings(project, runs))[Compiler(22)].items()
    }


def test_a_result_counts_only_while_its_case_is_unchanged(project):
    runs = record(project)
    columns = [
        ("", "verifies"),
        ("nvvm", "lowers"),
        ("nvvm", "assembles"),
        ("vulkan", "runs"),
        ("vulkan", "right"),
    ]
    assert {states(project, runs)[column] for column in columns} == {"pass"}
    project.edit("sreg.tid.{{ axis }}", "sreg.tid.{{ axis }}{{ '...i32' if axis == 'y' }}")
    project.edit("counting.ids", "counting.shifted")
    now = states(project, runs)
    assert [now[column] for column in columns] == ["pass", "some", "some", "not-run", "not-run"]


def test_a_failure_shows_at_its_own_level(project):
    project.edit("counting.ids", "counting.shifted")
    project.edit("    expect: nvvm", "    assembly: absent\n    expect: nvvm")
    project.expect("""
        defects:
          wrong: {title: T, right: R, actual: A, seen: {cases: "*/execution", stage: compare, symptom: out}}
    """)
    found = states(project, record(project))
    assert (found["nvvm", "lowers"], found["nvvm", "assembles"]) == ("pass", "fail")
    assert (found["vulkan", "runs"], found["vulkan", "right"]) == ("pass", "defect")


def test_what_a_device_never_ran_is_neither_a_pass_nor_a_failure(project):
    project.edit("    reference:", "    needs: host\n    reference:")
    found = states(project, record(project))
    assert found["vulkan", "runs"] == found["vulkan", "right"] == "not-run"


def test_the_worst_run_decides_and_only_passing_cases_cover_another_op(project):
    passed = next(f for f in findings(project, record(project)) if f.kind == "execution")
    passed = replace(passed, covers=("other",))
    failed = replace(passed, run="b", result=replace(passed.result, status="fail"), levels={"right": "fail"})
    absent = replace(passed, run="c", result=None, levels={"right": "not-run"})
    cell = matrix.cells([passed, failed, absent])[Compiler(22)]["vulkan", "right"]
    assert (cell.state, cell.total, cell.runs) == ("fail", 1, ("local", "b"))
    assert matrix.borrowed({SUBJECT: [passed, failed, absent], "other": []})["other"] == [passed]


def test_another_implementation_is_kept_apart_from_upstream(project):
    (run,) = record(project)
    debian, other = (
        replace(run, header=run.header | {"toolchain": {"name": n}, "title": "Ours"})
        for n in ("mlir-opt-22", "our-opt")
    )
    assert list(map(str, matrix.cells(findings(project, [run, debian, other])))) == ["MLIR 22", "Ours"]


def test_a_result_file_must_say_what_it_ran(tmp_path):
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "suite": "", "toolchain": {}, "results": []}))
    with pytest.raises(BadInput, match=r"old\.json: `setting`"):
        read_runs(tmp_path)
