format: 1
name: gpu-decompose-memrefs
kind: pass
group: Passes
summary: Makes the address arithmetic of loads, stores and subviews in a `gpu.launch` explicit.
description: |
  Inside each `gpu.launch`, a `memref.load`, `memref.store` or `memref.subview` gets its offset computed from the
  memref's offset and strides, and works on a `memref.reinterpret_cast` of the base buffer. The offset and the strides
  are read where the memref is defined, which for a captured memref is on the host.

  Run it before outlining when kernels take bare pointers, as those for SPIR-V do. The dynamic strides then reach the
  kernel as scalar arguments. Memrefs of rank 0 and those whose layout is an affine map are left alone.
syntax: gpu-decompose-memrefs
see: [gpu.launch, gpu-kernel-outlining, convert-gpu-to-spirv]

passes: gpu-decompose-memrefs
let:
  type: memref<?x?xf32>
  work: "memref.store %value, %data[%row, %column] : {{ type }}"
  any: "strided<[?, ?], offset: ?>"
context: host
values: {value: f32, size: index, data: "{{ type }}", row: "", column: ""}
form: |
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %size, %gz = %size) threads(%column, %row, %tz) in (%sx = %size, %sy = %size, %sz = %size) {
    {{ work | indent(2) }}
    gpu.terminator
  }

rules:
  same-elements:
    text: Each access reaches the element that it did before.

lowering:
  same-launch:
    doc: The pass also merges equal constants, which leaves the sizes of the launch as they were.
    context: file
    form: |
      func.func @example(%data: memref<4x4xindex>) {
        %size = arith.constant 1 : index
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %size, %gy = %size, %gz = %size)
                   threads(%tx, %ty, %tz) in (%sx = %size, %sy = %size, %sz = %size) {
          %again = arith.constant 1 : index
          memref.store %again, %data[%tx, %ty] : memref<4x4xindex>
          gpu.terminator
        }
        return
      }
    expect: |
      %one = arith.constant 1 : index
      gpu.launch blocks(...) in (%_ = %one, %_ = %one, %_ = %one) threads
  store:
    doc: What the type leaves dynamic is read before the launch.
    vary:
      layout:
        static: {type: memref<5x7xf32>, offset: "(s0 * 7 + s1)>()[%row, %column]"}
        dynamic: {type: "memref<?x?xf32>", offset: "(s0 * s1 + s2)>()[%row, ...#0, %column]"}
        strided: {type: "memref<5x7xf32, strided<[40, 3], offset: 9>>", offset: "(s0 * 40 + s1 * 3 + 9)>()[%row, %column]"}
        unknown: {type: "memref<5x7xf32, {{ any }}>", offset: "(s0 + s1 * s2 + s3 * s4)>()[%start, %row, ...#0, %column, ...#1]"}
    let: {type: "{{ layout.type }}"}
    expect: |
      %base, %start, ... = memref.extract_strided_metadata
      gpu.launch ... threads(%column, %row, %_)
      %offset = affine.apply ... -> {{ layout.offset }}
      %element = memref.reinterpret_cast %base to offset: [%offset], sizes: [], strides: []
      memref.store %value, %element[]
  load:
    doc: The memory space stays.
    let:
      type: "memref<5x7xf32, #gpu.address_space<global>>"
      work: |
        %old = memref.load %data[%row, %column] : {{ type }}
        gpu.printf "%f", %old : f32
    expect: |
      gpu.launch ... threads(%column, %row, %_)
      %offset = affine.apply ... -> (s0 * 7 + s1)>()[%row, %column]
      %element = memref.reinterpret_cast %_ to offset: [%offset], ... to memref<f32, strided<[], offset: ?>, #gpu.address_space<global>>
      %old = memref.load %element[]
      gpu.printf "%f", %old
  subview:
    doc: The view's strides are its steps times those of its source.
    vary:
      view:
        stepped: {slice: "[%row, %column] [2, 3] [4, 5]", type: "2x3xf32, strided<[280, 5], offset: ?>", shape: "sizes: [2, 3], strides: [280, 5]"}
        one-row: {slice: "[%row, 0] [1, 3] [1, 2]", type: "3xf32, strided<[2], offset: ?>", shape: "sizes: [3], strides: [2]"}
        one-column: {slice: "[0, %column] [3, 1] [2, 1]", type: "3xf32, strided<[140], offset: ?>", shape: "sizes: [3], strides: [140]"}
        constant-offset: {slice: "[%two, 0] [2, 3] [1, 1]", type: "2x3xf32, strided<[70, 1], offset: ?>", shape: "sizes: [2, 3], strides: [70, 1]", offset: 140}
        constant-step: {slice: "[%row, 0] [2, 3] [1, %two]", type: "2x3xf32, strided<[70, ?], offset: ?>", shape: "sizes: [2, 3], strides: [70, 2]"}
    let:
      type: memref<50x70xf32>
      work: |
        %two = arith.constant 2 : index
        %view = memref.subview %data{{ view.slice }} : {{ type }} to memref<{{ view.type }}>
        func.call @use(%view) : (memref<{{ view.type }}>) -> ()
      declarations: func.func private @use(memref<{{ view.type }}>)
    gone: memref.subview
    expect: "memref.reinterpret_cast %_ to offset: [{{ view.offset | default('...') }}], {{ view.shape }}"
  left-alone:
    vary:
      - {type: {affine-layout: "memref<5x7xf32, affine_map<(i, j) -> (j, i)>>"}}
      - {type: {rank-0: memref<f32>}, work: {scalar: "memref.store %value, %data[] : memref<f32>"}}
    gone: memref.reinterpret_cast
    expect: memref.store %value
  outside-launch:
    form: "memref.store %value, %data[%size, %size] : {{ type }}"
    gone: memref.reinterpret_cast
    expect: "memref.store %value, %_[%size, %size]"

