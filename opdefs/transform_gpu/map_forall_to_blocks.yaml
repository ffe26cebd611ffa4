format: 1
name: transform.gpu.map_forall_to_blocks
extends: mapping-op
summary: Spreads the outermost `scf.forall` of a launch over the blocks of its grid.
description: |
  The target holds exactly one outermost loop, mapped with `gpu.block` attributes. The op replaces that loop by
  its body, computes the induction variables from `gpu.block_id`, and sets the launch's grid to `grid_dims`.
  Blocks beyond the loop's bounds skip the body. Whatever stands beside the loop in the launch runs in every
  block, and nothing orders one block after another.

  With `generate_gpu_launch` the target is the loop, or an op around it such as a function. A new `gpu.launch`, with
  one thread in each block, takes the loop's place. `grid_dims` may then be left out, and the loop's bounds
  become the grid.

  Inner loops stay as they are. Pass the result to `transform.gpu.map_nested_forall_to_threads` to map them.

  A target that is no launch, a missing or second loop, and a grid over the limits are silenceable failures.
  Every other refusal stops the script. The payload may have been changed by then.
syntax: "%result = transform.gpu.map_forall_to_blocks %target [generate_gpu_launch] [grid_dims = [X, Y, Z]] : (TYPE) -> TYPE"
assembly_format: >-
  $target (`generate_gpu_launch` $generate_gpu_launch^)? (`grid_dims` `=` $grid_dims^)? attr-dict
  `:` functional-type($target, $result)
see: [transform.gpu.map_nested_forall_to_threads, gpu.block, gpu.mask]
changes:
  21: A loop may have a `gpu.mask`.

operands:
  target: {doc: "The launches to map, or with `generate_gpu_launch` ops that hold a loop. The handle is consumed."}
attributes:
  grid_dims:
    is: DenseI64ArrayAttr
    optional: true
    default: "{}"
    value: "{{ grid_dims | between('array<i64: ', '>') }}"
    doc: The number of blocks in x, y and z.
  generate_gpu_launch:
    is: UnitAttr
    optional: true
    value: "{{ 'unit' if generate }}"
    doc: Makes a new launch around the loop.

parameters:
  grid_dims: {given: "4, 3, 2", inferred: ""}
  generate: [false, true]
  handle: {any: "!transform.any_op", typed: '!transform.op<"gpu.launch">'}
let:
  unit: block
  mapped: >-
    %result = transform.gpu.map_forall_to_blocks %target {{ "generate_gpu_launch" if generate }}
    {{ grid_dims | between("grid_dims = [", "]") }} : ({{ handle }}) -> {{ handle }}
  matched: "{{ 'func.func' if generate else 'gpu.launch' }}"

