format: 1
name: gpu.block
extends: unit-attribute
summary: Maps an induction variable of an `scf.forall` to the blocks of a grid.
description: |
  A loop's `mapping` lists one attribute for each induction variable, in order. The attributes mean nothing
  until `transform.gpu.map_forall_to_blocks` reads them. Every thread of a block runs that block's iteration.

  Three-dimensional ids fit a loop that has the grid's shape. Linear ids fit any loop of up to ten variables
  whose iterations do not outnumber the blocks, at the price of divisions. Their order counts and their numbers
  do not, so they may have gaps.
syntax: "#gpu.block<ID>"
see: [transform.gpu.map_forall_to_blocks, gpu.mask, gpu.thread, gpu.block_id]
changes:
  20: The affine maps that number the units take symbols in place of dimensions.
options:
  block: {type: MappingId, doc: "The axis, or the place among the linear ids."}
enums:
  MappingId:
    x: The first axis, along which neighbouring units lie.
    y: The second axis.
    z: The third axis.
    linear_dim_0: The digit of a unit's linear number that changes fastest.
    linear_dim_1: The digit above `linear_dim_0`.
    linear_dim_2: The digit above `linear_dim_1`.
    linear_dim_3: The digit above `linear_dim_2`.
    linear_dim_4: The digit above `linear_dim_3`.
    linear_dim_5: The digit above `linear_dim_4`.
    linear_dim_6: The digit above `linear_dim_5`.
    linear_dim_7: The digit above `linear_dim_6`.
    linear_dim_8: The digit above `linear_dim_7`.
    linear_dim_9: The digit that changes slowest.

let:
  unit: block
  level: block
  transform: "map_forall_to_blocks %target grid_dims = [{{ sizes }}]"

rules:
  three-dimensional:
    text: >-
      With `x`, `y` or `z`, the variable is the block's id on that axis. A block runs the body if it is below the
      bound on all three axes. An axis that the loop does not name has the bound 1.
  linear:
    text: >-
      With linear ids, block `(x, y, z)` of a grid `(X, Y, Z)` has the number `x + X * (y + Y * z)`. The variables are
      that number's digits, with the bounds as radices. A block whose number reaches their product skips the body.

execution:
  iterations:
    covers: transform.gpu.map_forall_to_blocks
    vary:
      layout:
        full: {grid: [4, 3, 2], loops: {block: {x: 4, y: 3, z: 2}}}
        permuted: {grid: [4, 3, 2], loops: {block: {y: 3, z: 2, x: 4}}}
        partial: {grid: [5, 4, 3], loops: {block: {z: 2, y: 3, x: 4}}}
        only-x: {grid: [4, 3, 2], loops: {block: {x: 3}}}
        only-y: {grid: [4, 3, 2], loops: {block: {y: 3}}}
        only-z: {grid: [2, 2, 4], loops: {block: {z: 3}}}
        one-iteration: {grid: [2, 2, 2], loops: {block: {x: 1}}}
        linear-full: {grid: [4, 3, 2], loops: {block: {linear_dim_0: 24}}}
        linear-reshaped: {grid: [4, 3, 2], loops: {block: {linear_dim_0: 3, linear_dim_1: 8}}}
        linear-partial: {grid: [4, 3, 2], loops: {block: {linear_dim_1: 3, linear_dim_0: 7}}}
        linear-gaps: {grid: [1, 4, 4], loops: {block: {linear_dim_7: 5, linear_dim_2: 3}}}
        linear-low: {grid: [5, 4, 2], loops: {block: {linear_dim_3: 2, linear_dim_0: 2, linear_dim_4: 2, linear_dim_2: 2, linear_dim_1: 2}}}
        linear-high: {grid: [4, 4, 4], loops: {block: {linear_dim_9: 2, linear_dim_6: 2, linear_dim_4: 2, linear_dim_8: 2, linear_dim_5: 2, linear_dim_7: 2}}}
