format: 1
name: gpu.known_grid_size
extends: known-size
summary: Promises the grid size, in blocks, with which a function runs.
description: |
  Put it on a function that kernels call, such as a `func.func`, to tell the compiler the exact value of
  `gpu.grid_dim` and the bound of `gpu.block_id` inside it. A `gpu.func` has its own `known_grid_size`, which
  wins, and which becomes this attribute when the function is lowered to the LLVM dialect.

  Nothing compares the promise with the launch. Dropping it loses only optimizations.
syntax: "gpu.known_grid_size = array<i32: X, Y, Z>"
see: [gpu.grid_dim, gpu.block_id, gpu.func, gpu.known_block_size, gpu.known_cluster_size]
changes:
  20: It becomes a range on NVVM reads.
let: {id: gpu.block_id, extent: gpu.grid_dim, registers: [ctaid, nctaid]}
