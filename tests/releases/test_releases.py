import random
import re
from dataclasses import replace

import pytest

from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.device.verdict import BAD
from gpuspec.paths import OPDEFS
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run

SUBJECTS = ["gpu.alloc", "gpu.func", "gpu.launch", "gpu.subgroup_mma_compute"]
COMPILE_TIME = ["round-trip", "invalid", "lowering"]


def results(planned, cases):
    run = Run(replace(planned, cases=cases), 1)
    run.execute()
    return run.results


@pytest.fixture(scope="module")
def on_21():
    return plan(Selection(backend="mlir-21", subjects=SUBJECTS, kinds=COMPILE_TIME))


def test_a_sample_is_explained_on_a_fetched_release(on_21):
    assert (on_21.toolchain.identity.version, on_21.setting.release) == ("21.1.8", 21)
    assert not on_21.stale
    sample = results(on_21, random.Random(21).sample(on_21.cases, 120))
    assert [result.id for result in sample if result.status in BAD] == []
    assert {"pass", "known", "unsupported"} <= {result.status for result in sample}


def test_the_cases_of_22_fail_there(on_21):
    _, newer = load_cases(OPDEFS, Setting(22), ["gpu.alloc"])
    cases = [case for case in newer if case.scenario == "size-count"]
    assert {result.status for result in results(on_21, cases)} == {"fail"}


def test_a_round_trip_is_not_judged_by_its_neighbours(on_21):
    """In one file, this build takes one default target for another."""
    sources = [
        b"func.func private @f() attributes {target = #%b.target}" % name
        for name in (b"nvvm", b"rocdl", b"nvvm")
    ]
    answers = on_21.toolchain.compiler.through_bytecode(("--mlir-print-op-generic",), sources)
    assert [b"#rocdl" in answer.output for answer in answers] == [False, True, False]


@pytest.mark.parametrize("release", [21, 22])
def test_a_diagnostic_has_the_same_line_in_a_batch_as_alone(release, debian):
    opt = str(debian / "mlir-opt") if release == 22 else None
    selection = Selection(backend="mlir-21", opt=opt, subjects=SUBJECTS, kinds=COMPILE_TIME)
    compiler = plan(selection).toolchain.compiler
    twice = b"func.func private @f()\n" * 2
    inputs = [b"\n]", b"module {\n}\n", b"\n\n" + twice, b"]"]
    together = [answer.errors for answer in compiler.run((), inputs)]
    alone = [compiler.run((), [source])[0].errors for source in inputs]
    lines = [[re.findall(r"(?m)^<stdin>:(\d+)", said) for said in each] for each in (together, alone)]
    assert lines[0] == lines[1]
    assert {"3", "4"} == set(lines[0][2])
