format: 1
name: gpu.cluster_dim_blocks
extends: [query, axis-query, hinted-query, cluster-query]
summary: How many blocks a cluster has along one axis.
description: |
  This is the size that the launch gave after `clusters in`, or 1 if it gave none. Use it with
  `gpu.cluster_block_id` to share work among the blocks of a cluster.

  Where the cluster size is known, `int-range-optimizations` replaces the op with a constant. With no bound and no
  known size, the compiler assumes at most 8, so a larger cluster needs one of them.
syntax: "%size = gpu.cluster_dim_blocks AXIS [upper_bound N]"
see: [gpu.cluster_block_id, gpu.cluster_dim, gpu.known_cluster_size]
changes:
  20: The conversion to NVVM lowers it.
  22: A known cluster size, of the kernel or of an enclosing launch, narrows the result.
results:
  result: {is: Index, type: index, doc: The number of blocks.}

let:
  least: 1
  limit: 8
  sizes: "{{ blocks }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.cluster.nctaid.{{ dimension }}"}
execution:
  launch: {reference: ids.cluster_dim_blocks}

lowering:
  known-range: {since: 22}
  launch-range: {since: 22}
  known-register: {since: 22}
