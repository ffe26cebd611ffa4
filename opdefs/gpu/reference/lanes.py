"""Ops that move values between the lanes of a subgroup."""

import numpy as np

from gpuspec.device.job import Array


def shuffle_source(lane: int, mode: str, offset: int, width: int) -> int | None:
    """The lane that `lane` reads in a shuffle, or None if either is not among the first `width`."""
    source = {"xor": lane ^ offset, "up": lane - offset, "down": lane + offset, "idx": offset}[mode]
    return source if lane < width and 0 <= source < width else None


def rotate_source(lane: int, offset: int, width: int) -> int | None:
    """The lane that `lane` reads in a rotation, or None if it is not among the first `width`."""
    return (lane + offset) % width if lane < width else None


def cluster_of(lane: int, size: int, stride: int) -> list[int]:
    """The `size` lanes, `stride` apart, that are reduced together with `lane`."""
    first = lane - lane % (size * stride) + lane % stride
    return [first + step * stride for step in range(size)]


def shuffle(values: Array, mode: str, offset: int, subgroup_size: int) -> dict[str, Array]:
    thread = np.arange(values.size)
    lane = thread % subgroup_size
    source = {"xor": lane ^ offset, "up": lane - offset, "down": lane + offset, "idx": 0 * lane + offset}[
        mode
    ]
    valid = (source >= 0) & (source < subgroup_size)
    received = values[thread - lane + np.where(valid, source, 0)]
    return {"results": np.ma.masked_array(received, ~valid), "valid": valid}
