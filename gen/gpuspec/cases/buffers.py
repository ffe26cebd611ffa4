"""The inputs of an execution case and what its reference expects. They are made when it runs."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import default_rng  # NumPy would wait, and each worker would then import it.

from gpuspec.device.compare import wrong
from gpuspec.device.job import Array, Buffer, poisoned
from gpuspec.spec.references import Near, Reference

DTYPES = {f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)} | {
    f"f{bits}": f"float{bits}" for bits in (16, 32, 64)
}
PRINTED = "printed"
"""The key under which a reference returns lines of output."""


def _random(rng: np.random.Generator, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """Integers use every bit. Floats have either sign and a magnitude between 1/2 and 2."""
    if dtype.kind == "f":
        return np.asarray(rng.uniform(0.5, 2, shape) * rng.choice([-1, 1], shape), dtype)
    limits = np.iinfo(dtype)
    return np.asarray(rng.integers(limits.min, limits.max, shape, dtype, endpoint=True))


def _special(rng: np.random.Generator, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """Random, with each special value in one place."""
    values: list[float]
    if dtype.kind == "f":
        values = [np.nan, np.inf, -np.inf, -0.0, 0.0, float(np.finfo(dtype).max)]
    else:
        values = [np.iinfo(dtype).min, np.iinfo(dtype).max, -1, 0, 1]
    array = _random(rng, shape, dtype)
    for place, value in zip(rng.permutation(array.size), values, strict=False):
        array.flat[place] = value
    return array


def _count(rng: np.random.Generator, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    return np.arange(1, np.prod(shape, dtype=int) + 1).astype(dtype).reshape(shape)


FILLS = {"random": _random, "special": _special, "count": _count}


@dataclass(frozen=True)
class Call:
    reference: Reference
    arguments: dict[str, Any]

    def __call__(self, supplied: Mapping[str, Any]) -> Any:
        wanted = {name: supplied[name] for name in self.reference.parameters if name in supplied}
        with np.errstate(all="ignore"):
            return self.reference.function(**self.arguments, **wanted)

    def __repr__(self) -> str:
        return f"{self.reference.name}@{self.reference.digest}({self.arguments})"


@dataclass(frozen=True)
class BufferPlan:
    name: str
    shape: tuple[int, ...]
    dtype: str
    fill: Any
    on_host: bool

    def initial(self, rng: np.random.Generator, earlier: Mapping[str, Array]) -> Array:
        dtype, values = np.dtype(self.dtype), self.fill
        if values is None:
            return poisoned(self.shape, dtype)
        if isinstance(values, Call):
            values = values({**earlier, "rng": rng, "shape": self.shape, "dtype": dtype})
        elif isinstance(values, str) and values in FILLS:
            values = FILLS[values](rng, self.shape, dtype)
        return np.broadcast_to(np.asarray(values).astype(dtype), self.shape).copy()

    def judged_by(self, initial: Array, answer: Any) -> Buffer:
        value, tolerance = (answer.value, answer.tolerance) if isinstance(answer, Near) else (answer, None)
        with np.errstate(all="ignore"):
            expected = np.asarray(value).astype(initial.dtype).reshape(self.shape)
        mask = _mask(value)
        masked = mask.reshape(self.shape) if mask.any() else None
        if tolerance is not None:
            tolerance = np.where(_mask(tolerance), 0, tolerance)
            tolerance = np.broadcast_to(tolerance, np.shape(value)).reshape(self.shape)
        return Buffer(self.name, initial, expected, masked, tolerance, self.on_host)


@dataclass(frozen=True)
class Data:
    seed: str
    plans: tuple[BufferPlan, ...]
    reference: Call
    needs: tuple[str, ...]

    @property
    def fingerprint(self) -> str:
        return repr(self)

    def make(self) -> tuple[tuple[Buffer, ...], tuple[str, ...] | None]:
        """The buffers and the printed lines. A buffer that the reference leaves out must not change."""
        rng = default_rng(zlib.crc32(self.seed.encode()))
        initial: dict[str, Array] = {}
        for plan in self.plans:
            initial[plan.name] = plan.initial(rng, initial)
        returned = self.reference({name: array.copy() for name, array in initial.items()})
        if not isinstance(returned, Mapping):
            raise ValueError("it must return a dict from the names of buffers to their values")
        answers = dict(returned)
        printed = answers.pop(PRINTED, None)
        if unknown := answers.keys() - initial.keys():
            raise ValueError(f"it returned {', '.join(sorted(unknown))}, which is no buffer")
        answers = initial | answers
        buffers = tuple(plan.judged_by(initial[plan.name], answers[plan.name]) for plan in self.plans)
        if not printed and not any(map(_must_change, buffers)):
            raise ValueError("a program that does nothing would satisfy it")
        return buffers, None if printed is None else tuple(printed)


def _mask(value: Any) -> Array:
    """Few references mask anything, and numpy.ma is slow to import."""
    return np.broadcast_to(getattr(value, "mask", False), np.shape(value))


def _must_change(buffer: Buffer) -> bool:
    return bool(wrong(buffer, buffer.initial).any())
