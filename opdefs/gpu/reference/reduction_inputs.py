"""Inputs on which a reduction goes wrong if it misses a lane or is of a neighbouring kind."""

from typing import Any

import numpy as np

from gpuspec.device.job import Array


def rows(
    rng: np.random.Generator, shape: tuple[int, int], dtype: np.dtype[Any], kind: str, data: str, span: int
) -> Array:
    """Each block gets a row of another sort. `span` is how many values are reduced together."""
    if dtype.kind != "f":
        return _integers(rng, shape, dtype, kind, span)
    values = _floats(rng, shape, kind, span)
    first, last = np.s_[::span], np.s_[span - 1 :: span]
    if data == "nan":
        values[0::3, first] = values[1::3, last] = values[2::3, span // 2 :: span] = np.nan
    elif data == "only-nan":
        values[::2] = np.nan
    elif data == "infinities":
        values[0, first] = values[2, last] = values[3] = np.inf
        values[1, last] = values[2, first] = values[4] = -np.inf
    elif data == "zeros":
        values[0::2], values[1::2] = 0.0, -0.0
        values[2:4, first] *= -1
        values[4:6, last] *= -1
    return values


def even(rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    """Integers whose successors are odd, so that no product of those is zero."""
    return 2 * rng.integers(-(2**30), 2**30, shape)


def _integers(
    rng: np.random.Generator, shape: tuple[int, int], dtype: np.dtype[Any], kind: str, span: int
) -> Array:
    """Products stay odd, and few bits decide an `and` or an `or`. The last rows hold the extremes."""
    limits = np.iinfo(dtype)
    values = rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    if kind == "mul":
        values |= 1
    elif kind in ("and", "or"):
        few = np.packbits(rng.random((shape[0], shape[1] * limits.bits)) < 1 / span, axis=1).view(dtype)
        values = few if kind == "or" else ~few
    if len(values) > 4:
        values[-3], values[-2] = limits.min, limits.max
        values[-1] = rng.choice([limits.min, limits.max, -1, 0, 1], shape[1])
    return np.asarray(values)


def _floats(rng: np.random.Generator, shape: tuple[int, int], kind: str, span: int) -> Array:
    """No order of a product overflows. Every other row is of whole numbers, whose sums are exact."""
    signs = rng.choice([-1, 1], shape)
    if kind == "mul":
        return np.asarray(signs * 2 ** (rng.uniform(-8, 8, shape) / span))
    values = rng.uniform(1, 16, shape)
    values[1::2] = np.floor(values[1::2])
    return np.asarray(signs * values)
