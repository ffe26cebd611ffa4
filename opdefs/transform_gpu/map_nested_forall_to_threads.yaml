format: 1
name: transform.gpu.map_nested_forall_to_threads
extends: mapping-op
summary: Spreads every `scf.forall` in a launch over the warpgroups, warps, threads or lanes of a block.
description: |
  The op sets the launch's block to `block_dims`, and replaces each loop in it by the loop's body. The induction
  variables are computed from `gpu.thread_id`, as the loop's `gpu.warpgroup`, `gpu.warp`, `gpu.thread` or
  `gpu.lane` attributes say. Threads beyond a loop's bounds skip its body. Every thread of a warp or a warpgroup
  runs that unit's iteration, and whatever stands outside the loops runs in every thread of the block.

  A `gpu.barrier` follows each loop, so that the next one sees what it wrote. Turn `sync_after_distribute` off
  where loops are independent, or where not every thread reaches them.

  Every loop in the launch must be mapped to one of these units, so apply `transform.gpu.map_forall_to_blocks` first.

  A target that is no launch and a block over the limits are silenceable failures. Every other refusal stops the
  script. The payload may have been changed by then.
syntax: >-
  %result = transform.gpu.map_nested_forall_to_threads %target block_dims = [X, Y, Z]
  [sync_after_distribute = BOOL] [warp_size = N] : (TYPE) -> TYPE
assembly_format: >-
  $target `block_dims` `=` $block_dims (`sync_after_distribute` `=` $sync_after_distribute^)?
  (`warp_size` `=` $warp_size^)? attr-dict `:` functional-type($target, $result)
see: [transform.gpu.map_forall_to_blocks, gpu.warpgroup, gpu.warp, gpu.thread, gpu.lane, gpu.mask]
changes:
  20: The affine maps that number the units take symbols in place of dimensions.
  21: A loop may be mapped to `gpu.lane`, and may have a `gpu.mask`.
  24: A size below 1 has an error of its own.

attributes:
  block_dims:
    is: DenseI64ArrayAttr
    default: "{}"
    value: "array<i64: {{ block_dims }}>"
    doc: The number of threads in x, y and z.
  sync_after_distribute:
    is: BoolAttr
    default: "true"
    value: "{{ sync }}"
    doc: Whether a barrier follows each loop.
  warp_size:
    is: I64Attr
    default: "32"
    value: "{{ warp_size }} : i64"
    doc: The number of threads in a warp. It enters only the arithmetic, and is not checked against the device.

parameters:
  block_dims: {solid: "4, 3, 2", row: "1024, 1, 1"}
  sync: [true, false]
  warp_size: [32, 64]
  handle: {any: "!transform.any_op", typed: '!transform.op<"gpu.launch">'}
let:
  unit: thread
  mapped: >-
    %result = transform.gpu.map_nested_forall_to_threads %target block_dims = [{{ block_dims }}]
    {{ "sync_after_distribute = false" if not sync }} {{ "warp_size = " ~ warp_size if warp_size != 32 }}
    : ({{ handle }}) -> {{ handle }}

