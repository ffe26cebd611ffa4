format: 1
name: gpu.subgroup_mma_store_matrix
extends: [mma, mma-transfer]
summary: Writes an accumulator matrix from the lanes of a subgroup to memory.
description: |
  The indices name the place of the matrix's first element, and the others are placed through `leadDimension`, as in
  `gpu.subgroup_mma_load_matrix`. The store is exact, converts nothing, and leaves the gaps between rows alone. It is
  how the result of `gpu.subgroup_mma_compute` leaves the subgroup.

  Which lane writes which element is unspecified, so put a `gpu.barrier` before any thread reads one back.
syntax: "gpu.subgroup_mma_store_matrix %matrix, %memory[INDICES] {leadDimension = N : index[, transpose]} : MATRIX, MEMREF"
assembly_format: "$src`,` $dstMemref`[`$indices`]` attr-dict `:` type($src)`,` type($dstMemref)"
see: ["!gpu.mma_matrix", gpu.subgroup_mma_load_matrix]
changes:
  22: The matrix may hold `f64`.
  24: The layout is written `leadDimension N [transpose]`, with no braces.

operands:
  src: {is: MMAStorable, type: "{{ matrix[role] }}", doc: The matrix.}
  dstMemref: {is: GPU_MMAMemRef, value: "%memory", type: "{{ view.type }}", doc: Global or workgroup memory.}
  indices: {is: Index, count: variadic, value: "{{ view.indices }}", type: index, doc: Where the matrix starts.}

before: |
  {% if route %}
  {{ zero }}
  %src = {{ load.C }}
  {% endif %}
form: "gpu.subgroup_mma_store_matrix %src, {{ address }} : {{ matrix[role] }}, {{ view.type }}"
let: {side: destination}

examples:
  bytes:
    doc: An accumulator of bytes can be stored, though no product makes one.
    vary: {sum: [si8, ui8]}

rules:
  accumulator-only:
    text: The matrix is a `COp`.
    error: expected the operand matrix being stored to have 'COp' operand type
    rejects: {role: [A, B]}

lowering:
  nvvm:
    vary:
      - {transpose: all}
      - {tile: [16x16x16:si8:i32, 8x8x4:f64:f64, 32x8x16:f16:f16, 8x32x16:f16:f32]}
    let: {lead: 128}
    expect: |
      %src = nvvm.wmma.load
      {% for r in range(registers.C) %}
      %part{{ r }} = llvm.extractvalue %src[{{ r }}]
      {% endfor %}
      {{ nvvm_pointer }}
      nvvm.wmma.store %pointer, %lead, %part{{ range(registers.C) | join(", %part") }} {eltype = #nvvm.mma_type<{{ wmma[sum] }}>, k = {{ k }} : i32, layout = #nvvm.mma_layout<{{ layout }}>, m = {{ m }} : i32, n = {{ n }} : i32}
    assembly: wmma.store.d.sync.aligned.{{ layout }}.m{{ m }}n{{ n }}k{{ k }}...{{ wmma[sum] }}
  vulkan:
    vary: [{transpose: all}, {tile: [16x8x16:f16:f16, 16x8x32:si8:i32]}]
    let: {lead: 128}
    expect: |
      %src = spirv.KHR.CooperativeMatrixLoad
      {{ spirv_pointer }}
      spirv.KHR.CooperativeMatrixStore %pointer, %src, %lead, <{{ major }}> : !spirv.ptr<{{ sum }}, StorageBuffer>, {{ cooperative }}
  kept:
    doc: A store writes, so it stays though it has no result.
    passes: canonicalize
    expect: "gpu.subgroup_mma_store_matrix %src,"

execution:
  window:
    doc: The matrix lands in a wider buffer, and the rest of that stays as it was.
    proves: placement
    covers: gpu.subgroup_mma_load_matrix
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary:
      - transpose: all
        tile: [8x8x8:f16:f16, 8x8x8:f16:f32, 8x8x8:si8:i32, 16x8x16:f16:f32, 16x16x16:f16:f16, 32x8x16:f16:f32, 8x32x16:si8:i32, 8x8x4:f64:f64]
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], lead: 128}
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], view: [flat, batched]}
    context: launched-kernel
    buffers:
      c: {type: "{{ memory.C }}", fill: special}
      memory: {type: "{{ view.type }}", fill: random}
    form: |
      {{ corner }}
      %src = {{ load.C }}
      gpu.subgroup_mma_store_matrix %src, {{ address }} : {{ matrix.C }}, {{ view.type }}
    reference: mma.store
