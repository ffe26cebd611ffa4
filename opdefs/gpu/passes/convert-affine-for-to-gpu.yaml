format: 1
name: convert-affine-for-to-gpu
extends: mapped-loops
group: Conversions
summary: Turns each outermost nest of `affine.for` loops into a `gpu.launch`.
description: |
  Runs on a function, and converts every `affine.for` directly in its body. The first loops of a nest become blocks
  along x, y and z, the next become threads, and any deeper ones stay loops. Each size is the loop's trip count, and each
  induction variable becomes `lower + id * step`.

  The pass assumes that iterations are independent and that the thread loops fit in a block. To have dependences
  checked, use `affine-parallelize`, `lower-affine` and `convert-parallel-loops-to-gpu`.
syntax: "func.func(convert-affine-for-to-gpu{gpu-block-dims=N gpu-thread-dims=N})"
see: [gpu.launch, convert-parallel-loops-to-gpu, gpu-kernel-outlining]
options:
  gpu-block-dims: {type: unsigned, default: "1", doc: "How many loops become blocks, from 0 to 3."}
  gpu-thread-dims: {type: unsigned, default: "1", doc: "How many loops inside those become threads, from 0 to 3."}

passes: func.func(convert-affine-for-to-gpu{gpu-block-dims={{ blocks }} gpu-thread-dims={{ threads }}})
let:
  blocks: 1
  threads: 1
  depth: "{{ blocks + threads }}"
  loops: "{{ [[0, 2, 1], [0, 3, 1], [0, 4, 1], [0, 5, 1], [0, 6, 1], [0, 7, 1], [0, 8, 1]][:depth] }}"
  work: |
    {% for _ in loops %}
    memref.store %i{{ loop.index0 }}, %data[] : memref<index>
    {% endfor %}
  nest: |
    {% for lower, upper, step in loops %}
    {{ "  " * loop.index0 }}affine.for %i{{ loop.index0 }} = {{ lower }} to {{ upper }} step {{ step }} {
    {% endfor %}
    {{ work | indent(2 * loops | length, first=true) }}
    {% for _ in loops %}
    {{ "  " * loop.revindex0 }}}
    {% endfor %}
context: host
values: {low: index, high: index, condition: i1, data: memref<index>}
form: "{{ nest }}"

rules:
  independent:
    text: No iteration of a mapped loop may touch memory that another writes.
    undefined: true
  three-dimensions:
    text: At most three loops become blocks, and three become threads.
    error: cannot map to more than 3 {{ "block" if blocks > 3 else "thread" }} dimensions
    rejects: [{blocks: 4}, {threads: 4}, {threads: 0, blocks: 4}, {blocks: 0, threads: 4}]
  perfect-nest:
    text: Each mapped loop but the last holds one `affine.for` and nothing else.
    error: expected perfectly nested loops in the body
    edits:
      op-between: {replace: "affine.for %i1", with: "%extra = arith.constant 0 : index\naffine.for %i1"}
  deep-enough:
    text: The nest has as many loops as are mapped.
    error: expected ...nested loop
    rejects:
      - {depth: 1}
      - {work: "", depth: 1}
      - {blocks: 0, threads: 2, depth: 1}
  rectangular:
    text: The bounds of a mapped loop do not depend on another mapped loop.
    error: loops with bounds depending on other mapped loops are not supported
    edits:
      upper: {replace: 0 to 3, with: "0 to affine_map<(i) -> (i)>(%i0)"}
      lower: {replace: 0 to 3, with: "affine_map<(i) -> (i)>(%i0) to 3"}
  no-carried-values:
    text: A mapped loop carries no value from one iteration to the next.
    error: iter_args
    rejects:
      nest:
        carried: |
          affine.for %i = 0 to 2 {
            %last = affine.for %j = 0 to 3 iter_args(%before = %i) -> index {
              memref.store %before, %data[] : memref<index>
              affine.yield %j : index
            }
          }