rules:
  three-sizes:
    text: "`block_dims` has three sizes."
    error: requires size-3 thread mapping
    rejects: {block_dims: ["", "4, 1", "4, 1, 1, 1"]}
  has-sizes:
    text: The custom form always has `block_dims`.
    error: expected 'block_dims'
    edits:
      missing: {replace: " block_dims = [4, 3, 2]", with: ""}
  launch-target:
    text: The target is a `gpu.launch`.
    error: Given target is not a gpu.launch
    rejects: {matched: [func.func, scf.forall]}
  thread-unit:
    text: Every loop in the launch is mapped to warpgroups, warps, threads or lanes.
    error: requires a mapping attribute of kind 'thread' or 'warp'
    rejects:
      - {unit: block}
      - {mapping: {memory-space: "#gpu.memory_space<workgroup>"}}
  one-unit:
    rejects: {other: [block, warpgroup, warp, lane]}
  enough-units:
    text: With three-dimensional ids, there is a unit for every iteration along each axis.
    rejects:
      - {ids: x, bounds: 5}
      - {ids: y, block_dims: "2, 4, 1", bounds: 5}
      - {ids: z, block_dims: "2, 1, 4", bounds: 5}
      - {unit: warp, block_dims: "128, 2, 1", bounds: 5}
      - {unit: warpgroup, block_dims: "512, 2, 1", bounds: 5}
  enough-threads:
    text: The block has enough threads for all the iterations together. A warp that it holds only part of does not count.
    where: release >= 21 or unit != "lane"
    error: overflows the number of available resources
    let: {ids: linear_dim_0}
    rejects:
      - {bounds: 25}
      - {ids: x, block_dims: "4, 1, 1", bounds: 5}
      - {unit: warp, block_dims: "159, 1, 1", bounds: 5}
      - {unit: warp, block_dims: "128, 1, 1", warp_size: 64}
      - {unit: warpgroup, block_dims: "639, 1, 1", bounds: 5}
      - {unit: lane, bounds: 25}
    accepts:
      - {bounds: 24}
      - {unit: warp, block_dims: "160, 1, 1", bounds: 5}
      - {unit: warpgroup, block_dims: "640, 1, 1", bounds: 5}
  enough-lanes:
    text: A loop on lanes has at most `warp_size` iterations.
    since: 21
    error: Trying to map to fewer GPU threads than loop iterations
    let: {unit: lane, ids: linear_dim_0, block_dims: "64, 1, 1", bounds: 32}
    rejects: [{bounds: 33}, {warp_size: 16}]
  aligned:
    text: With three-dimensional ids, the block's x is a multiple of the threads in a warp, or in a warpgroup.
    error: "3-D mapping: size of threadIdx.x must be a multiple of {{ warp_size * (4 if unit == 'warpgroup' else 1) }}"
    let: {bounds: 1, block_dims: "128, 2, 1"}
    rejects:
      - {unit: warp, block_dims: ["31, 2, 1", "48, 2, 1"]}
      - {unit: warp, block_dims: "96, 2, 1", warp_size: 64}
      - {unit: warpgroup, block_dims: "192, 2, 1"}
      - {unit: warpgroup, warp_size: 64}
    accepts: {unit: [warp, warpgroup], ids: linear_dim_0, block_dims: "48, 3, 1"}
  mask-width:
    rejects:
      - {block_dims: ["65, 1, 1", "5, 1, 13"]}
      - {unit: warp, warp_size: 4, block_dims: "257, 1, 1"}
    accepts:
      - {block_dims: "4, 4, 4"}
      - {unit: warp, warp_size: 4, block_dims: "256, 1, 1"}
  unmasked-lanes:
    text: A loop on lanes has no mask.
    since: 21
    error: mask
    let: {unit: lane, ids: linear_dim_0}
    rejects: {mask: "0x1d"}
  block-limits:
    text: The block has at most 1,024 threads, and at most 64 in z. These are NVIDIA's limits, on every target.
    error: It is larger than the limits
    let: {ids: linear_dim_0}
    rejects: {block_dims: ["1025, 1, 1", "1, 1025, 1", "1, 1, 65", "41, 5, 5"]}
    accepts: {block_dims: ["1024, 1, 1", "1, 1024, 1", "4, 4, 64"]}
  positive-sizes:
    text: Each size in `block_dims` is at least 1.
    error: "{{ 'sizes must be strictly positive' if release >= 24 else 'overflows the number of available resources' }}"
    let: {ids: linear_dim_0}
    rejects: {block_dims: ["0, 4, 1", "4, -1, 1", "-4, -1, 1"]}
  positive-warp-size:
    text: "`warp_size` is at least 1."
    error: warp
    let: {unit: warp, block_dims: "128, 1, 1"}
    rejects: {ids: [x, linear_dim_0], warp_size: [0, -32]}
    accepts: {warp_size: 1}
  sets-block:
    text: The launch's block becomes `block_dims`, and its grid keeps its sizes.
  barrier:
    text: With `sync_after_distribute`, a barrier follows each loop, and every thread of the block reaches it.
  reached-by-all:
    text: >-
      With `sync_after_distribute`, a loop must not stand under a condition of the payload that differs between the
      threads of a block.
    undefined: true

