"""Ops that move values between the lanes of a subgroup."""

from collections.abc import Sequence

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


def shuffle(values: Array, offsets: Array, mode: str, width: int, subgroup_size: int) -> dict[str, Array]:
    """Each thread has its own offset. Without a source, `valid` is 0 and the result is unspecified."""
    sources = [
        shuffle_source(thread % subgroup_size, mode, int(offset), width)
        for thread, offset in enumerate(offsets)
    ]
    return _receive(values, sources, subgroup_size)


def scattered(rng: np.random.Generator, shape: tuple[int, ...], subgroup_size: int) -> Array:
    """An offset for each thread, less than the subgroup size."""
    return rng.integers(subgroup_size, size=shape)


def rotate(values: Array, offset: int, width: int, subgroup_size: int) -> dict[str, Array]:
    """Past the first `width` lanes, `valid` is 0 and the result is unspecified."""
    sources = [rotate_source(thread % subgroup_size, offset, width) for thread in range(len(values))]
    return _receive(values, sources, subgroup_size)


def broadcast(
    values: Array, results: Array, source: str, lane: int, first: int, subgroup_size: int
) -> dict[str, Array]:
    """The lanes from `first` up are active, and all of them get one lane's value."""
    received = values.reshape(-1, subgroup_size)[:, lane if source == "specific_lane" else first]
    results.reshape(-1, subgroup_size)[:, first:] = received[:, None]
    return {"results": results}


def running_sum_on_lane_0(values: Array, runs: Array) -> dict[str, Array]:
    """The region runs once, sees every lane's value, and hands element `k` of its vector to lane `k`."""
    return {"results": np.cumsum(values, dtype=values.dtype), "runs": runs + 1}


def _receive(values: Array, sources: Sequence[int | None], subgroup_size: int) -> dict[str, Array]:
    """Threads are along the last axis. A source is a lane of the thread's own subgroup."""
    valid = np.array([source is not None for source in sources])
    threads = [thread - thread % subgroup_size + (source or 0) for thread, source in enumerate(sources)]
    received = values[..., threads]
    return {"results": np.ma.masked_array(received, np.broadcast_to(~valid, values.shape)), "valid": valid}
