format: 1
name: gpu.spmm
extends: spmm-operands
summary: Adds the product of a sparse and a dense matrix to another dense matrix.
description: |
  It computes `C += op(A) op(B)`, where each `op` is that factor's mode. `C` is read as well as written, so clear it
  first for a plain product. It takes three buffers if `A` comes from `gpu.create_2to4_spmat`, and otherwise one.

  Integers are exact. Floats are summed in an unspecified order, so a sum of `n` terms may be off by about `n`
  roundings of the sum of their magnitudes. Which layouts, modes and types go together is up to the library.
syntax: "%token = gpu.spmm async [%after, ...] %spmatA{MODE}, %dnmatB{MODE}, %dnmatC, %buffer, ... : BUFFER_TYPE, ... into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmatA (`{` $modeA^ `}`)? `,` $dnmatB
  (`{` $modeB^ `}`)? `,` $dnmatC `,` $buffers attr-dict `:` type($buffers) `into` $computeType
see: [gpu.spmm_buffer_size, gpu.spmv, gpu.sddmm, gpu.create_2to4_spmat, gpu.create_dn_tensor, gpu.mat_transpose_mode]

operands:
  buffers:
    is: AnyMemRef
    count: variadic
    type: "{{ scratch }}"
    value: "{{ buffers }}"
    doc: Scratch memory of the sizes that `gpu.spmm_buffer_size` gave, in the same order.
traits: [AttrSizedOperandSegments]

form: "{{ head }} {{ operands }}, {{ buffers }} : {{ [scratch] * count }} into {{ compute }}"
let:
  buffers: "{{ ['%work', '%packed', '%packing'][:count] }}"
  no_buffers: "operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>"

rules:
  buffer-types:
    text: There is one type for each buffer.
    error: number of operands and types do not match
    edits:
      too-few: {given: {count: 3}, replace: ", {{ scratch }} into", with: " into"}
      too-many: {replace: "{{ scratch }} into", with: "{{ scratch }}, {{ scratch }} into"}
  accumulates:
    text: "`op(A) op(B)` is added to `C`, and `A` and `B` stay as they are."
  sizes-agree:
    text: The three shapes must fit a product of matrices, and `C` must not overlap a factor.
    undefined: true

lowering:
  host:
    expect: |
      %work = llvm.call @work()
      %spmatA = llvm.call @mgpuCreateCsr(
      {{ inputs }}
      {{ constants }}
      %scratch = llvm.extractvalue %work[..]
      llvm.call @mgpuSpMM(%mode_a, %mode_b, %spmatA, %dnmatB, %dnmatC, %compute, %scratch, %stream)
      llvm.call @use(%stream)
  structured:
    expect: |
      {% for buffer in buffers %}
      {{ buffer }} = llvm.call @{{ buffer[1:] }}()
      {% endfor %}
      llvm.call @mgpuCusparseLtCreate2To4SpMat(%matrix,
      {{ inputs }}
      {% for buffer in buffers %}
      {{ buffer }}_data = llvm.extractvalue {{ buffer }}[..]
      {% endfor %}
      llvm.call @mgpuCuSparseLtSpMM(%matrix, %dnmatB, %dnmatC, %work_data, %packed_data, %packing_data, %stream)
      llvm.call @use(%stream)

execution:
  product:
    proves: accumulates
    vary:
      - {layout: [csr, csc, coo], mode_a: [NON_TRANSPOSE, TRANSPOSE], mode_b: [NON_TRANSPOSE, TRANSPOSE]}
      - {layout: coo_aos}
      - {layout: bsr, block: [2, 4]}
      - {index: i64, element: f64}
      - {element: f16, accumulator: f32}
      - {element: i8, accumulator: i32}
