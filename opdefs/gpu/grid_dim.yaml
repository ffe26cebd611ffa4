format: 1
name: gpu.grid_dim
extends: [query, axis-query, hinted-query]
summary: How many blocks the grid has along one axis.
description: |
  This is the size that the launch gave after `blocks in`. It counts blocks, and not threads or clusters. It is at
  least 1, and the same for every thread. Times `gpu.block_dim`, it is the step of a loop that the whole grid shares.

  Where the grid size is known, `int-range-optimizations` replaces the op with a constant. With no bound and no
  known size, the compiler assumes at most 2³² − 1.
syntax: "%size = gpu.grid_dim AXIS [upper_bound N]"
see: [gpu.block_id, gpu.block_dim, gpu.cluster_dim, gpu.known_grid_size]
changes:
  20: A bound or a known size becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: The number of blocks.}

let:
  least: 1
  sizes: "{{ grid }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.nctaid.{{ dimension }}", rocdl: "rocdl.grid.dim.{{ dimension }}"}
  builtin: NumWorkgroups
  function: _Z14get_num_groupsj
execution:
  launch: {reference: ids.grid_dim}
