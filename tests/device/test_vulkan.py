from dataclasses import replace

import numpy as np
import pytest

from gpuspec.device.job import Buffer, poisoned
from gpuspec.device.runner import DeviceMissing
from gpuspec.device.verdict import Outcome

LANES = np.arange(32)


def pair(x, y):
    return Buffer("x", x, x), Buffer("y", poisoned(y.shape, x.dtype), y.astype(x.dtype))


def lanewise(operation):
    return f"%v = memref.load %x[%i] : $x\n{operation}\nmemref.store %r, %y[%i] : $y"


@pytest.mark.parametrize("size", [4, 8, 16])
def test_subgroup_operations_follow_the_size(size, kernel, lavapipe, runner):
    x = (LANES**2).astype("i4")
    programs = {
        "%r = gpu.subgroup_reduce add %v : (i32) -> i32": x.reshape(-1, size).sum(1).repeat(size),
        "%r = gpu.subgroup_reduce add %v cluster(size = 2) : (i32) -> i32": x + x[LANES ^ 1],
        f"%r, %ok = gpu.rotate %v, 1, {size} : i32": np.roll(x.reshape(-1, size), -1, 1).ravel(),
    }
    jobs = [kernel(lanewise(op), *pair(x, y), subgroup=size) for op, y in programs.items()]
    device = runner(lavapipe(size))
    assert {"subgroup", "clustered", "rotate"} <= set(device.describe()["features"])
    assert list(device.run(jobs)) == [Outcome("pass")] * 3


@pytest.mark.parametrize("element", ["i8", "i16", "i64", "f16", "f64"])
def test_subgroups_reduce_every_width(element, kernel, lavapipe, runner):
    x = (LANES - 20).astype(f"{element[0]}{int(element[1:]) // 8}")
    body = lanewise(f"%r = gpu.subgroup_reduce add %v : ({element}) -> {element}")
    job = kernel(body, *pair(x, x.reshape(4, 8).sum(1).repeat(8)), needs=frozenset({element}))
    assert list(runner(lavapipe()).run([job])) == [Outcome("pass")]


def test_cooperative_matrices(kernel, lavapipe, runner):
    x = np.random.default_rng(0).integers(-3, 4, (8, 8)).astype("f2")
    a, b, c = (f'!gpu.mma_matrix<8x8xf16, "{role}Op">' for role in "ABC")
    body = "".join(
        f"%{name} = gpu.subgroup_mma_load_matrix %x[%c0, %c0] {{leadDimension = 8 : index}} : $x -> {kind}\n"
        for name, kind in zip("abc", (a, b, c), strict=True)
    )
    body += f"""%d = gpu.subgroup_mma_compute %a, %b, %c : {a}, {b} -> {c}
      gpu.subgroup_mma_store_matrix %d, %y[%c0, %c0] {{leadDimension = 8 : index}} : {c}, $y"""
    job = kernel(body, *pair(x, x @ x + x), block=8, needs=frozenset({"mma:8x8x8:f16:f16"}))
    assert list(runner(lavapipe()).run([job])) == [Outcome("pass")]


def test_cases_that_share_a_shader_are_each_run_on_their_own_data(kernel, lavapipe, runner):
    x = LANES.astype("i4")
    add, square = (lanewise(f"%r = arith.{op} %v, %v : i32") for op in ("addi", "muli"))
    programs = [(add, x, 2 * x), (add, -x, -2 * x), (add, x, -2 * x), (square, x, x * x), (add, x, 2 * x)]
    jobs = [kernel(body, *pair(given, expected)) for body, given, expected in programs]
    statuses = [outcome.status for outcome in runner(lavapipe()).run(jobs)]
    assert statuses == ["pass", "pass", "fail", "pass", "pass"]


def test_a_launch_past_the_limits_is_refused(kernel, lavapipe, runner):
    x = LANES.astype("i4")
    [outcome] = runner(lavapipe()).run([kernel("", *pair(x, x), block=4096)])
    assert (outcome.status, outcome.stage) == ("fail", "run")
    assert "past the device's limits" in outcome.detail


def test_a_device_with_other_subgroups_is_refused(lavapipe, runner):
    with pytest.raises(DeviceMissing, match="subgroups of 8, but the cases are compiled for 32"):
        runner(replace(lavapipe(), subgroup_size=32)).describe()
