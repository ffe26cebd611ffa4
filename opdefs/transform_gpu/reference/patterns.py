"""What the payloads of pattern ops compute, before the patterns and after."""

import numpy as np

from gpuspec.device.job import Array

_REDUCTIONS: dict[str, np.ufunc] = {
    "add": np.add,
    "minsi": np.minimum,
    "maxsi": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}


def exchanged(values: Array, offset: int) -> dict[str, Array]:
    """Thread `k` receives the value of thread `k ^ offset`."""
    return {"results": values[np.arange(values.size) ^ offset]}


def reduced(values: Array, op: str, group: int) -> dict[str, Array]:
    """Each thread receives the reduction of its `group` consecutive threads. Sums wrap."""
    totals = _REDUCTIONS[op].reduce(values.reshape(-1, group), axis=1, dtype=values.dtype)
    return {"results": np.repeat(totals, group)}


def numbered(results: Array) -> dict[str, Array]:
    """Each element holds its own indices, the last one first."""
    return {"results": np.moveaxis(np.indices(results.shape[:-1])[::-1], 0, -1)}


def small_integers(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Values whose products and sums are exact in `f16`, in any order."""
    return np.asarray(rng.integers(-4, 5, shape))


def multiplied(a: Array, b: Array, c: Array) -> dict[str, Array]:
    """The matrix product of `a` and `b`, added to `c`."""
    return {"c": c + a.astype(np.float64) @ b.astype(np.float64)}


def telling_bits(rng: np.random.Generator, shape: tuple[int, ...], op: str) -> Array:
    """Random words. For `or` each has one bit set and for `and` one clear, or all results would be alike."""
    one_bit = 1 << rng.integers(0, 32, shape)
    return np.asarray({"or": one_bit, "and": ~one_bit}.get(op, rng.integers(-(2**31), 2**31, shape)))