execution:
  window:
    doc: The threads copy a strided window, through views that the host or the kernel makes.
    proves: same-elements
    vary:
      - {made: kernel, window: {whole: [[0, 0], [9, 14], [1, 1]]}}
      - made: [host, kernel]
        window:
          offset: [[2, 5], [4, 7], [1, 1]]
          stepped: [[1, 2], [3, 4], [3, 2]]
          last-element: [[8, 13], [1, 1], [1, 1]]
          backwards: [[8, 13], [3, 5], [-2, -3]]
    needs: "{{ 'host' if made == 'host' }}"
    context: main
    let:
      offsets: "{{ window[0] }}"
      sizes: "{{ window[1] }}"
      steps: "{{ window[2] }}"
      view: "memref<{{ sizes | join('x') }}xi32, strided<[{{ 14 * steps[0] }}, {{ steps[1] }}], offset: {{ 14 * offsets[0] + offsets[1] }}>>"
      opaque: "memref<?x?xi32, {{ any }}>"
      views: |
        {% for buffer in ["values", "results"] %}
        %{{ buffer }}_window = memref.subview %{{ buffer }}[{{ offsets }}] [{{ sizes }}] [{{ steps }}] : memref<9x14xi32> to {{ view }}
        %{{ buffer }}_view = memref.cast %{{ buffer }}_window : {{ view }} to {{ opaque }}
        {% endfor %}
    buffers:
      values: {type: memref<9x14xi32>, fill: count}
      results: {type: memref<9x14xi32>, fill: 0}
    form: |
      %c1 = arith.constant 1 : index
      %rows = arith.constant {{ sizes[0] }} : index
      %columns = arith.constant {{ sizes[1] }} : index
      {{ views if made == "host" }}
      gpu.launch blocks(%row, %by, %bz) in (%gx = %rows, %gy = %c1, %gz = %c1) threads(%column, %ty, %tz) in (%sx = %columns, %sy = %c1, %sz = %c1) {
        {{ views | indent(2) if made == "kernel" }}
        %value = memref.load %values_view[%row, %column] : {{ opaque }}
        memref.store %value, %results_view[%row, %column] : {{ opaque }}
        gpu.terminator
      }
    reference: passes.window
  row-and-column:
    doc: Views that drop a dimension, at an offset that depends on the block, transpose a matrix.
    proves: same-elements
    context: main
    let:
      row: "memref<7xi32, strided<[1], offset: ?>>"
      column: "memref<7xi32, strided<[5], offset: ?>>"
    buffers:
      values: {type: memref<5x7xi32>, fill: count}
      results: {type: memref<7x5xi32>}
    form: |
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      %c7 = arith.constant 7 : index
      gpu.launch blocks(%block, %by, %bz) in (%gx = %c5, %gy = %c1, %gz = %c1) threads(%thread, %ty, %tz) in (%sx = %c7, %sy = %c1, %sz = %c1) {
        %row = memref.subview %values[%block, 0] [1, 7] [1, 1] : memref<5x7xi32> to {{ row }}
        %column = memref.subview %results[0, %block] [7, 1] [1, 1] : memref<7x5xi32> to {{ column }}
        %value = memref.load %row[%thread] : {{ row }}
        memref.store %value, %column[%thread] : {{ column }}
        gpu.terminator
      }
    reference: passes.transposed
