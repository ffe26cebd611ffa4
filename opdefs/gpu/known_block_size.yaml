format: 1
name: gpu.known_block_size
extends: known-size
summary: Promises the block size with which a function runs.
description: |
  Put it on a function that kernels call, such as a `func.func`, to tell the compiler the exact value of
  `gpu.block_dim` and the bound of `gpu.thread_id` inside it. A `gpu.func` has its own `known_block_size`, which
  wins, and which becomes this attribute when the function is lowered to the LLVM dialect.

  Nothing compares the promise with the launch. Dropping it loses only optimizations.
syntax: "gpu.known_block_size = array<i32: X, Y, Z>"
see: [gpu.block_dim, gpu.thread_id, gpu.func, gpu.known_grid_size, gpu.known_cluster_size]
changes:
  20: It becomes a range on NVVM reads.
let: {id: gpu.thread_id, extent: gpu.block_dim, registers: [tid, ntid]}
