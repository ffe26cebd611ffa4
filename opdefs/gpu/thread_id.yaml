format: 1
name: gpu.thread_id
extends: [query, axis-query, hinted-query]
summary: The thread's position in its block, along one axis.
description: |
  Threads are numbered from 0 to one less than `gpu.block_dim`, and the numbering starts again in every block.
  Use it to share out a block's work, or to index workgroup memory. `gpu.global_id` counts across the whole grid.

  Without `upper_bound`, the compiler takes a bound from a known block size or from the constant sizes of an
  enclosing `gpu.launch`. Failing that it assumes 2³² − 1.
syntax: "%id = gpu.thread_id AXIS [upper_bound N]"
see: [gpu.block_dim, gpu.global_id, gpu.lane_id, gpu.known_block_size]
changes:
  20: A bound or a known size becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  sizes: "{{ block }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.tid.{{ dimension }}", rocdl: "rocdl.workitem.id.{{ dimension }}"}
  builtin: LocalInvocationId
  function: _Z12get_local_idj
execution:
  launch: {reference: ids.thread_id}
