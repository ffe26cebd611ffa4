"""An exported suite, under stock lit with mlir-opt and LLVM's FileCheck, against the fast path."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from gpuspec.output import write_tree
from gpuspec.run.export import exported_files, file_name
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run

LIT = Path(sys.executable).with_name("lit")
SAMPLE = {"round-trip": 40, "invalid": 50, "lowering": 100, "execution": 10}
AGREEING = {
    "pass": {"PASS"},
    "known": {"XFAIL", "UNSUPPORTED"},
    "unsupported": {"XFAIL", "UNSUPPORTED"},
    "fail": {"FAIL", "XPASS"},
    "crash": {"FAIL"},
}


def stock_lit(folder, debian):
    report = folder.parent / "lit.json"
    tools = [f"-Dopt={debian}/mlir-opt", f"-Dfilecheck={debian}/FileCheck"]
    subprocess.run([LIT, folder, *tools, "-o", report], capture_output=True, cwd=folder.parent)
    return {
        test["name"].partition(" :: ")[2]: test["code"] for test in json.loads(report.read_text())["tests"]
    }


def disagreements(chosen, folder, debian):
    write_tree(folder, exported_files(chosen))
    run = Run(chosen, workers=2)
    run.execute()
    stock = stock_lit(folder, debian)
    assert len(stock) == len(run.results) == len(chosen.cases)
    verdicts = {result.id: (result.status, stock[file_name(result.id)]) for result in run.results}
    return verdicts, {name: pair for name, pair in verdicts.items() if pair[1] not in AGREEING[pair[0]]}


def test_both_give_the_same_verdict_on_the_real_suite(tmp_path, debian, request):
    chosen = plan(Selection(opt=str(debian / "mlir-opt")))
    if not request.config.getoption("--every-case"):
        seeded = random.Random(2027)
        by_kind = {kind: [case for case in chosen.cases if case.kind == kind] for kind in SAMPLE}
        chosen = replace(chosen, cases=[c for k, n in SAMPLE.items() for c in seeded.sample(by_kind[k], n)])
    verdicts, differing = disagreements(chosen, tmp_path / "suite", debian)
    assert differing == {}
    assert {status for status, _ in verdicts.values()} == {"pass", "known", "unsupported"}


def test_both_fail_the_same_wrong_cases(project, debian):
    project.edit("counting.ids", "counting.shifted")
    project.edit("tid.{{ axis }}", "tid.x")
    project.edit("dim {{ axis }}", "dim x")
    project.edit("to be one of", "to be none of")
    chosen = plan(Selection(project.opdefs, str(project.backend)))
    verdicts, differing = disagreements(chosen, project.root / "suite", debian)
    assert differing == {}
    assert sorted(name.split("/")[1] for name, pair in verdicts.items() if pair == ("fail", "FAIL")) == [
        "execution",
        "invalid",
        "lowering",
        "round-trip",
    ]


def test_a_definitions_text_never_becomes_a_command(project, debian):
    planted = project.root / "planted"
    attack = json.dumps(f'cse\'; touch "{planted}"; \'\n$(touch "{planted}") | %opt > "{planted}" %s')
    project.edit("    vary: {axis: all}", f"    passes: {attack}")
    chosen = plan(Selection(project.opdefs, str(project.backend), kinds=["lowering"], filter="nvvm$"))
    verdicts, _ = disagreements(chosen, project.root / "suite", debian)
    assert list(verdicts.values()) == [("fail", "FAIL")]
    assert not planted.exists()
