"""Sparse matrices in each layout, and their products."""

from collections.abc import Sequence

import numpy as np

from gpuspec.device.job import Array
from gpuspec.spec.references import Near


def _indices(layout: str, size: Sequence[int]) -> tuple[Array, Array]:
    """The two arrays of a matrix whose entries lie at places that depend on its size alone."""
    rows, columns, count = size
    majors, minors = (columns, rows) if layout == "csc" else (rows, columns)
    places = np.sort(np.random.default_rng(size).permutation(rows * columns)[:count])
    major, minor = np.divmod(places, minors)
    if layout == "coo":
        return major, minor
    if layout == "coo_aos":
        return np.stack([major, minor], axis=1).ravel(), minor
    return np.searchsorted(major, np.arange(majors + 1)), minor


def outer_indices(layout: str, size: Sequence[int]) -> Array:
    """A layout's first array: the positions, the rows, or the pairs of row and column."""
    return _indices(layout, size)[0]


def inner_indices(layout: str, size: Sequence[int]) -> Array:
    """A layout's second array: the columns, or for CSC the rows."""
    return _indices(layout, size)[1]


def places(layout: str, outer: Array, inner: Array, block: int = 1) -> tuple[Array, Array]:
    """The row and the column of each stored value. A block's values are stored row by row."""
    if layout == "coo":
        return outer, inner
    if layout == "coo_aos":
        return outer[0::2], outer[1::2]
    major = np.repeat(np.arange(outer.size - 1), np.diff(outer))
    if layout == "csc":
        return inner, major
    down, across = np.divmod(np.arange(block * block), block)
    return (major[:, None] * block + down).ravel(), (inner[:, None] * block + across).ravel()


def _applied(mode: str, matrix: Array) -> Array:
    return {"NON_TRANSPOSE": matrix, "TRANSPOSE": matrix.T, "CONJUGATE_TRANSPOSE": matrix.conj().T}[mode]


def _sums(start: Array, into: Array, terms: Array) -> Array | Near:
    """`start` with each term added at its index. Floats may be off by a rounding a term, and three more."""
    wide = np.int64 if start.dtype.kind == "i" else np.float64
    total, magnitude = start.astype(wide), np.abs(start.astype(wide))
    np.add.at(total, into, terms.astype(wide))
    if start.dtype.kind == "i":
        return total
    np.add.at(magnitude, into, np.abs(terms))
    return Near(total, (np.bincount(into).max() + 3) * np.finfo(start.dtype).eps * magnitude)


def multiply(
    outer: Array,
    inner: Array,
    values: Array,
    x: Array,
    y: Array,
    product: str,
    layout: str,
    block: int,
    mode_a: str,
    mode_b: str,
    skipped: int,
) -> dict[str, Array | Near]:
    """SpMV and SpMM add `op(S) op(x)` to `y`. SDDMM adds `op(x) op(y)` to the stored values of `S`."""
    rows, columns = places(layout, outer, inner, block)
    x = x.astype(np.float64)
    if product == "sddmm":
        terms = _applied(mode_a, x)[rows] * _applied(mode_b, y).T[columns]
        return {"values": _sums(values, np.arange(values.size).repeat(terms.shape[1]), terms.ravel())}
    if mode_a != "NON_TRANSPOSE":
        rows, columns = columns, rows
    return {"y": _sums(y, rows, (_applied(mode_b, x)[columns].T * values[skipped:]).T)}


def multiply_complex(
    outer: Array, inner: Array, values: Array, x: Array, y: Array, mode_a: str
) -> dict[str, Array]:
    """SpMV of a square CSR matrix, on pairs of a real and an imaginary part. Small integers keep it exact."""
    matrix = np.zeros((len(y), len(y)), np.complex128)
    matrix[places("csr", outer, inner)] = values @ [1, 1j]
    added = _applied(mode_a, matrix) @ (x @ [1, 1j])
    return {"y": y + np.stack([added.real, added.imag], axis=1)}


def small_integers(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """From 1 to 4, so that sums of products are exact even in `f16`, and never zero."""
    return rng.integers(1, 5, shape)


def groups_of_four(rng: np.random.Generator, shape: tuple[int, ...], zeros: int) -> Array:
    """Each four along a row have the magnitudes 1 to 4, shuffled, with the smallest `zeros` cleared."""
    magnitudes = rng.permuted(np.tile([1, 2, 3, 4], (shape[0] * shape[1] // 4, 1)), axis=1).reshape(shape)
    return np.where(magnitudes > zeros, magnitudes * rng.choice([-1, 1], shape), 0)


def multiply_2to4(a: Array, b: Array, c: Array, prune: str, mode_b: str) -> dict[str, Array | Near]:
    """Pruning keeps the two largest magnitudes of each four in a row. Then `a op(b)` is added to `c`."""
    if prune != "NONE":
        groups = a.reshape(-1, 4)
        np.put_along_axis(groups, np.argsort(np.abs(groups), axis=1)[:, :2], 0, axis=1)
    return {"a": a, "c": Near(c + a.astype(np.float64) @ _applied(mode_b, b), 1e-3)}


def right_positions(right: Sequence[int]) -> Array:
    """The row positions of the right-hand factor of SpGEMM."""
    return outer_indices("csr", right)


def right_columns(right: Sequence[int]) -> Array:
    """The columns of the right-hand factor of SpGEMM."""
    return inner_indices("csr", right)


def spgemm(
    a_positions: Array,
    a_columns: Array,
    a_values: Array,
    b_positions: Array,
    b_columns: Array,
    b_values: Array,
    columns: Array,
    values: Array,
    size: Sequence[int],
    right: Sequence[int],
) -> dict[str, Array]:
    """The product of two CSR matrices, in CSR, and its sizes. The arrays' unused ends stay as they were."""
    a, b = np.zeros(size[:2]), np.zeros(right[:2])
    a[places("csr", a_positions, a_columns)] = a_values
    b[places("csr", b_positions, b_columns)] = b_values
    product = a @ b
    row, column = np.nonzero(product)
    columns[: row.size], values[: row.size] = column, product[row, column]
    positions = np.searchsorted(row, np.arange(len(a) + 1))
    return {
        "positions": positions,
        "columns": columns,
        "values": values,
        "sizes": np.array([*product.shape, row.size]),
    }


def sizes(size: Sequence[int]) -> dict[str, Array]:
    """The rows, the columns and the count of entries that the matrix was made with."""
    return {"sizes": np.array(size)}
