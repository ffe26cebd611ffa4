format: 1
name: gpu.subgroup_mma_extract_thread_local
extends: [mma, mma-element]
since: 21
summary: Reads one of the elements of a matrix that this lane holds.
description: |
  The lanes of a subgroup share out a matrix's elements. The index counts through this lane's share, and is no row
  or column: which element it names is unspecified. In a subgroup of S lanes, the indices below `M * N / S` reach the
  whole of an M by N matrix. The value is read exactly.

  Use it with `gpu.subgroup_mma_insert_thread_local` to apply a function that `gpu.subgroup_mma_elementwise` lacks.
syntax: "%value = gpu.subgroup_mma_extract_thread_local %matrix[INDICES] : MATRIX -> TYPE"
assembly_format: "$matrix`[`$indices`]` attr-dict `:` type($matrix) `->` type($res)"
see: [gpu.subgroup_mma_insert_thread_local, "!gpu.mma_matrix"]

operands:
  matrix: {is: GPU_MMAMatrix, type: "{{ matrix[role] }}", doc: The matrix.}
  indices:
    {is: Index, count: variadic, value: "{{ indices }}", type: index, doc: "A place in the lane's share. SPIR-V takes one constant."}
results:
  res: {is: AnyIntegerOrFloat, type: "{{ element }}", doc: The element.}

form: "%res = gpu.subgroup_mma_extract_thread_local %matrix[{{ indices }}] : {{ matrix[role] }} -> {{ element }}"

rules:
  whole-matrix:
    text: Together, the lanes' shares hold every element.

lowering:
  vulkan:
    vary: {at: [0, 7]}
    expect: |
      %matrix = spirv.KHR.CooperativeMatrixLoad
      %res = spirv.CompositeExtract %matrix[{{ at }} : i32] : {{ cooperative }}
      spirv.Store ..%_, %res : f32

execution:
  census:
    doc: The elements are 1, 2, 3 and so on. Each lane files those that it holds under their own numbers.
    proves: whole-matrix
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary: {tile: [8x8x8:f16:f16, 8x8x8:f16:f32, 8x8x8:si8:i32, 16x16x16:f16:f16, 16x16x16:f16:f32, 16x8x32:si8:i32]}
    context: launched-kernel
    let: {list: "memref<{{ m * n + 1 }}x{{ sum }}>"}
    buffers:
      c: {type: "{{ memory.C }}", fill: count}
      found: {type: "{{ list }}", fill: 0}
    form: |
      {{ zero }}
      %matrix = {{ load.C }}
      {% for at in range(share) %}
      %at{{ at }} = arith.constant {{ at }} : index
      %value{{ at }} = gpu.subgroup_mma_extract_thread_local %matrix[%at{{ at }}] : {{ matrix.C }} -> {{ sum }}
      {% if sum == "i32" %}
      %place{{ at }} = arith.index_cast %value{{ at }} : i32 to index
      {% else %}
      %number{{ at }} = arith.fptosi %value{{ at }} : {{ sum }} to i32
      %place{{ at }} = arith.index_cast %number{{ at }} : i32 to index
      {% endif %}
      memref.store %value{{ at }}, %found[%place{{ at }}] : {{ list }}
      {% endfor %}
    reference: mma.census
