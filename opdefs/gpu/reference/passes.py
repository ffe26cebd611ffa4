"""What programs compute before a pass changes them, and so must compute afterwards."""

import numpy as np

from gpuspec.device.job import Array


def running_sums(values: Array) -> dict[str, Array]:
    """Each element of a row is the sum of the row up to it, wrapping on overflow."""
    return {"sums": np.cumsum(values, axis=1, dtype=values.dtype)}


def transposed(values: Array) -> dict[str, Array]:
    """Rows become columns."""
    return {"results": values.T}


def _visited(visits: Array, *axes: list[int]) -> dict[str, Array]:
    visits[np.ix_(*axes)] += 1
    return {"visits": visits}


def loop_nest(visits: Array, loops: list[list[int]]) -> dict[str, Array]:
    """Each iteration adds one to its own element. A loop is `[lower, upper, step]`."""
    return _visited(visits, *(list(range(*loop)) for loop in loops))


def first_elements(visits: Array, count: int) -> dict[str, Array]:
    """Each of the first `count` elements is visited once."""
    return _visited(visits, list(range(count)))


def row_totals(values: Array, initial: int) -> dict[str, Array]:
    """The sum of each row and `initial`, wrapping on overflow."""
    return {"totals": values.sum(axis=1, dtype=values.dtype, initial=initial)}


def exchanged(values: Array, rounds: int) -> dict[str, Array]:
    """In each round, every thread adds what the thread at the other end of the block held, twice."""
    for _ in range(rounds):
        values = values + 2 * values[::-1]
    return {"results": values}


def window(
    values: Array, results: Array, offsets: list[int], sizes: list[int], steps: list[int]
) -> dict[str, Array]:
    """Copies the elements that a strided view selects, and no others."""
    chosen = np.ix_(
        *(at + step * np.arange(size) for at, size, step in zip(offsets, sizes, steps, strict=True))
    )
    results[chosen] = values[chosen]
    return {"results": results}


def small(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Integers so small that products of matrices are exact in `f16`."""
    return rng.integers(-3, 4, shape)


def product(a: Array, b: Array, c: Array, layout: str = "mk,kn", kind: str = "add") -> dict[str, Array]:
    """Combines the products along `k` with `c`. `layout` names the axes of `a` and `b`."""
    products = np.einsum(f"{layout}->mnk", a, b)
    return {"c": c + products.sum(axis=2) if kind == "add" else np.maximum(c, products.max(axis=2))}


def biased_product(a: Array, b: Array, bias: Array, along: str) -> dict[str, Array]:
    """Adds `bias` to every row, or to every column, of the product."""
    return {"c": a @ b + (bias[:, np.newaxis] if along == "column" else bias)}


def loop_hashes(trips: Array, lower: int, step: int) -> dict[str, Array]:
    """Each thread starts from 7, and folds in every index from `lower` up to its own bound."""
    results = []
    for upper in trips:
        state = 7
        for index in range(lower, upper, step):
            state = 3 * state + index
        results.append(state)
    return {"results": np.array(results)}


def signs(values: Array) -> dict[str, Array]:
    """-1, 0 or 1."""
    return {"results": np.sign(values)}


def reversed_values(values: Array) -> dict[str, Array]:
    """The last element comes first."""
    return {"results": values[::-1]}


def column_major(values: Array) -> dict[str, Array]:
    """`results` is the same matrix as `values`, stored one column after another."""
    return {"results": values.ravel(order="F")}
