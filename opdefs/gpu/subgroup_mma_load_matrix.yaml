format: 1
name: gpu.subgroup_mma_load_matrix
extends: [mma, mma-transfer]
summary: Reads a matrix from memory into the lanes of a subgroup.
description: |
  The indices name the matrix's first element, and the memref's layout serves only to find that one. The others are
  found through `leadDimension`. The result's type gives the shape, the part that the matrix will play in
  `gpu.subgroup_mma_compute`, and the sign of 8-bit integers, which are signless in memory.

  The load is exact and converts nothing, so the memref should have the matrix's element type. In a memref of
  vectors the unit of `leadDimension` depends on the target: scalars on NVVM, and vectors in SPIR-V.
syntax: "%matrix = gpu.subgroup_mma_load_matrix %memory[INDICES] {leadDimension = N : index[, transpose]} : MEMREF -> MATRIX"
assembly_format: "$srcMemref`[`$indices`]` attr-dict `:` type($srcMemref) `->` type($res)"
see: ["!gpu.mma_matrix", gpu.subgroup_mma_store_matrix, gpu.subgroup_mma_compute]
changes:
  22: The matrix may hold `f64`.
  24: The layout is written `leadDimension N [transpose]`, with no braces.

operands:
  srcMemref: {is: GPU_MMAMemRef, value: "%memory", type: "{{ view.type }}", doc: Global or workgroup memory.}
  indices: {is: Index, count: variadic, value: "{{ view.indices }}", type: index, doc: Where the matrix starts.}
results:
  res: {is: GPU_MMAMatrix, type: "{{ matrix[role] }}", doc: The matrix.}

form: "%res = gpu.subgroup_mma_load_matrix {{ address }} : {{ view.type }} -> {{ matrix[role] }}"
keep: |
  {{ zero }}
  {{ finish }}
parameters:
  role: [C, A, B]
let:
  side: source
  layouts: "{{ '{%s_transpose}' % role.lower() if transpose }}"

lowering:
  nvvm:
    vary:
      - {role: all, transpose: all}
      - role: all
        tile: [16x16x16:si8:i32, 16x16x8:f32:f32, 8x8x4:f64:f64, 32x8x16:f16:f16, 8x32x16:ui8:i32]
    let:
      lead: 128
      # A matrix fixes two of the sizes. The instruction's third is left to the compiler.
      sizes: "{{ 'k = %d' % k if role != 'C' }}..."
    expect: |
      {{ nvvm_pointer }}
      nvvm.wmma.load %pointer, %lead {eltype = #nvvm.mma_type<{{ wmma[element] }}>, frag = #nvvm.mma_frag<{{ role.lower() }}>, {{ sizes }}layout = #nvvm.mma_layout<{{ layout }}>, m = {{ m }} : i32, n = {{ n }} : i32}
    assembly: wmma.load.{{ role.lower() }}.sync.aligned.{{ layout }}.m{{ m }}n{{ n }}...{{ wmma[element] }}
  vulkan:
    vary:
      - {role: all, transpose: all}
      - {role: [A, B], tile: [16x8x32:si8:i32, 16x8x32:ui8:i32]}
    let: {lead: 128}
    expect: |
      {{ spirv_pointer }}
      spirv.KHR.CooperativeMatrixLoad %pointer, %lead, <{{ major }}> : !spirv.ptr<{{ stored }}, StorageBuffer>, i32 -> {{ cooperative }}
  unused:
    doc: A load only reads, so it goes when nothing uses it.
    passes: canonicalize
    keep: ""
    gone: gpu.subgroup_mma_load_matrix

execution:
  window:
    doc: The matrix is a window on a wider buffer.
    proves: placement
    covers: gpu.subgroup_mma_store_matrix
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary:
      - role: all
        transpose: all
        tile: [8x8x8:f16:f32, 8x8x8:si8:i32, 16x8x16:f16:f16, 16x16x16:f16:f32, 32x8x16:f16:f16, 8x32x16:ui8:i32, 16x16x8:f32:f32, 8x8x4:f64:f64]
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], lead: 128}
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], view: [flat, batched]}
    context: launched-kernel
    buffers:
      memory: {type: "{{ view.type }}", fill: "{{ 'special' if role == 'C' else 'mma.positive' }}"}
      a: {type: "{{ memory.A }}", fill: mma.positive}
      b: {type: "{{ memory.B }}", fill: mma.positive}
      c: {type: "{{ memory.C }}", fill: mma.positive}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ corner }}
      %res = gpu.subgroup_mma_load_matrix {{ address }} : {{ view.type }} -> {{ matrix[role] }}
      {{ finish }}
    reference: mma.load
  workgroup:
    doc: A matrix goes into workgroup memory by rows and comes back by columns.
    proves: placement
    covers: gpu.subgroup_mma_store_matrix
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary: {tile: [8x8x8:f16:f32, 16x16x16:f16:f32]}
    context: launched-kernel
    let:
      shared: "memref<{{ m }}x{{ n }}xf32, #gpu.address_space<workgroup>>"
      # An attribution promises no alignment.
      declarations: |
        {% if route == "nvvm" %}
        memref.global "private" @shared : {{ shared }} {alignment = 32 : i64}
        {% endif %}
    buffers:
      c: {type: "{{ memory.C }}", fill: count}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ zero }}
      {% if route == "nvvm" %}
      %shared = memref.get_global @shared : {{ shared }}
      {% else %}
      %shared = memref.alloc() : {{ shared }}
      {% endif %}
      %rows = {{ load.C }}
      gpu.subgroup_mma_store_matrix %rows, %shared[%zero, %zero] {leadDimension = {{ n }} : index} : {{ matrix.C }}, {{ shared }}
      gpu.barrier
      %res = gpu.subgroup_mma_load_matrix %shared[%zero, %zero] {leadDimension = {{ n }} : index, transpose} : {{ shared }} -> {{ matrix.C }}
      {{ finish }}
    reference: mma.transposed
