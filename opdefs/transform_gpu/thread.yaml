format: 1
name: gpu.thread
extends: unit-attribute
summary: Maps an induction variable of an `scf.forall` to the threads of a block.
description: |
  `transform.gpu.map_nested_forall_to_threads` gives each iteration to one thread. Map the variable that walks
  through contiguous memory to `x`, or to the lowest linear id, so that neighbouring threads touch neighbouring
  elements.

  Linear ids let loops of different shapes share one block. `gpu.block` lists the ids.
syntax: "#gpu.thread<ID>"
see: [transform.gpu.map_nested_forall_to_threads, gpu.block, gpu.warp, gpu.mask, gpu.thread_id]
changes:
  20: The affine maps that number the units take symbols in place of dimensions.
options:
  thread: {type: MappingId, doc: "The axis, or the place among the linear ids."}

let:
  unit: thread

rules:
  three-dimensional:
    text: >-
      With `x`, `y` or `z`, the variable is the thread's id on that axis. A thread runs the body if it is below the
      bound on all three axes. An axis that the loop does not name has the bound 1.
  linear:
    text: >-
      With linear ids, thread `(x, y, z)` of a block `(X, Y, Z)` has the number `x + X * (y + Y * z)`. The variables are
      that number's digits, with the bounds as radices. A thread whose number reaches their product skips the body.

execution:
  iterations:
    covers: transform.gpu.map_nested_forall_to_threads
    vary:
      layout:
        full: {block: [5, 3, 2], loops: {thread: {x: 5, y: 3, z: 2}}}
        permuted: {block: [5, 3, 2], loops: {thread: {y: 3, z: 2, x: 5}}}
        partial: {block: [7, 4, 3], loops: {thread: {z: 2, y: 3, x: 5}}}
        only-x: {block: [37, 2, 2], loops: {thread: {x: 35}}}
        only-y: {block: [4, 3, 2], loops: {thread: {y: 3}}}
        only-z: {block: [1, 1, 64], loops: {thread: {z: 63}}}
        one-iteration: {block: [2, 2, 2], loops: {thread: {x: 1}}}
        largest-block: {block: [32, 8, 4], loops: {thread: {linear_dim_0: 1023}}}
        linear-full: {block: [5, 3, 2], loops: {thread: {linear_dim_0: 30}}}
        linear-reshaped: {block: [5, 3, 2], loops: {thread: {linear_dim_0: 3, linear_dim_1: 10}}}
        linear-partial: {block: [7, 3, 2], loops: {thread: {linear_dim_1: 3, linear_dim_0: 11}}}
        linear-gaps: {block: [1, 4, 4], loops: {thread: {linear_dim_7: 5, linear_dim_2: 3}}}
        linear-low: {block: [5, 4, 2], loops: {thread: {linear_dim_3: 2, linear_dim_0: 2, linear_dim_4: 2, linear_dim_2: 2, linear_dim_1: 2}}}
        linear-high: {block: [4, 4, 4], loops: {thread: {linear_dim_9: 2, linear_dim_6: 2, linear_dim_4: 2, linear_dim_8: 2, linear_dim_5: 2, linear_dim_7: 2}}}
        linear-ten:
          block: [9, 3, 1]
          loops:
            thread: {linear_dim_0: 2, linear_dim_1: 1, linear_dim_2: 1, linear_dim_3: 3, linear_dim_4: 1,
                     linear_dim_5: 1, linear_dim_6: 2, linear_dim_7: 1, linear_dim_8: 1, linear_dim_9: 2}
