"""Ids and sizes. Each result has one element for each thread of the grid, indexed by z, y and x."""

import math

import numpy as np

from gpuspec.device.job import Array

Sizes = list[int]
Outputs = dict[str, Array]


def global_id(grid: Sizes, block: Sizes, axis: int) -> Outputs:
    """A thread's place along the axis."""
    return _outputs(_places(grid, block)[axis])


def thread_id(grid: Sizes, block: Sizes, axis: int) -> Outputs:
    """The count starts again in each block."""
    return _outputs(_places(grid, block)[axis] % block[axis])


def block_id(grid: Sizes, block: Sizes, axis: int) -> Outputs:
    """The number of whole blocks before the thread."""
    return _outputs(_places(grid, block)[axis] // block[axis])


def block_dim(grid: Sizes, block: Sizes, axis: int) -> Outputs:
    """The launch's block size, in every thread."""
    return _everywhere(grid, block, block[axis])


def grid_dim(grid: Sizes, block: Sizes, axis: int) -> Outputs:
    """The launch's grid size, in every thread."""
    return _everywhere(grid, block, grid[axis])


def cluster_id(grid: Sizes, block: Sizes, blocks: Sizes, axis: int) -> Outputs:
    """The number of whole clusters, of `blocks` each, before the thread."""
    return _outputs(_places(grid, block)[axis] // block[axis] // blocks[axis])


def cluster_block_id(grid: Sizes, block: Sizes, blocks: Sizes, axis: int) -> Outputs:
    """The count of blocks starts again in each cluster."""
    return _outputs(_places(grid, block)[axis] // block[axis] % blocks[axis])


def cluster_dim(grid: Sizes, block: Sizes, blocks: Sizes, axis: int) -> Outputs:
    """How many clusters, of `blocks` each, make up the grid."""
    return _everywhere(grid, block, grid[axis] // blocks[axis])


def cluster_dim_blocks(grid: Sizes, block: Sizes, blocks: Sizes, axis: int) -> Outputs:
    """The launch's cluster size, in every thread."""
    return _everywhere(grid, block, blocks[axis])


def lane_id(grid: Sizes, block: Sizes, subgroup_size: int) -> Outputs:
    """The count starts again in each run of `subgroup_size` threads."""
    return _outputs(_rank_in_block(grid, block) % subgroup_size)


def subgroup_id(grid: Sizes, block: Sizes, subgroup_size: int) -> Outputs:
    """The number of whole subgroups before the thread, in its block."""
    return _outputs(_rank_in_block(grid, block) // subgroup_size)


def num_subgroups(grid: Sizes, block: Sizes, subgroup_size: int) -> Outputs:
    """As few as will hold the block."""
    return _everywhere(grid, block, math.ceil(math.prod(block) / subgroup_size))


def subgroup_size(grid: Sizes, block: Sizes, subgroup_size: int) -> Outputs:
    """The device's size. A subgroup that is partly filled may report another."""
    partial = _rank_in_block(grid, block) // subgroup_size == math.prod(block) // subgroup_size
    outputs = _everywhere(grid, block, subgroup_size)
    return {name: np.ma.masked_array(values, partial) for name, values in outputs.items()}


def _places(grid: Sizes, block: Sizes) -> Array:
    """Each thread's x, y and z in the grid."""
    return np.indices(np.multiply(grid, block)[::-1].tolist())[::-1]


def _rank_in_block(grid: Sizes, block: Sizes) -> Array:
    x, y, z = (place % size for place, size in zip(_places(grid, block), block, strict=True))
    return np.asarray((z * block[1] + y) * block[0] + x)


def _everywhere(grid: Sizes, block: Sizes, value: int) -> Outputs:
    return _outputs(np.full_like(_places(grid, block)[0], value))


def _outputs(values: Array) -> Outputs:
    return {"values": values, "greatest": values == values.max()}
