"""What kernels leave in memory once their loops are mapped."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from gpuspec.device.job import Array

from .mapping import iteration


def _positions(extent: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each (x, y, z), with x changing fastest."""
    return (position[::-1] for position in product(*map(range, extent[::-1])))


def record(runs: Array, seen: Array, layout: Mapping[str, Any]) -> dict[str, Array]:
    """Each thread counts its passes through the innermost body, and notes the induction variables."""
    grid, block = layout.get("grid", (1, 1, 1)), layout.get("block", (1, 1, 1))
    for slot, (block_id, thread_id) in enumerate(product(_positions(grid), _positions(block))):
        variables: list[int] = []
        for unit, loop in layout["loops"].items():
            bounds = {name: bound for name, bound in loop.items() if name != "mask"}
            mask = int(loop["mask"], 16) if "mask" in loop else None
            position, extent = (block_id, grid) if unit == "block" else (thread_id, block)
            found = iteration(unit, bounds, position, extent, layout.get("warp_size", 32), mask)
            if found is None:
                break
            variables += found
        else:
            runs[slot], seen[slot] = 1, variables
    return {"runs": runs, "seen": seen}


def every_iteration(done: Array) -> dict[str, Array]:
    """Each iteration marks its own element, whichever thread runs it."""
    return {"done": np.ones_like(done)}


def queried(query: str, grid_dims: Sequence[int], block_dims: Sequence[int]) -> dict[str, Array]:
    """Each thread of the launch stores the x, y and z of one id or size."""
    answers = [
        {"block_id": block_id, "thread_id": thread_id, "grid_dim": grid_dims, "block_dim": block_dims}[query]
        for block_id, thread_id in product(_positions(grid_dims), _positions(block_dims))
    ]
    return {"answers": np.array(answers)}


def reversal(values: Array) -> dict[str, Array]:
    """One loop copies the values, and the next reads the copy backwards."""
    return {"copy": values, "backwards": values[::-1]}
