"""Reductions over a subgroup or a workgroup. Each row of a buffer is one block, and each column a thread."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gpuspec.device.job import Array
from gpuspec.spec.references import Near

from .lanes import cluster_of

_COMBINE: dict[str, np.ufunc] = {
    "add": np.add,
    "mul": np.multiply,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "minnumf": np.fmin,
    "maxnumf": np.fmax,
    **dict.fromkeys(["minui", "minsi", "minimumf"], np.minimum),
    **dict.fromkeys(["maxui", "maxsi", "maximumf"], np.maximum),
}
_EITHER_ZERO = float(np.finfo(np.float64).smallest_subnormal)
"""A tolerance that allows a zero of the other sign."""


def reduce(values: Array, kind: str) -> Array:
    """Integers wrap around. Floats are combined more precisely than a device need do."""
    if values.dtype.kind != "f":
        numbers = values.view(f"u{values.itemsize}") if kind.endswith("ui") else values
        return np.asarray(_COMBINE[kind].reduce(numbers, dtype=numbers.dtype)).view(values.dtype)
    result = _COMBINE[kind].reduce(values.astype(np.longdouble))
    if result == 0 and kind in ("minimumf", "maximumf"):
        result = np.copysign(0, _COMBINE[kind].reduce(np.copysign(1, values[values == 0])))
    return np.asarray(result, values.dtype)


def tolerance(values: Array, kind: str) -> float:
    """How far apart two orders can be, if each step is off by one unit in the last place."""
    if values.dtype.kind != "f" or kind in ("minimumf", "maximumf") or not np.isfinite(values).all():
        return 0
    unit, sizes = float(np.finfo(values.dtype).eps), np.abs(values.astype(np.float64))
    growth = (1 + unit) ** (len(values) - 1) - 1
    if kind == "mul":
        return float(growth * sizes.prod())
    sums_are_exact = (sizes % 1 == 0).all() and sizes.sum() <= 2 / unit
    return float(growth * sizes.sum()) if kind == "add" and not sums_are_exact else _EITHER_ZERO


def subgroup(
    values: Array, results: Array, kind: str, subgroup_size: int, size: int | str, stride: int, idle: int
) -> dict[str, Any]:
    """A thread gets the reduction of its cluster's active lanes. Every `idle`th thread is not active."""
    active = [thread for thread in range(values.shape[1]) if not idle or thread % idle]
    clusters = {tuple(cluster_of(thread, int(size or subgroup_size), stride)) for thread in active}
    groups = [[thread for thread in cluster if thread in active] for cluster in clusters]
    return _by_group(values, results, groups, kind)


def workgroup(values: Array, results: Array, kind: str) -> dict[str, Any]:
    """Every thread gets the reduction of its block."""
    return _by_group(values, results, [range(values.shape[1])], kind)


def workgroup_region(values: Array, fold: str) -> dict[str, Array]:
    """Every thread gets the fold of its block by a region that no built-in kind equals."""
    folds: dict[str, Callable[[Array], Any]] = {
        "one-block": lambda row: np.prod(row + 1, dtype=row.dtype) - 1,
        "branches": lambda row: max(row, key=lambda value: value ^ 0x55555555),
    }
    return {"results": np.array([np.full_like(row, folds[fold](row)) for row in values])}


def deviation(values: Array) -> dict[str, Array]:
    """The sum, over a block, of each value's distance from the block's smallest."""
    distances = values - values.min(axis=1, keepdims=True)
    return {"results": np.broadcast_to(distances.sum(axis=1, keepdims=True), values.shape)}


def repeated(values: Array, rounds: int) -> dict[str, Array]:
    """In each round, every thread adds the block's largest value to its own."""
    for _ in range(rounds):
        values = values + values.max(axis=1, keepdims=True)
    return {"results": values}


def _by_group(values: Array, results: Array, groups: Sequence[Sequence[int]], kind: str) -> dict[str, Any]:
    margins = np.zeros(values.shape)
    for block, row in enumerate(values):
        for threads in map(list, groups):
            results[block, threads] = reduce(row[threads], kind)
            margins[block, threads] = tolerance(row[threads], kind)
    return {"results": Near(results, margins) if margins.any() else results}
