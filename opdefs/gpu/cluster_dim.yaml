format: 1
name: gpu.cluster_dim
extends: [query, axis-query, cluster-query]
summary: How many clusters the grid has along one axis.
description: |
  Despite its name, this is not the size of a cluster, which `gpu.cluster_dim_blocks` gives. It is `gpu.grid_dim`
  divided by that size, and so the bound of `gpu.cluster_id`. In a launch without clusters it equals `gpu.grid_dim`.
  Use it as the step of a loop that the clusters share.

  Without `upper_bound`, the compiler assumes at most 2³² − 1, whatever sizes are known.
syntax: "%count = gpu.cluster_dim AXIS [upper_bound N]"
see: [gpu.cluster_id, gpu.cluster_dim_blocks, gpu.grid_dim]
changes:
  20: A bound becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: The number of clusters.}

let:
  least: 1
  sizes: "{{ clusters }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.nclusterid.{{ dimension }}"}
execution:
  launch: {reference: ids.cluster_dim}
