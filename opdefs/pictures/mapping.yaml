format: 1
pictures:
  blocks:
    on: [gpu.block, transform.gpu.map_forall_to_blocks]
    draw: iterations
    function: mapping.iteration
    caption: >-
      Each box is a block of a 4 by 3 grid, with the induction variables of the iteration that it runs. An empty
      one skips the loop.
    panels:
      - {title: "(2, 3) on [y, x]", extent: [4, 3], with: {unit: block, bounds: {y: 2, x: 3}}}
      - {title: "(2, 3) on [x, y]", extent: [4, 3], with: {unit: block, bounds: {x: 2, y: 3}}}
      - title: "(2, 3) on [linear_dim_1, linear_dim_0]"
        extent: [4, 3]
        with: {unit: block, bounds: &linear {linear_dim_1: 2, linear_dim_0: 3}}
  threads:
    on: [gpu.thread, transform.gpu.map_nested_forall_to_threads]
    draw: iterations
    function: mapping.iteration
    caption: >-
      Each box is a thread of a 4 by 3 block, with the induction variables of the iteration that it runs. An empty
      one skips the loop.
    panels:
      - {title: "(2, 3) on [y, x]", extent: [4, 3], with: {unit: thread, bounds: {y: 2, x: 3}}}
      - {title: "(2, 3) on [x, y]", extent: [4, 3], with: {unit: thread, bounds: {x: 2, y: 3}}}
      - {title: "(2, 3) on [linear_dim_1, linear_dim_0]", extent: [4, 3], with: {unit: thread, bounds: *linear}}
  warps:
    on: gpu.warp
    draw: iterations
    function: mapping.iteration
    caption: >-
      Each box is a thread of an 8 by 3 block, with the induction variables that it sees. Warps are drawn with 4
      threads.
    panels:
      - {title: "(2, 2) on [y, x]", extent: [8, 3], with: {unit: warp, warp_size: 4, bounds: {y: 2, x: 2}}}
      - {title: "(5) on [linear_dim_0]", extent: [8, 3], with: {unit: warp, warp_size: 4, bounds: {linear_dim_0: 5}}}
  warpgroups:
    on: gpu.warpgroup
    draw: iterations
    function: mapping.iteration
    caption: >-
      Each box is a thread of a 16 by 3 block, with the induction variables that it sees. Warps are drawn with 2
      threads, so a warpgroup has 8.
    panels:
      - {title: "(2, 2) on [y, x]", extent: [16, 3], with: {unit: warpgroup, warp_size: 2, bounds: {y: 2, x: 2}}}
      - title: "(3) on [linear_dim_0]"
        extent: [16, 3]
        with: {unit: warpgroup, warp_size: 2, bounds: {linear_dim_0: 3}}
  lanes:
    on: gpu.lane
    draw: iterations
    function: mapping.iteration
    caption: >-
      Each box is a thread, with the induction variables that it sees. Warps are drawn with 8 threads, one to a
      row, and each runs the whole loop.
    panels:
      - {title: "(5) on [linear_dim_0]", extent: [8, 2], with: {unit: lane, warp_size: 8, bounds: {linear_dim_0: 5}}}
      - title: "(2, 3) on [linear_dim_1, linear_dim_0]"
        extent: [8, 2]
        with: {unit: lane, warp_size: 8, bounds: *linear}
  masks:
    on: [gpu.mask, transform.gpu.map_nested_forall_to_threads]
    draw: iterations
    function: mapping.iteration
    caption: >-
      A loop of 3 iterations on `linear_dim_0`, with a mask, in an 8 by 2 block. Warps are drawn with 4 threads.
    panels:
      - title: "threads, mask 0x212"
        extent: [8, 2]
        with: {unit: thread, mask: 530, bounds: &three {linear_dim_0: 3}}
      - {title: "warps, mask 0xd", extent: [8, 2], with: {unit: warp, warp_size: 4, mask: 13, bounds: *three}}
