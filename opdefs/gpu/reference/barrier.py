"""Threads that trade values through memory, between barriers."""

import numpy as np

from gpuspec.device.job import Array


def exchange(values: Array, rounds: int, steps: int) -> dict[str, Array]:
    """In each round, the `n`th thread scrambles its value `steps * n` times and trades with its mirror."""
    for _ in range(rounds):
        counts = steps * (np.arange(values.shape[1]) + 1)
        for step in range(counts.max()):
            values = np.where(step < counts, (values ^ step) * 5, values)
        values = values[:, ::-1]
    return {"results": values, "slots": values[:, ::-1]}


def exchange_in_workgroup_memory(values: Array, rounds: int, steps: int) -> dict[str, Array]:
    """The same, through slots that the host does not see."""
    return {"results": exchange(values, rounds, steps)["results"]}
