format: 1
name: gpu.cluster_block_id
extends: [query, axis-query, hinted-query, cluster-query]
summary: The block's position in its cluster, along one axis.
description: |
  The result is `gpu.block_id` modulo `gpu.cluster_dim_blocks`, and 0 in a launch without clusters. Use it to give
  each block of a cluster its own part of their common work.

  Without `upper_bound`, the compiler takes a bound from a known cluster size. Failing that it assumes 8, so a
  larger cluster needs one of them.
syntax: "%id = gpu.cluster_block_id AXIS [upper_bound N]"
see: [gpu.cluster_dim_blocks, gpu.cluster_id, gpu.known_cluster_size]
changes:
  20: A bound becomes a range on the NVVM read.
  22: A known cluster size, of the kernel or of an enclosing launch, narrows the result.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  limit: 8
  sizes: "{{ blocks }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.cluster.ctaid.{{ dimension }}"}
execution:
  launch: {reference: ids.cluster_block_id}

lowering:
  known-range: {since: 22}
  launch-range: {since: 22}
  known-register: {since: 22}