lowering:
  flat-axes:
    doc: Along an axis of size 1, a linear id takes 0 for the thread's position.
    since: 20
    let: {ids: linear_dim_0, block_dims: "1, 8, 1"}
    expect: |
      %zero = arith.constant 0 : index
      %y = gpu.thread_id y
      affine.apply ...[%zero, %y, %zero]
  block:
    doc: The block is set, and the grid is left alone.
    proves: sets-block
    vary: {handle: all}
    let: {ids: "z, x, y", bounds: "2, 4, 3"}
    gone: [scf.forall, scf.if]
    expect: |
      @payload(%n: index, %m: index, %value: f32, %cells:
      %four = arith.constant 4 : index
      %three = arith.constant 3 : index
      %two = arith.constant 2 : index
      gpu.launch blocks(...) in (%_ = %n, %_ = %n, %_ = %n) threads(...) in (%_ = %four, %_ = %three, %_ = %two)
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %z = gpu.thread_id z
      memref.store %value, %cells[%z, %x, %y]
  predicated:
    doc: Threads past a bound skip the body, and still reach the barrier after each loop.
    proves: [once, barrier]
    vary: {sync: all}
    let: {ids: "x, y", bounds: "3, 3", kernel: "{{ forall }}\n{{ forall }}"}
    gone: [scf.forall, "{{ 'gpu.barrier' if not sync }}"]
    expect: |
      {% for each in range(2) %}
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %z = gpu.thread_id z
      %three = arith.constant 3 : index
      %x_inside = arith.cmpi ult, %x, %three
      %one = arith.constant 1 : index
      %z_inside = arith.cmpi ult, %z, %one
      %inside = arith.andi %x_inside, %z_inside
      scf.if %inside {
      not }
      memref.store %_, %_[%x, %y]
      not gpu.barrier
      }
      {{ "gpu.barrier" if sync }}
      {% endfor %}
  unit-axis:
    doc: Along an axis with one thread, the id is the constant 0.
    proves: keeps-values
    let: {ids: "x, y", bounds: "4, 1", block_dims: "4, 1, 1"}
    expect: |
      gpu.launch
      %zero = arith.constant 0 : index
      %x = gpu.thread_id x
      memref.store %_, %_[%x, %zero]
  no-loop:
    doc: A launch without loops only has its block set.
    proves: sets-block
    let: {kernel: "{{ work | replace('%i0', '%tx') }}"}
    gone: gpu.barrier
    expect: |
      %four = arith.constant 4 : index
      gpu.launch blocks(...) in (...) threads(%x, %_, %_) in (%_ = %four,
      memref.store %_, %_[%x]
  nested-barrier:
    doc: Where only some warps run an outer loop, no barrier may stand inside it.
    since: 21
    proves: barrier
    vary: {warps: {leading: "", masked: "0x2a"}}
    let:
      unit: warp
      ids: linear_dim_0
      bounds: 3
      mask: "{{ warps }}"
      block_dims: 256, 1, 1
      work: |
        scf.forall (%lane) in (20) {
          memref.store %value, %cells[%lane] : {{ cells }}
        } {mapping = [#gpu.lane<linear_dim_0>]}
    expect: |
      scf.if
      memref.store
      not gpu.barrier
      }
      not gpu.barrier
      }
      gpu.barrier
      gpu.terminator

execution:
  iterations:
    proves: [once, sets-block]
    vary:
      layout:
        keeps-grid: {grid: [2, 3, 2], block: [5, 2, 1], loops: {thread: {x: 4, y: 2}}}
        no-barrier: {sync: false, block: [7, 3, 1], loops: {thread: {x: 5, y: 2}}}
        blocks-threads: {grid: [3, 2, 2], block: [4, 3, 1], loops: {block: {y: 2, x: 2}, thread: {y: 2, x: 3}}}
        blocks-threads-linear: {grid: [2, 2, 2], block: [3, 3, 2], loops: {block: {linear_dim_0: 7}, thread: {linear_dim_0: 5, linear_dim_1: 3}}}
        blocks-warps: {grid: [3, 1, 1], block: [64, 2, 1], loops: {block: {x: 2}, warp: {linear_dim_0: 3}}}
        blocks-warpgroups: {grid: [1, 2, 1], block: [32, 2, 1], warp_size: 4, loops: {block: {y: 2}, warpgroup: {y: 2, x: 2}}}
        warps-lanes: {block: [64, 2, 1], loops: {warp: {x: 2, y: 2}, lane: {linear_dim_0: 7, linear_dim_1: 3}}}
        some-warps-lanes: {sync: false, block: [12, 4, 1], warp_size: 8, loops: {warp: {linear_dim_0: 5}, lane: {linear_dim_0: 6}}}
        masked-warps-lanes: {sync: false, block: [256, 1, 1], loops: {warp: {linear_dim_0: 3, mask: 0x2a}, lane: {linear_dim_0: 2, linear_dim_1: 3}}}
        masked-blocks-threads: {grid: [5, 1, 1], block: [6, 1, 1], loops: {block: {linear_dim_0: 2, mask: 0x12}, thread: {linear_dim_0: 3, mask: 0x2c}}}
        blocks-warps-lanes: {grid: [2, 2, 1], block: [16, 2, 1], warp_size: 8, loops: {block: {linear_dim_0: 3}, warp: {linear_dim_0: 2, linear_dim_1: 2}, lane: {linear_dim_0: 5}}}
        one-warpgroup-warps-lanes: {block: [32, 1, 1], warp_size: 8, loops: {warpgroup: {x: 1}, warp: {x: 4}, lane: {linear_dim_0: 5}}}
  nested:
    doc: An inner loop has as many iterations as its unit fits into the outer one. All of them must run.
    proves: once
    context: transformed-main
    vary:
      units: {warpgroup-warp: [warpgroup, warp], warpgroup-thread: [warpgroup, thread], warp-thread: [warp, thread]}
    let:
      script: >-
        transform.gpu.map_nested_forall_to_threads %target block_dims = [32, 1, 1] sync_after_distribute = false
        warp_size = 4 : (!transform.any_op) -> !transform.any_op
    buffers:
      done: {type: memref<2x4xi32>}
    form: |
      scf.forall (%i) in (2) {
        scf.forall (%j) in (4) {
          %one = arith.constant 1 : i32
          memref.store %one, %done[%i, %j] : memref<2x4xi32>
        } {mapping = [#gpu.{{ units[1] }}<linear_dim_0>]}
      } {mapping = [#gpu.{{ units[0] }}<linear_dim_0>]}
    reference: mapped.every_iteration
  sequence:
    doc: A loop reads what other threads wrote in the loop before it.
    proves: barrier
    context: transformed-main
    vary: {threads: [150, 200]}
    let:
      script: "transform.gpu.map_nested_forall_to_threads %target block_dims = [{{ threads }}, 1, 1] : (!transform.any_op) -> !transform.any_op"
    buffers:
      values: {type: memref<150xi32>, fill: random}
      copy: {type: memref<150xi32>}
      backwards: {type: memref<150xi32>}
    form: |
      scf.forall (%i) in (150) {
        %value = memref.load %values[%i] : memref<150xi32>
        memref.store %value, %copy[%i] : memref<150xi32>
      } {mapping = [#gpu.thread<x>]}
      scf.forall (%i) in (150) {
        %mirror = affine.apply affine_map<(i) -> (149 - i)>(%i)
        %value = memref.load %copy[%mirror] : memref<150xi32>
        memref.store %value, %backwards[%i] : memref<150xi32>
      } {mapping = [#gpu.thread<x>]}
    reference: mapped.reversal
  queries:
    let:
      grid_dims: "{{ others }}"
      block_dims: "{{ sizes }}"
      grid: "{{ others }}"
      slot: "%bz, %by, %bx, %k, %j, %i"
      script: "transform.gpu.map_nested_forall_to_threads %target block_dims = [{{ sizes }}] : (!transform.any_op) -> !transform.any_op"
