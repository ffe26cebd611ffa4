format: 1
name: gpu.lane
extends: unit-attribute
since: 21
summary: Maps an induction variable of an `scf.forall` to the lanes of a warp.
description: |
  Each warp that reaches the loop runs all of it, one iteration in each lane. It therefore belongs inside a loop
  mapped with `gpu.warp`: on its own, in a block of several warps, every iteration runs once in each of them.

  The lane is worked out from the thread's id and the `warp_size` of `transform.gpu.map_nested_forall_to_threads`.
  `gpu.lane_id` is not used. Lanes have only the linear mode, and take no `gpu.mask`.
syntax: "#gpu.lane<ID>"
see: [transform.gpu.map_nested_forall_to_threads, gpu.block, gpu.warp]
options:
  lane: {type: MappingId, doc: The place among the linear ids.}

let:
  unit: lane
  sizes: [16, 4, 1]

rules:
  linear:
    text: >-
      A lane's number is its thread's linear number modulo `warp_size`. The variables are that number's digits, with
      the bounds as radices. A lane whose number reaches their product skips the body.
  three-dimensional:
    text: The ids `x`, `y` and `z` can be written, and say nothing about which lane runs an iteration.
    undefined: true

lowering:
  three-dimensional: null
  linear:
    expect: |
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %lane = affine.apply ... mod 32)>()[%x, %y
      %fast = affine.apply ... mod 32) mod 3)>()[%x, %y
      %slow = affine.apply ... mod 32) floordiv 3)>()[%x, %y
      %limit = arith.constant 6 : index
      %inside = arith.cmpi ult, %lane, %limit
      scf.if %inside {
      memref.store %_, %_[%slow, %fast]

execution:
  iterations:
    proves: linear
    covers: transform.gpu.map_nested_forall_to_threads
    vary:
      layout:
        full: {block: [32, 1, 1], loops: {lane: {linear_dim_0: 32}}}
        partial: {block: [32, 1, 1], loops: {lane: {linear_dim_1: 3, linear_dim_0: 7}}}
        each-warp: {block: [96, 1, 1], loops: {lane: {linear_dim_0: 4, linear_dim_1: 8}}}
        across-rows: {block: [12, 4, 2], loops: {lane: {linear_dim_0: 19}}}
        part-of-a-warp: {block: [5, 4, 1], loops: {lane: {linear_dim_0: 17}}}
        narrow-warps: {block: [6, 4, 1], warp_size: 8, loops: {lane: {linear_dim_0: 5}}}
        gaps: {block: [8, 4, 2], loops: {lane: {linear_dim_7: 5, linear_dim_2: 3}}}
        low: {block: [8, 4, 2], loops: {lane: {linear_dim_3: 2, linear_dim_0: 2, linear_dim_4: 2, linear_dim_2: 2, linear_dim_1: 2}}}
        high: {block: [8, 4, 4], warp_size: 64, loops: {lane: {linear_dim_9: 2, linear_dim_6: 2, linear_dim_4: 2, linear_dim_8: 2, linear_dim_5: 2, linear_dim_7: 2}}}
