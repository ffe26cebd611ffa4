format: 1
name: gpu.cluster_id
extends: [query, axis-query, cluster-query]
summary: The cluster's position in the grid, along one axis.
description: |
  A launch with `clusters in` groups neighbouring blocks into clusters, which run at the same time. This op gives
  `gpu.block_id` divided by `gpu.cluster_dim_blocks`, rounded down. In a launch without clusters, each block is one.
  Use it to pick the work that the blocks of a cluster share.

  Without `upper_bound`, the compiler assumes a bound of 2³² − 1, whatever sizes are known.
syntax: "%id = gpu.cluster_id AXIS [upper_bound N]"
see: [gpu.cluster_dim, gpu.cluster_block_id, gpu.block_id]
changes:
  20: A bound becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  sizes: "{{ clusters }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.clusterid.{{ dimension }}"}
execution:
  launch: {reference: ids.cluster_id}
