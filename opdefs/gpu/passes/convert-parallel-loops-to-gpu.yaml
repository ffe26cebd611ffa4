format: 1
name: convert-parallel-loops-to-gpu
extends: mapped-loops
group: Conversions
summary: Turns each nest of mapped `scf.parallel` loops into a `gpu.launch`.
description: |
  Each dimension becomes what its `gpu.loop_dim_map` says: a size and an id of the launch, or an `scf.for`. Sizes that
  no loop claims are 1. Where an inner loop's upper bound is computed inside the nest, as tiling does with `affine.min`,
  the launch uses a constant that bounds it, and a condition skips the extra threads. A reduction over threads becomes a
  `gpu.all_reduce`.

  A nest that cannot be converted is left as it is, with no error, so check that no `scf.parallel` remains. Memory is
  not moved: the device must be able to reach every memref that the body uses.
syntax: convert-parallel-loops-to-gpu
see: [gpu.loop_dim_map, gpu-map-parallel-loops, gpu.launch, gpu-kernel-outlining]
changes:
  20: A reduction becomes a `gpu.all_reduce`.
  22: A nest is also converted where the outer loop has an effect before the inner one.

passes: convert-parallel-loops-to-gpu
let:
  processor: block_x
  maps: "map = (d0) -> (d0), bound = (d0) -> (d0)"
  mapping: "{mapping = [#gpu.loop_dim_map<processor = {{ processor }}, {{ maps }}>]}"
  blocks: "{mapping = [#gpu.loop_dim_map<processor = block_x, {{ maps }}>]}"
  threads: "{mapping = [#gpu.loop_dim_map<processor = thread_x, {{ maps }}>]}"
  work: "memref.store %i, %data[%i] : memref<?xindex>"
  inner: |
    scf.parallel (%j) = (%low) to ({{ inner_high }}) step (%step) {
      memref.store %i, %data[%j] : memref<?xindex>
    } {{ inner_mapping }}
  inner_high: "%high"
  inner_mapping: "{{ threads }}"
  initial: 0
  columns: "{{ threads }}"
  row_sums: |
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c37 = arith.constant 37 : index
    %initial = arith.constant {{ initial }} : i32
    scf.parallel (%row) = (%c0) to (%c3) step (%c1) {
      %total = scf.parallel (%column) = (%c0) to (%c37) step (%c1) init (%initial) -> i32 {
        %value = memref.load %values[%row, %column] : memref<3x37xi32>
        scf.reduce(%value : i32) {
        ^bb0(%a: i32, %b: i32):
          %sum = arith.addi %a, %b : i32
          scf.reduce.return %sum : i32
        }
      } {{ columns }}
      memref.store %total, %totals[%row] : memref<3xi32>
    } {{ mapping }}
context: host
values: {low: index, high: index, step: index, data: "memref<?xindex>"}
form: |
  scf.parallel (%i) = (%low) to (%high) step (%step) {
    {{ work | indent(2) }}
  } {{ mapping }}

rules:
  reduction:
    text: A reduction gives the same value as in the loop, which includes its initial value.
  mapping-entries:
    text: "`mapping` has an entry for each dimension."
    error: expected mapping attribute for lowering to GPU
    rejects: {mapping: {too-few: "{mapping = []}"}}