lowering:
  dimensions:
    doc: Loop `k` has `k + 2` iterations, which shows where each goes.
    vary:
      - {blocks: [1, 2, 3], threads: [1, 3]}
      - {blocks: 1, threads: [0, 2]}
      - {blocks: 0, threads: 1}
    let:
      trips: ["%n2", "%n3", "%n4", "%n5", "%n6", "%n7"]
      grid: "{{ (trips[:blocks] + ['%one'] * 3)[:3] }}"
      block: "{{ (trips[blocks:depth] + ['%one'] * 3)[:3] }}"
      ids: "{{ ['%bx', '%by', '%bz'][:blocks] + ['%tx', '%ty', '%tz'][:threads] }}"
    gone: affine.for
    expect: |
      {% for size in range(2, depth + 2) %}
      %lower = arith.constant 0 : index
      %upper = arith.constant {{ size }} : index
      %n{{ size }} = arith.subi %upper, %lower
      arith.constant 1 : index
      {% endfor %}
      {{ "%one = arith.constant 1 : index" if depth < 6 }}
      gpu.launch blocks(%bx, %by, %bz) in (%_ = {{ grid | join(", %_ = ") }}) threads(%tx, %ty, %tz) in (%_ = {{ block | join(", %_ = ") }})
      {% for id in ids %}
      %i{{ loop.index }} = arith.addi %_, {{ id }}
      {% endfor %}
      {% for id in ids %}
      memref.store %i{{ loop.index }}
      {% endfor %}
  bounds:
    doc: The trip count is rounded up.
    let: {loops: [["%low", "%high", 3], [0, 4, 1]]}
    expect: |
      %span = arith.subi %high, %low
      %step = arith.constant 3 : index
      %trips = arith.ceildivsi %span, %step
      gpu.launch blocks(%block, %_, %_) in (%_ = %trips,
      %scaled = arith.muli %step, %block
      %i = arith.addi %low, %scaled
      memref.store %i
  deeper-loops:
    let: {depth: 3}
    expect: |
      not affine.for
      gpu.launch
      affine.for %k = 0 to 4
      memref.store %k
  each-nest:
    after: "{{ nest }}"
    gone: affine.for
    expect: |
      gpu.launch blocks
      gpu.launch blocks
  not-outermost:
    doc: A nest under another op is left alone.
    before: scf.if %condition {
    after: "}"
    gone: gpu.launch
    expect: affine.for

execution:
  iterations:
    vary:
      - loops:
          plain: [[0, 5, 1], [0, 23, 1]]
          uneven-steps: [[3, 23, 6], [1, 24, 5]]
          exact-steps: [[3, 21, 6], [1, 21, 5]]
          negative-lower: [[-5, 9, 3], [-2, 3, 1]]
          step-past-end: [[4, 5, 9], [7, 9, 30]]
          inner-loop: [[1, 9, 3], [0, 5, 1], [2, 10, 4]]
      - {blocks: 0, threads: 2, loops: {uneven-steps: [[3, 23, 6], [1, 24, 5]]}}
      - {blocks: 2, threads: 0, loops: {uneven-steps: [[3, 23, 6], [1, 24, 5]]}}
      - {blocks: 2, threads: 2, loops: {mixed: [[1, 6, 2], [0, 5, 1], [2, 4, 1], [1, 5, 1]]}}
      - {blocks: 3, threads: 3, loops: {mixed: [[0, 3, 1], [1, 3, 1], [0, 3, 2], [2, 3, 1], [0, 2, 1], [0, 3, 1]]}}
    passes: func.func(convert-affine-for-to-gpu{gpu-block-dims={{ blocks }} gpu-thread-dims={{ threads }}}, lower-affine, canonicalize)
    let: {work: "{{ visit }}"}
    form: "{{ nest }}"
  tightest-bounds:
    doc: A loop runs from the greatest of its lower bounds to the least of its upper bounds.
    proves: each-iteration-once
    passes: func.func(convert-affine-for-to-gpu{gpu-block-dims=0}, canonicalize)
    context: main
    let: {loops: [[6, 41, 3]]}
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    form: |
      affine.for %i0 = max affine_map<() -> (2, 6, -9)>() to min affine_map<() -> (70, 41)>() step 3 {
        {{ visit | indent(2) }}
      }
    reference: passes.loop_nest
  empty:
    doc: A loop with no iterations does nothing, and the loop after it still runs.
    proves: each-iteration-once
    needs: host
    vary: {upper: [5, 2]}
    context: main
    let: {threads: 0, loops: [[0, 3, 1]], work: "{{ visit }}"}
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    form: |
      affine.for %i0 = 5 to {{ upper }} {
        {{ visit | indent(2) }}
      }
      {{ nest }}
    reference: passes.loop_nest
