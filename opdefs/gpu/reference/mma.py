"""Matrices that a subgroup holds. `a`, `b` and `c` are the operands of a product, and `d` is the output."""

from typing import Any

import numpy as np

from gpuspec.device.job import Array
from gpuspec.spec.references import Near

Shape = tuple[int, ...]


def small(rng: np.random.Generator, shape: Shape, dtype: np.dtype[Any]) -> Array:
    """Whole numbers whose sums of products are exact in any order. Bytes use their full range."""
    most = {"int8": 128, "int32": 1 << 15}.get(dtype.name, 6)
    values = rng.integers(-most, most, shape)
    return np.where(values == 0, 1, values)


def positive(rng: np.random.Generator, shape: Shape, dtype: np.dtype[Any]) -> Array:
    """Like `small`, with bytes that mean the same under either sign."""
    return rng.integers(1, 128 if dtype.kind == "i" else 8, shape)


def infinite(rng: np.random.Generator, shape: Shape) -> Array:
    """Fractions, with a NaN and an infinity of each sign in rows of their own."""
    values = rng.uniform(0.5, 2, shape)
    values[[0, 2, 5], [1, 3, 0]] = np.nan, np.inf, -np.inf
    return values


def second_operand(rng: np.random.Generator, shape: Shape, dtype: np.dtype[Any]) -> Array:
    """Values of either sign by which anything can be divided. Floats end with a NaN."""
    signs = rng.choice([-1, 1], shape)
    if dtype.kind == "i":
        return np.asarray(rng.integers(2, 1000, shape) * signs)
    values = rng.uniform(1, 2, shape) * signs
    values[-1, -1] = np.nan
    return np.asarray(values)


def load(
    memory: Array, a: Array, b: Array, c: Array, role: str, input: str, start: int, lead: int, transpose: bool
) -> dict[str, Array]:
    """The window on memory takes the place of one operand."""
    shape = {"A": a, "B": b, "C": c}[role].shape
    return {"d": _seen_as(role, memory.flat[_window(shape, start, lead, transpose)], a, b, c, input)}


def store(c: Array, memory: Array, start: int, lead: int, transpose: bool) -> dict[str, Array]:
    """Only the window changes."""
    memory.flat[_window(c.shape, start, lead, transpose)] = c
    return {"memory": memory}


def transposed(c: Array) -> dict[str, Array]:
    """Rows become columns."""
    return {"d": c.T}


def constant(scalar: Array, a: Array, b: Array, c: Array, role: str, input: str) -> dict[str, Array]:
    """A matrix of one value takes the place of one operand."""
    filled = np.full_like({"A": a, "B": b, "C": c}[role], scalar[0])
    return {"d": _seen_as(role, filled, a, b, c, input)}


def compute(
    a: Array, b: Array, c: Array, input: str, flipped: list[str], data: str = "mma.small"
) -> dict[str, Array | Near]:
    """A @ B + C. A flipped factor lies in its buffer column by column."""
    a = a.reshape(a.shape[::-1]).T if "a" in flipped else a
    b = b.reshape(b.shape[::-1]).T if "b" in flipped else b
    exact = _product(a, b, c, input)
    if data == "mma.small":
        return {"d": exact}
    relative = (len(b) + 1) * float(np.finfo(c.dtype).eps) + (2**-9 if input == "f32" else 0)
    return {"d": Near(exact, relative * _product(abs(a), abs(b), abs(c), input))}


def elementwise(x: Array, y: Array, kind: str, splat: str) -> dict[str, Array | Near]:
    """An operand that is a splat holds its buffer's first element everywhere."""
    x = np.full_like(x, x.flat[0]) if splat == "lhs" else x
    y = np.full_like(y, y.flat[0]) if splat == "rhs" else y
    match kind:
        case "addf" | "addi":
            result = x + y
        case "subf" | "subi":
            result = x - y
        case "mulf" | "muli":
            result = x * y
        case "divf":
            result = x / y
        case "divs":
            result = np.trunc(x / y)
        case "divu":
            result = x.view(np.uint32) // y.view(np.uint32)
        case "maxf":
            result = np.maximum(x, y)
        case "minf":
            result = np.minimum(x, y)
        case "negatef" | "negates":
            result = -x
        case _:
            result = x.astype(np.float32)
    if units := {"addf": 1, "subf": 1, "mulf": 1, "divf": 3}.get(kind):
        return {"d": Near(result, units * np.nan_to_num(np.spacing(abs(result)), posinf=0) * (result != 0))}
    return {"d": result}


def census(c: Array) -> dict[str, Array]:
    """Every element is found by some lane. Place 0 is nobody's."""
    return {"found": np.append(0, np.sort(c, axis=None))}


def squares(c: Array) -> dict[str, Array]:
    """Each element is squared once, in its own place."""
    return {"d": c * c}


def _window(shape: Shape, start: int, lead: int, transpose: bool) -> Array:
    row, column = np.indices(shape)
    return np.asarray(start + (column * lead + row if transpose else row * lead + column))


def _seen_as(role: str, matrix: Array, a: Array, b: Array, c: Array, input: str) -> Array:
    """An accumulator is stored as it is, and a factor shows through a product."""
    if role == "C":
        return matrix
    return _product(matrix, b, c, input) if role == "A" else _product(a, matrix, c, input)


def _product(a: Array, b: Array, c: Array, input: str) -> Array:
    if input == "ui8":
        a, b = a.astype(np.uint8), b.astype(np.uint8)
    return np.asarray(a.astype(np.float64) @ b.astype(np.float64) + c)
