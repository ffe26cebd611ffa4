format: 1
name: gpu.warp
extends: unit-attribute
summary: Maps an induction variable of an `scf.forall` to the warps of a block.
description: |
  A warp is `warp_size` consecutive threads, as `transform.gpu.map_nested_forall_to_threads` is told. All of them
  run the warp's iteration, with the same induction variables. Use it around ops that a subgroup executes
  together, such as `gpu.subgroup_mma_compute`, or around a loop mapped with `gpu.lane`.

  These warps are the device's subgroups only if `warp_size` is its subgroup size, and it forms subgroups from
  consecutive threads.
syntax: "#gpu.warp<ID>"
see: [transform.gpu.map_nested_forall_to_threads, gpu.block, gpu.warpgroup, gpu.lane, gpu.mask]
changes:
  20: The affine maps that number the units take symbols in place of dimensions.
options:
  warp: {type: MappingId, doc: "The axis, or the place among the linear ids."}

let:
  unit: warp
  width: 32

rules:
  three-dimensional:
    text: >-
      With `x`, `y` or `z`, thread `(x, y, z)` is in warp `(x / warp_size, y, z)`, and the variable is that
      coordinate. A warp runs the body if it is below the bound on all three axes. An axis that the loop does not
      name has the bound 1.
  linear:
    text: >-
      With linear ids, a warp's number is its threads' linear number divided by `warp_size`, so a warp may span
      rows of the block. The variables are that number's digits, with the bounds as radices. A warp whose number
      reaches their product skips the body.

execution:
  iterations:
    covers: transform.gpu.map_nested_forall_to_threads
    vary:
      layout:
        full: {block: [64, 3, 1], loops: {warp: {x: 2, y: 3}}}
        permuted: {block: [16, 3, 2], warp_size: 4, loops: {warp: {y: 3, z: 2, x: 4}}}
        partial: {block: [24, 3, 3], warp_size: 8, loops: {warp: {z: 2, y: 2, x: 2}}}
        only-x: {block: [96, 2, 1], loops: {warp: {x: 2}}}
        only-y: {block: [64, 3, 1], loops: {warp: {y: 2}}}
        wide-warps: {block: [192, 1, 1], warp_size: 64, loops: {warp: {x: 2}}}
        odd-warps: {block: [15, 2, 1], warp_size: 5, loops: {warp: {x: 3, y: 2}}}
        linear-full: {block: [32, 3, 2], loops: {warp: {linear_dim_0: 2, linear_dim_1: 3}}}
        linear-across-rows: {block: [12, 4, 2], loops: {warp: {linear_dim_0: 3}}}
        linear-part-of-a-warp: {block: [25, 3, 1], loops: {warp: {linear_dim_0: 2}}}
        linear-wide-warps: {block: [50, 4, 1], warp_size: 64, loops: {warp: {linear_dim_0: 3}}}
        linear-gaps: {block: [7, 5, 2], warp_size: 4, loops: {warp: {linear_dim_7: 5, linear_dim_2: 3}}}
        linear-low: {block: [5, 7, 2], warp_size: 2, loops: {warp: {linear_dim_3: 2, linear_dim_0: 2, linear_dim_4: 2, linear_dim_2: 2, linear_dim_1: 2}}}
        linear-high: {block: [8, 4, 4], warp_size: 2, loops: {warp: {linear_dim_9: 2, linear_dim_6: 2, linear_dim_4: 2, linear_dim_8: 2, linear_dim_5: 2, linear_dim_7: 2}}}