rules:
  three-sizes:
    text: "`grid_dims` has three sizes, or none."
    error: transform requires empty or size-3 grid_dims
    rejects: {grid_dims: [4, "4, 1", "4, 1, 1, 1"]}
  sizes-for-a-launch:
    text: "`grid_dims` is left out only with `generate_gpu_launch`."
    error: transform require size-3 mapping
    rejects: {grid_dims: inferred}
  launch-target:
    text: Without `generate_gpu_launch`, the target is a `gpu.launch`.
    error: Given target is not gpu.launch
    let: {matched: func.func, generate: true}
    rejects: {generate: false}
  one-loop:
    text: The target holds exactly one loop that is not inside another.
    error: could not find a unique topLevel scf.forall
    rejects: {generate: all, kernel: {none: "{{ work | replace('%i0', '%n') }}", two: "{{ forall }}\n{{ forall }}"}}
    accepts:
      kernel:
        in-sequential-loop: "scf.for %step = %n to %m step %n {\n  {{ forall | indent(2) }}\n}"
  block-unit:
    text: That loop is mapped to blocks.
    error: >-
      {{ "unknown attribute" if release < 21 and unit == "lane" else "requires a mapping attribute of kind 'block'" }}
    rejects:
      - {unit: [warpgroup, warp, thread, lane]}
      - {mapping: {memory-space: "#gpu.memory_space<workgroup>"}}
  one-unit:
    rejects: {other: [warpgroup, warp, thread, lane]}
  enough-units:
    rejects:
      - {ids: x, bounds: 5}
      - {ids: y, grid_dims: "1, 4, 1", bounds: 5}
      - {ids: z, grid_dims: "1, 1, 4", bounds: 5}
      - {ids: linear_dim_0, bounds: 25}
    accepts: {ids: linear_dim_0, bounds: 24}
  mask-width:
    rejects: {grid_dims: ["65, 1, 1", "5, 1, 13"]}
    accepts: {grid_dims: "4, 4, 4"}
  grid-limits:
    text: The grid has at most 65,535 blocks in y and in z, and 2,147,483,647 in all. These are NVIDIA's limits, on every target.
    error: It is larger than the limits
    rejects:
      - {grid_dims: ["2147483648, 1, 1", "4, 65536, 1", "4, 1, 65536", "65536, 32768, 1"]}
      - {generate: true, grid_dims: inferred, ids: y, bounds: 65536}
    accepts: {grid_dims: ["2147483647, 1, 1", "4, 65535, 1", "4, 1, 65535"]}
  positive-sizes:
    text: Each size in `grid_dims` is at least 1.
    error: Trying to map to fewer GPU threads than loop iterations
    rejects: {grid_dims: ["0, 1, 1", "4, -1, 1"]}
  sets-grid:
    text: The launch's grid becomes `grid_dims`, and its block keeps its sizes.
  new-launch:
    text: >-
      A generated launch stands where the loop stood, and has blocks of one thread. Without `grid_dims`, the grid's
      x, y and z are the bounds of the ids `x`, `y` and `z`, or of the first three linear ids, and 1 where there is none.

