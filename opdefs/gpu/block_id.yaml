format: 1
name: gpu.block_id
extends: [query, axis-query, hinted-query]
summary: The block's position in the grid, along one axis.
description: |
  Blocks are numbered from 0 to one less than `gpu.grid_dim`, and all threads of a block read the same number.
  Clusters do not change it. Use it to pick the tile that a block works on. It says nothing about the order in
  which blocks run.

  Without `upper_bound`, the compiler takes a bound from a known grid size or from the constant sizes of an
  enclosing `gpu.launch`. Failing that it assumes 2³² − 1.
syntax: "%id = gpu.block_id AXIS [upper_bound N]"
see: [gpu.grid_dim, gpu.global_id, gpu.cluster_block_id, gpu.known_grid_size]
changes:
  20: A bound or a known size becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  sizes: "{{ grid }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.ctaid.{{ dimension }}", rocdl: "rocdl.workgroup.id.{{ dimension }}"}
  builtin: WorkgroupId
  function: _Z12get_group_idj
execution:
  launch: {reference: ids.block_id}
