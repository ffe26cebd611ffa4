"""What every kind that launches one kernel must do, on lavapipe and on PoCL."""

from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from gpuspec.device.job import Buffer, poisoned
from gpuspec.device.runner import DeviceMissing, Runner, Target
from gpuspec.device.verdict import Outcome
from gpuspec.spread import spread

X = np.arange(1, 65, dtype="i4")
SQUARE = "%v = memref.load %x[%i] : $x\n%r = arith.muli %v, %v : i32\nmemref.store %r, %y[%i] : $y"
SPIN = """%r = scf.for %a = %c0 to %c60000 step %c1 iter_args(%p = %i) -> index {
  %q = scf.for %b = %c0 to %c60000 step %c1 iter_args(%s = %p) -> index {
    %m = arith.muli %s, %s : index
    %n = arith.addi %m, %b : index
    scf.yield %n : index
  }
  scf.yield %q : index
}
%w = arith.index_cast %r : index to i32
memref.store %w, %y[%c0] : $y"""


def buffers(expected=X * X):
    return Buffer("x", X, X), Buffer("y", poisoned(expected.shape, X.dtype), expected)


@pytest.fixture(params=["vulkan", "opencl"])
def device(request, kernel, lavapipe, runner):
    opencl = request.param == "opencl"
    target = request.getfixturevalue("pocl") if opencl else lavapipe()
    return runner(target), partial(kernel, opencl=opencl, grid=2)


def test_right(device):
    runner, kernel = device
    assert list(runner.run([kernel(SQUARE, *buffers())])) == [Outcome("pass")]


def test_wrong_lanes_are_shown(device):
    runner, kernel = device
    [outcome] = runner.run([kernel(SQUARE, *buffers(np.where(X == 3, 7, X * X)))])
    assert outcome == Outcome("fail", "compare", "y: 1 of 64 elements are wrong\n  [2]: expected 7, actual 9")


def test_the_last_case_leaves_nothing_behind(device):
    runner, kernel = device
    _, half = runner.run([kernel(SQUARE, *buffers()), kernel(SQUARE, *buffers(), grid=1)])
    assert "32 of 64" in half.detail
    assert "never written" in half.detail


def test_a_write_past_the_end_is_caught(device):
    runner, kernel = device
    [outcome] = runner.run([kernel(SQUARE, *buffers((X * X)[:63]))])
    assert outcome.detail == "y: guard zone touched in 4 bytes, the first at byte 252 of a buffer of 252"


def test_a_missing_feature_is_unsupported(device):
    runner, kernel = device
    [outcome] = runner.run([kernel(SQUARE, *buffers(), needs=frozenset({"sparse", "i8"}))])
    assert outcome == Outcome("unsupported", "device", "the device lacks sparse")


def test_code_that_the_driver_cannot_take_costs_one_case(device):
    runner, kernel = device
    good = kernel(SQUARE, *buffers())
    bad, after = runner.run([replace(good, launch=replace(good.launch, kernel="absent")), good])
    assert bad.status in ("fail", "crash")
    assert (bad.stage, after) == ("run", Outcome("pass"))


@pytest.mark.parametrize("kept", [1, 0.5, 0.8])
def test_compiling_ahead_changes_no_verdict(kernel, lavapipe, kept):
    right, wrong = kernel(SQUARE, *buffers(), grid=2), kernel(SQUARE, *buffers(X), grid=2)
    jobs = [right, replace(right, code=right.code[: int(len(right.code) * kept) // 4 * 4]), wrong, right]
    statuses = []
    for ahead in (False, True):
        with closing(Runner(lavapipe(), 1, ahead)) as runner:
            statuses.append([outcome.status for outcome in runner.run(jobs)])
    assert statuses[0] == statuses[1]
    assert [status == "pass" for status in statuses[1]] == [True, kept == 1, False, True]


def test_a_hang_costs_one_case(kernel, lavapipe, runner):
    good, endless = kernel(SQUARE, *buffers(), grid=2), kernel(SPIN, *buffers(), grid=60000)
    outcomes = runner(lavapipe(timeout=2)).run([good, endless, *[good] * 20])
    hung = Outcome("timeout", "run", "no answer in 2 s")
    assert list(outcomes) == [Outcome("pass"), hung, *[Outcome("pass")] * 20]


def test_processes_keep_the_order_even_after_an_abandoned_run(kernel, lavapipe, runner):
    right, wrong = (kernel(SQUARE, *buffers(expected), grid=2) for expected in (X * X, X))
    device = runner(lavapipe(), 2)
    next(device.run([wrong] * 9))
    wanted = np.random.default_rng(0).random(30) < 0.5
    outcomes = device.run([right if passes else wrong for passes in wanted])
    assert [outcome.status == "pass" for outcome in outcomes] == list(wanted)


def test_printed_lines_are_compared(kernel, pocl, runner):
    body = '%v = memref.load %x[%i] : $x\ngpu.printf "x=%d\\n", %v : i32'
    job = kernel(body, Buffer("x", X, X), block=2, opencl=True, printed=("x=2", "x=1"))
    outcomes = runner(pocl).run([job, job, replace(job, printed=("x=1", "x=3"))])
    wrong = "printed lines: 1 missing\n  'x=3'\nprinted lines: 1 extra\n  'x=2'"
    assert list(outcomes) == [Outcome("pass"), Outcome("pass"), Outcome("fail", "compare", wrong)]


def test_a_missing_device_is_never_a_pass(kernel, lavapipe, pocl, runner, tmp_path):
    causes = {
        "no working driver": replace(lavapipe(), environment={"VK_DRIVER_FILES": f"{tmp_path}/none.json"}),
        "OpenCL loader found no driver": replace(pocl, environment={"OCL_ICD_VENDORS": str(tmp_path)}),
        "absent.so": replace(lavapipe(), libraries=("absent.so",)),
        "the kinds are cuda, opencl, vulkan": Target("abacus", 1),
    }
    for cause, target in causes.items():
        outcomes = list(runner(target).run([kernel(SQUARE, *buffers())] * 2))
        assert [(o.status, o.stage, cause in o.detail) for o in outcomes] == [("error", "device", True)] * 2
        with pytest.raises(DeviceMissing, match=cause):
            runner(target).describe()


def test_a_device_that_another_process_opened_gives_the_same_outcomes(kernel, lavapipe):
    good = kernel(SQUARE, *buffers(), grid=2)
    jobs = [good, replace(good, code=good.code[: len(good.code) // 8 * 4]), good]
    with closing(Runner(lavapipe())) as own, closing(Runner(lavapipe())) as early:
        early.begin_opening()
        [inherited] = spread(lambda _: list(early.run(jobs)), [0], 1)
        assert inherited == list(own.run(jobs))
    assert [outcome.status for outcome in inherited] == ["pass", "crash", "pass"]