lowering:
  grid:
    doc: The grid is set, and the block is left alone.
    proves: sets-grid
    vary: {handle: all}
    let: {ids: "z, x, y", bounds: "2, 4, 3"}
    gone: [scf.forall, scf.if, gpu.barrier]
    expect: |
      @payload(%n: index, %m: index, %value: f32, %cells:
      %four = arith.constant 4 : index
      %three = arith.constant 3 : index
      %two = arith.constant 2 : index
      gpu.launch blocks(...) in (%_ = %four, %_ = %three, %_ = %two) threads(...) in (%_ = %m, %_ = %m, %_ = %m)
      %x = gpu.block_id x
      %y = gpu.block_id y
      %z = gpu.block_id z
      memref.store %value, %cells[%z, %x, %y]
  predicated:
    doc: Blocks past a bound skip the body. An axis that the loop does not name has the bound 1.
    proves: once
    let: {ids: "x, y", bounds: "3, 3"}
    gone: scf.forall
    expect: |
      %x = gpu.block_id x
      %y = gpu.block_id y
      %z = gpu.block_id z
      %three = arith.constant 3 : index
      %x_inside = arith.cmpi ult, %x, %three
      %one = arith.constant 1 : index
      %z_inside = arith.cmpi ult, %z, %one
      %inside = arith.andi %x_inside, %z_inside
      scf.if %inside {
      not }
      memref.store %_, %_[%x, %y]
  generated:
    doc: A launch takes the loop's place, between the ops that stood around it.
    proves: new-launch
    vary: [{grid_dims: all}, {matched: scf.forall}]
    let:
      generate: true
      launched: false
      ids: y, x
      bounds: 3, 2
      kernel: "%first = math.sqrt %value : f32\n{{ forall }}\n%last = math.exp %value : f32"
      sizes: "{{ [4, 3, 2] if grid_dims else [2, 3, 1] }}"
    gone: scf.forall (
    expect: |
      math.sqrt
      %one = arith.constant 1 : index
      %gx = arith.constant {{ sizes[0] }} : index
      %gy = arith.constant {{ sizes[1] }} : index
      %gz = arith.constant {{ sizes[2] }} : index
      gpu.launch blocks(...) in (%_ = %gx, %_ = %gy, %_ = %gz) threads(...) in (%_ = %one, %_ = %one, %_ = %one)
      %x = gpu.block_id x
      %y = gpu.block_id y
      {{ "scf.if" if grid_dims else "not scf.if" }}
      memref.store %_, %_[%y, %x]
      gpu.terminator
      math.exp
  inner-loop:
    doc: A loop inside the mapped one is kept.
    let:
      work: |
        scf.forall (%j) in (7) {
          memref.store %value, %cells[%i0] : {{ cells }}
        } {mapping = [#gpu.thread<x>]}
    expect: |
      %x = gpu.block_id x
      scf.forall (%_) in (7) {
      memref.store %_, %_[%x]
      } {mapping = [#gpu.thread<x>]}
  barrier:
    doc: A barrier in the loop's body stays between the accesses that it orders.
    let:
      store: "memref.store %value, %cells[%n] : {{ cells }}"
      work: "{{ store }}\ngpu.barrier\n{{ store }}"
    expect: |
      memref.store
      gpu.barrier
      memref.store
  block-size:
    doc: The payload still reads the size of its block.
    proves: keeps-values
    vary: {axis: [x, y, z]}
    let:
      work: "%size = gpu.block_dim {{ axis }}\nmemref.store %value, %cells[%size] : {{ cells }}"
    expect: |
      %size = gpu.block_dim {{ axis }}
      memref.store %_, %_[%size]

execution:
  iterations:
    proves: [once, sets-grid, new-launch]
    vary:
      layout:
        keeps-block: {grid: [3, 2, 1], block: [3, 1, 2], loops: {block: {x: 3, y: 2}}}
        generated: {launch: generated, grid: [4, 3, 2], loops: {block: {y: 2, x: 3}}}
        generated-linear: {launch: generated, grid: [4, 3, 2], loops: {block: {linear_dim_0: 7, linear_dim_1: 3}}}
        generated-masked: {launch: generated, grid: [4, 2, 1], loops: {block: {linear_dim_0: 4, mask: 0xb2}}}
        inferred: {launch: inferred, grid: [4, 3, 2], loops: {block: {z: 2, x: 4, y: 3}}}
        inferred-z: {launch: inferred, grid: [1, 1, 5], loops: {block: {z: 5}}}
        inferred-linear: {launch: inferred, grid: [5, 3, 2], loops: {block: {linear_dim_1: 3, linear_dim_2: 2, linear_dim_0: 5}}}
        inferred-gap: {launch: inferred, grid: [5, 1, 2], loops: {block: {linear_dim_0: 5, linear_dim_2: 2}}}
        inferred-threads: {launch: inferred, grid: [3, 2, 1], block: [5, 2, 1], loops: {block: {x: 3, y: 2}, thread: {x: 4, y: 2}}}
  inferred:
    doc: With no grid to go by, the iterations may run on any blocks, and all of them must run.
    where: release >= 21 or label.ids != "masked"
    proves: once
    context: transformed-main
    vary:
      ids:
        four-ids: "#gpu.block<linear_dim_0>, #gpu.block<linear_dim_3>"
        masked: "#gpu.block<linear_dim_0>, #gpu.block<linear_dim_1>, #gpu.mask<0xaaa>"
    let:
      launched: false
      matched: func.func
      script: "transform.gpu.map_forall_to_blocks %target generate_gpu_launch : (!transform.any_op) -> !transform.any_op"
    buffers:
      done: {type: memref<2x3xi32>}
    form: |
      scf.forall (%i, %j) in (2, 3) {
        %one = arith.constant 1 : i32
        memref.store %one, %done[%i, %j] : memref<2x3xi32>
      } {mapping = [{{ ids }}]}
    reference: mapped.every_iteration
  queries:
    let:
      grid_dims: "{{ sizes }}"
      block_dims: "{{ others }}"
      block: "{{ others }}"
      slot: "%k, %j, %i, %tz, %ty, %tx"
      script: "transform.gpu.map_forall_to_blocks %target grid_dims = [{{ sizes }}] : (!transform.any_op) -> !transform.any_op"
