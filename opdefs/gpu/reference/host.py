"""Programs that move data about from the host."""

import numpy as np

from gpuspec.device.job import Array


def copy(source: Array) -> dict[str, Array]:
    """The target gets the source's bits."""
    return {"target": source}


def relay(source: Array) -> dict[str, Array]:
    """The source reaches the target by way of a buffer in the middle."""
    return {"middle": source, "target": source}


def copy_window(source: Array, target: Array, count: int, offset: int, stride: int) -> dict[str, Array]:
    """The source's first `count` elements go to the target, `stride` apart from `offset` on."""
    target[offset : offset + count * stride : stride] = source[:count]
    return {"target": target}


def fill(value: Array, target: Array) -> dict[str, Array]:
    """Every element of the target gets the one value."""
    return {"target": np.full_like(target, value[0])}


def swap(left: Array, right: Array) -> dict[str, Array]:
    """Each buffer gets what the other held."""
    return {"left": right, "right": left}


def transpose(source: Array) -> dict[str, Array]:
    """The target's columns are the source's rows."""
    return {"target": source.T}


def doubled(data: Array, times: int) -> dict[str, Array]:
    """Each integer is doubled `times` times, and wraps."""
    return {"data": data << times}