lowering:
  processor:
    doc: The trip count, rounded up, is one size of the launch, and the matching id gives the induction variable.
    vary: {processor: [block_x, block_y, block_z, thread_x, thread_y, thread_z]}
    let:
      ids: [block_x, block_y, block_z, thread_x, thread_y, thread_z]
      sizes: '{% for id in ids %}%_ = {{ "%trips" if id == processor else "%one" }};{% endfor %}'
    gone: scf.parallel
    expect: |
      %one = arith.constant 1 : index
      %trips = affine.apply affine_map<(d0)[s0, s1] -> ((d0 - s0) ceildiv s1)>(%high)[%low, %step]
      gpu.launch blocks(%block_x, %block_y, %block_z) in ({{ sizes.split(";")[:3] }}) threads(%thread_x, %thread_y, %thread_z) in ({{ sizes.split(";")[3:6] }})
      %i = affine.apply affine_map<(d0)[s0, s1] -> (d0 * s0 + s1)>(%{{ processor }})[%step, %low]
      memref.store %i, %_[%i]
  unused-axes:
    doc: A loop over several axes of the grid leaves each other size at 1.
    vary: {axes: [xy, xyz]}
    form: |
      scf.parallel (%{{ axes | join(", %") }}) = ({{ ["%low"] * axes | length }}) to ({{ ["%high"] * axes | length }}) step ({{ ["%step"] * axes | length }}) {
        memref.store %x, %data[%y] : memref<?xindex>
      } {mapping = [{% for axis in axes %}#gpu.loop_dim_map<processor = block_{{ axis }}, {{ maps }}>{{ ", " if not loop.last }}{% endfor %}]}
    expect: |
      %one = arith.constant 1 : index
      gpu.launch blocks(...{{ "%one" if axes == "xy" }}) threads(...) in (%_ = %one, %_ = %one, %_ = %one)
  sequential:
    let: {processor: sequential}
    expect: |
      %one = arith.constant 1 : index
      gpu.launch blocks(...) in (%_ = %one, %_ = %one, %_ = %one) threads(...) in (%_ = %one, %_ = %one, %_ = %one)
      scf.for %i = %low to %high step %step
      memref.store %i, %_[%i]
  maps:
    let: {maps: "map = (d0) -> (d0 + 7), bound = (d0) -> (d0 * 3)"}
    expect: |
      affine_map<(d0)[s0, s1] -> (((d0 - s0) ceildiv s1) * 3)>(%high)[%low, %step]
      affine_map<(d0)[s0, s1] -> (d0 * s0 + s1 + 7)>(%_)[%step, %low]
  tile:
    doc: The block has a whole tile's threads, and those past the end of the last tile do nothing.
    vary:
      limit:
        affine: "%size = affine.min affine_map<(i)[n] -> (32, n - i)>(%i)[%high]"
        arith: "%left = arith.subi %high, %i : index\n%c32 = arith.constant 32 : index\n%size = arith.minsi %left, %c32 : index"
    let: {work: "{{ limit }}\n{{ inner }}", inner_high: "%size"}
    gone: scf.parallel
    expect: |
      %most = arith.constant 32 : index
      %threads = affine.apply ...(%most)[%low, %step]
      gpu.launch ... threads(%thread, %_, %_) in (%_ = %threads,
      %size = {{ "affine.min" if label.limit == "affine" else "arith.minsi" }}
      %j = affine.apply ...(%thread)[%step, %low]
      %inside = arith.cmpi slt, %j, %size
      scf.if %inside
      memref.store %_, %_[%j]
  left-alone:
    doc: These nests cannot be one launch.
    vary:
      - {mapping: {absent: "", other-attribute: "{mapping = [#gpu.block<x>]}"}}
      - {work: {nested: "{{ inner }}"}, inner_mapping: {absent: "", same-processor: "{{ blocks }}"}}
      - {work: {nested: "{{ inner }}"}, inner_high: {triangular: "%i"}}
      - work:
          write-before: "memref.store %i, %data[%i] : memref<?xindex>\n{{ inner }}"
          write-after: "{{ inner }}\nmemref.store %i, %data[%i] : memref<?xindex>"
          two-inner-loops: "{{ inner }}\n{{ inner }}"
    gone: gpu.launch
    expect: scf.parallel (%i) = (%low) to (%high) step (%step)
  reduction:
    doc: The threads reduce together, and the initial value is combined with their result.
    since: 20
    proves: reduction
    let: {initial: 100}
    values: {values: memref<3x37xi32>, totals: memref<3xi32>}
    form: "{{ row_sums }}"
    expect:
      - |
        %value = memref.load
        gpu.all_reduce %value
        %sum = arith.addi
        gpu.yield %sum
      - |
        %initial = arith.constant 100 : i32
        gpu.launch
        %initial
  reduction-elsewhere:
    doc: A block cannot reduce what other blocks, or later iterations of a loop, hold.
    since: 20
    proves: reduction
    vary: {unit: [block_y, sequential]}
    let: {columns: "{mapping = [#gpu.loop_dim_map<processor = {{ unit }}, {{ maps }}>]}"}
    values: {values: memref<3x37xi32>, totals: memref<3xi32>}
    form: "{{ row_sums }}"
    gone: gpu.all_reduce
  result-on-host:
    doc: A launch has no results, so a loop whose reduction the host uses stays.
    form: |
      %sum = scf.parallel (%i) = (%low) to (%high) step (%step) init (%low) -> index {
        scf.reduce(%i : index) {
        ^bb0(%a: index, %b: index):
          %both = arith.addi %a, %b : index
          scf.reduce.return %both : index
        }
      } {{ threads }}
      memref.store %sum, %data[%low] : memref<?xindex>
    gone: gpu.launch
    expect: scf.parallel

execution:
  iterations:
    vary:
      - processor: [block_x, thread_x, sequential]
        loops:
          plain: [[0, 37, 1]]
          uneven-step: [[5, 78, 4]]
          exact-step: [[5, 77, 4]]
          negative-lower: [[-7, 20, 3]]
          step-past-end: [[9, 11, 50]]
      - {processor: [block_y, block_z, thread_y, thread_z], loops: {uneven-step: [[5, 78, 4]]}}
    passes: convert-parallel-loops-to-gpu, canonicalize
    form: |
      {{ constants }}
      scf.parallel (%i0) = (%c{{ loops[0][0] }}) to (%c{{ loops[0][1] }}) step (%c{{ loops[0][2] }}) {
        {{ visit | indent(2) }}
      } {{ mapping }}
  empty:
    doc: A loop with no iterations does nothing, and the loop after it still runs.
    proves: each-iteration-once
    needs: host
    vary: {processor: [block_x, thread_x], upper: [5, 2]}
    context: main
    let: {loops: [[0, 3, 1]]}
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    form: |
      {{ constants }}
      %lower = arith.constant 5 : index
      %upper = arith.constant {{ upper }} : index
      {% for bounds in ["(%lower) to (%upper)", "(%c0) to (%c3)"] %}
      scf.parallel (%i0) = {{ bounds }} step (%c1) {
        {{ visit | indent(2) }}
      } {{ mapping }}
      {% endfor %}
    reference: passes.loop_nest
  tiles:
    doc: Tiles of 16 cover a range that they may not divide.
    proves: each-iteration-once
    vary: {count: [1, 16, 17, 79]}
    passes: convert-parallel-loops-to-gpu, canonicalize
    context: main
    let: {loops: [[0, "{{ count }}", 16]]}
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    form: |
      {{ constants }}
      %step = arith.constant 1 : index
      scf.parallel (%tile) = (%c0) to (%c{{ count }}) step (%c16) {
        %size = affine.min affine_map<(i) -> (16, {{ count }} - i)>(%tile)
        scf.parallel (%within) = (%c0) to (%size) step (%step) {
          %i0 = arith.addi %tile, %within : index
          {{ visit | indent(4) }}
        } {{ threads }}
      } {{ blocks }}
    reference: passes.first_elements
  outer-effect:
    doc: What the outer loop does before or after the inner one happens once, and not once for each thread.
    where: release >= 22 or place == "after"
    proves: each-iteration-once
    vary: {place: [before, after]}
    passes: convert-parallel-loops-to-gpu, canonicalize
    context: main
    let: {loops: [[0, 5, 1]], atomic: true}
    buffers:
      visits: {type: "{{ visited }}", fill: 0}
    form: |
      {{ constants }}
      scf.parallel (%i0) = (%c0) to (%c5) step (%c1) {
        {{ visit | indent(2) if place == "before" }}
        scf.parallel (%j) = (%c0) to (%c5) step (%c1) {
          %scratch = memref.alloca() : memref<index>
          memref.store %j, %scratch[] : memref<index>
        } {{ threads }}
        {{ visit | indent(2) if place == "after" }}
      } {{ blocks }}
    reference: passes.loop_nest
  row-sums:
    doc: The threads along x sum a row.
    proves: reduction
    routes: nvvm
    vary:
      - {initial: [0, 100]}
      - {processor: thread_y}
    context: main
    buffers:
      values: {type: memref<3x37xi32>, fill: random}
      totals: {type: memref<3xi32>}
    form: "{{ row_sums }}"
    reference: passes.row_totals
