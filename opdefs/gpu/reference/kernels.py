"""Small programs that exercise kernels, their launches and their memory."""

from collections.abc import Sequence

import numpy as np

from gpuspec.device.job import Array


def broadcast(source: Array | int, results: Array) -> dict[str, Array]:
    """Every thread stores the same value."""
    return {"results": np.full_like(results, source)}


def element_wise(left: Array, right: Array, op: str) -> dict[str, Array]:
    """One operation on each pair of elements. Integers wrap."""
    return {"results": {"add": np.add, "sub": np.subtract, "mul": np.multiply}[op[:3]](left, right)}


def launch_arguments(
    grid: Sequence[int], block: Sequence[int], cluster: Sequence[int], checked: str = ""
) -> dict[str, Array]:
    """For each thread: its block's id, its own, both sizes, and any cluster's id and size.

    With `checked`, only the cluster's "id" or its "size" is compared, so that each has its own verdict.
    """
    ids = list(np.indices([*grid, *block]))
    cluster_ids = [index // size for index, size in zip(ids, cluster, strict=False)]
    seen = np.stack(np.broadcast_arrays(*ids, *grid, *block, *cluster_ids, *cluster), axis=-1)
    ignored = np.zeros(seen.shape, bool)
    ignored[..., {"": [], "id": [15, 16, 17], "size": [12, 13, 14]}[checked]] = True
    return {"seen": np.ma.masked_array(seen, ignored)}


def flip_tiles(first: Array, second: Array) -> dict[str, Array]:
    """Each tile of `first` upside down, and each of `second` from right to left."""
    return {"flipped": first[:, ::-1, :], "mirrored": second[:, :, ::-1]}


def pick_slots(values: Array) -> dict[str, Array]:
    """Thread `t` picks slot `t % 3` of its row, counted from the front and from the back."""
    thread = np.arange(len(values))
    return {"picked": values[thread, thread % 3], "opposite": values[thread, 2 - thread % 3]}


def mirror_difference(values: Array) -> dict[str, Array]:
    """The element at the mirrored place, less the thread's own."""
    return {"results": values[::-1] - values}


def mirror_then_difference(values: Array) -> dict[str, Array]:
    """The same in two steps, of which the first stores the mirrored values."""
    return {"mirrored": values[::-1], **mirror_difference(values)}


def mirror_difference_twice(values: Array) -> dict[str, Array]:
    """`mirror_difference` of its own result."""
    between = mirror_difference(values)["results"]
    return {"between": between, **mirror_difference(between)}


def branches(values: Array, results: Array) -> dict[str, Array]:
    """An odd value is negated if it is negative, and else halved. An even one stores nothing."""
    return {"results": np.where(values & 1, np.where(values < 0, -values, values >> 1), results)}


def copy_unless_negative(values: Array, results: Array) -> dict[str, Array]:
    """A negative value stores nothing."""
    return {"results": np.where(values < 0, results, values)}


def sums_before(values: Array, least: int, step: int) -> dict[str, Array]:
    """Seven, plus every `step`-th of the first `thread + least` values."""
    sums = [values[: thread + least : step].sum(dtype=np.int64) for thread in range(values.size)]
    return {"results": 7 + np.array(sums)}


def bit_lengths(values: Array) -> dict[str, Array]:
    """The place of each value's highest set bit, counted from 1."""
    return {"results": np.array([int(value).bit_length() for value in values.view(np.uint32)])}


def mark_window(results: Array) -> dict[str, Array]:
    """A strided window of three rows and four columns is filled with its number of rows."""
    results[1:7:2, 2:14:3] = 3
    return {"results": results}


def mirror_rows(values: Array) -> dict[str, Array]:
    """Each block reverses its own row."""
    return {"results": values[:, ::-1]}


def mirror_pair(first: Array, second: Array) -> dict[str, Array]:
    """Two buffers, each reversed."""
    return {"flipped": first[::-1], "mirrored": second[::-1]}


def scale_and_shift(values: Array, scale: int, shift: int) -> dict[str, Array]:
    """`values * scale + shift`, wrapping."""
    return {"results": values * scale + shift}
