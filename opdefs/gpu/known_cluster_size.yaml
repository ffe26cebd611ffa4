format: 1
name: gpu.known_cluster_size
extends: known-size
since: 22
summary: Promises the cluster size, in blocks, with which a function runs.
description: |
  Put it on a function that kernels call, such as a `func.func`, to tell the compiler the exact value of
  `gpu.cluster_dim_blocks` and the bound of `gpu.cluster_block_id` inside it. It says nothing of `gpu.cluster_dim`,
  which counts clusters. A `gpu.func` has its own `known_cluster_size`, which wins, and which becomes this attribute
  when the function is lowered to the LLVM dialect.

  Nothing compares the promise with the launch.
syntax: "gpu.known_cluster_size = array<i32: X, Y, Z>"
see: [gpu.cluster_dim_blocks, gpu.cluster_block_id, gpu.func, gpu.known_block_size, gpu.known_grid_size]
let: {id: gpu.cluster_block_id, extent: gpu.cluster_dim_blocks, registers: [cluster.ctaid, cluster.nctaid]}
