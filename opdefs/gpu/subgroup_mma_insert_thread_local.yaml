format: 1
name: gpu.subgroup_mma_insert_thread_local
extends: [mma, mma-element]
since: 21
summary: Replaces one of the elements of a matrix that this lane holds.
description: |
  The result is a new matrix, in which each lane has put its own `value`, exactly, at one place of its share. The
  other elements are those of `matrix`. Which row and column the index names is unspecified, but they are the ones
  that `gpu.subgroup_mma_extract_thread_local` reads at that index from a matrix of the same type.

  Use the two together to apply a function that `gpu.subgroup_mma_elementwise` lacks.
syntax: "%result = gpu.subgroup_mma_insert_thread_local %value, %matrix[INDICES] : TYPE, MATRIX -> MATRIX"
assembly_format: "$value`,` $matrix`[`$indices`]` attr-dict `:` type($value)`,` type($matrix) `->` type($res)"
see: [gpu.subgroup_mma_extract_thread_local, "!gpu.mma_matrix"]

operands:
  value: {is: AnyIntegerOrFloat, type: "{{ element }}", doc: This lane's new element.}
  matrix: {is: GPU_MMAMatrix, type: "{{ matrix[role] }}", doc: The matrix to start from.}
  indices:
    {is: Index, count: variadic, value: "{{ indices }}", type: index, doc: "A place in the lane's share. SPIR-V takes one constant."}
results:
  res: {is: GPU_MMAMatrix, type: "{{ result }}", doc: The changed matrix.}

form: >-
  %res = gpu.subgroup_mma_insert_thread_local %value, %matrix[{{ indices }}] :
  {{ element }}, {{ matrix[role] }} -> {{ result }}
keep: "{{ finish }}"
let: {result: "{{ matrix[role] }}"}

rules:
  result-type:
    text: The result has the type of `matrix`.
    error: "'{{ name }}' op"
    rejects: {result: {narrower: '!gpu.mma_matrix<16x16xf16, "COp">'}}
  one-place:
    text: The value lands where an extraction at the same index finds it, and nothing else changes.

lowering:
  vulkan:
    vary: {at: [0, 7]}
    expect: |
      %matrix = spirv.KHR.CooperativeMatrixLoad
      %res = spirv.CompositeInsert %value, %matrix[{{ at }} : i32] : f32 into {{ cooperative }}
      spirv.KHR.CooperativeMatrixStore %_, %res,

execution:
  squares:
    doc: Each lane squares its share, one element at a time.
    proves: one-place
    covers: gpu.subgroup_mma_extract_thread_local
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary: {tile: [8x8x8:f16:f16, 8x8x8:f16:f32, 8x8x8:si8:i32, 16x16x16:f16:f16, 16x16x16:f16:f32, 16x8x32:si8:i32]}
    context: launched-kernel
    buffers:
      c: {type: "{{ memory.C }}", fill: mma.small}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ zero }}
      %matrix0 = {{ load.C }}
      {% for at in range(share) %}
      %at{{ at }} = arith.constant {{ at }} : index
      %old{{ at }} = gpu.subgroup_mma_extract_thread_local %matrix{{ at }}[%at{{ at }}] : {{ matrix.C }} -> {{ sum }}
      %new{{ at }} = arith.mul{{ sum[0] }} %old{{ at }}, %old{{ at }} : {{ sum }}
      %matrix{{ at + 1 }} = gpu.subgroup_mma_insert_thread_local %new{{ at }}, %matrix{{ at }}[%at{{ at }}] : {{ sum }}, {{ matrix.C }} -> {{ matrix.C }}
      {% endfor %}
      gpu.subgroup_mma_store_matrix %matrix{{ share }}, {{ into_d }}
    reference: mma.squares
