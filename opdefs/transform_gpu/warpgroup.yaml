format: 1
name: gpu.warpgroup
extends: unit-attribute
summary: Maps an induction variable of an `scf.forall` to groups of four warps.
description: |
  A warpgroup is `4 * warp_size` consecutive threads: 128, unless `transform.gpu.map_nested_forall_to_threads` is
  given another `warp_size`. All of them run the warpgroup's iteration, with the same induction variables. Use it
  around instructions that four warps issue together, such as the matrix products of NVIDIA's `sm_90`.
syntax: "#gpu.warpgroup<ID>"
see: [transform.gpu.map_nested_forall_to_threads, gpu.block, gpu.warp, gpu.mask]
changes:
  20: The affine maps that number the units take symbols in place of dimensions.
options:
  warpgroup: {type: MappingId, doc: "The axis, or the place among the linear ids."}

let:
  unit: warpgroup
  width: 128

rules:
  three-dimensional:
    text: >-
      With `x`, `y` or `z`, thread `(x, y, z)` is in warpgroup `(x / (4 * warp_size), y, z)`, and the variable is that
      coordinate. A warpgroup runs the body if it is below the bound on all three axes. An axis that the loop does
      not name has the bound 1.
  linear:
    text: >-
      With linear ids, a warpgroup's number is its threads' linear number divided by `4 * warp_size`. The variables
      are that number's digits, with the bounds as radices. A warpgroup whose number reaches their product skips the body.

execution:
  iterations:
    covers: transform.gpu.map_nested_forall_to_threads
    vary:
      layout:
        full: {block: [256, 2, 1], loops: {warpgroup: {x: 2, y: 2}}}
        permuted: {block: [32, 3, 2], warp_size: 2, loops: {warpgroup: {y: 3, z: 2, x: 4}}}
        partial: {block: [24, 3, 3], warp_size: 2, loops: {warpgroup: {z: 2, y: 2, x: 2}}}
        only-x: {block: [384, 1, 1], loops: {warpgroup: {x: 2}}}
        only-y: {block: [32, 3, 1], warp_size: 4, loops: {warpgroup: {y: 2}}}
        wide-warps: {block: [512, 1, 1], warp_size: 64, loops: {warpgroup: {x: 2}}}
        linear-full: {block: [64, 2, 2], loops: {warpgroup: {linear_dim_0: 2}}}
        linear-part-of-a-group: {block: [100, 3, 1], loops: {warpgroup: {linear_dim_0: 2}}}
        linear-gaps: {block: [13, 5, 2], warp_size: 2, loops: {warpgroup: {linear_dim_7: 5, linear_dim_2: 3}}}
        linear-low: {block: [10, 7, 2], warp_size: 1, loops: {warpgroup: {linear_dim_3: 2, linear_dim_0: 2, linear_dim_4: 2, linear_dim_2: 2, linear_dim_1: 2}}}
        linear-high: {block: [16, 4, 4], warp_size: 1, loops: {warpgroup: {linear_dim_9: 2, linear_dim_6: 2, linear_dim_4: 2, linear_dim_8: 2, linear_dim_5: 2, linear_dim_7: 2}}}
