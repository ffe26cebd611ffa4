"""The function that judges mapped loops must itself run each iteration once."""

import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from gpuspec.spec.references import Reference

MAPPING = Path(__file__).parents[2] / "opdefs/transform_gpu/reference/mapping.py"
iteration = Reference(MAPPING, "iteration").function
WARP = 2
THREADS_IN = {"block": 1, "thread": 1, "warp": WARP, "warpgroup": 4 * WARP}


def runs(unit, bounds, extent, mask=None):
    found = Counter(iteration(unit, bounds, at, extent, WARP, mask) for at in product(*map(range, extent)))
    del found[None]
    return found


@pytest.mark.parametrize("unit", THREADS_IN)
@pytest.mark.parametrize("mode", ["three-dimensional", "linear", "masked"])
def test_each_iteration_is_run_by_the_threads_of_one_unit(unit, mode):
    rng = random.Random(0)
    ids = list("xyz") if mode == "three-dimensional" else [f"linear_dim_{n}" for n in range(10)]
    for _ in range(20):
        bounds = {name: rng.randint(1, 3) for name in rng.sample(ids, rng.randint(1, 3))}
        mask = sum(1 << bit for bit in rng.sample(range(48), 27)) if mode == "masked" else None
        wanted = dict.fromkeys(product(*map(range, bounds.values())), THREADS_IN[unit])
        assert runs(unit, bounds, (4 * THREADS_IN[unit], 4, 3), mask) == wanted


def test_every_warp_runs_a_loop_of_lanes():
    assert runs("lane", {"linear_dim_0": 1}, (3, 2, 1)) == {(0,): 3}
