format: 1
name: gpu.sddmm
extends: sddmm-operands
summary: Multiplies two dense matrices, at only the places that a sparse matrix stores.
description: |
  For each entry `(r, c)` that `C` stores, it adds element `(r, c)` of `op(A) op(B)` to that entry's value. Each `op`
  is that factor's mode. The places of `C` do not change, and its old values are added to, not multiplied by. The name
  is short for "sampled dense-dense matrix multiplication". Use it where only a few elements of a large product are
  wanted, as in sparse attention.

  Floats are summed in an unspecified order, so a sum of `n` terms may be off by about `n` roundings of the sum of their
  magnitudes. Which layouts, modes and types go together is up to the library.
syntax: "%token = gpu.sddmm async [%after, ...] %dnmatA{MODE}, %dnmatB{MODE}, %spmatC, %buffer : BUFFER_TYPE into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dnmatA (`{` $modeA^ `}`)? `,` $dnmatB
  (`{` $modeB^ `}`)? `,` $spmatC `,` $buffer attr-dict `:` type($buffer) `into` $computeType
see: [gpu.sddmm_buffer_size, gpu.spmm, gpu.create_csr, gpu.create_bsr, gpu.mat_transpose_mode]

operands:
  buffer: {is: AnyMemRef, type: "{{ scratch }}", doc: Scratch memory of the size that `gpu.sddmm_buffer_size` gave.}

form: "{{ head }} {{ operands }}, %buffer : {{ scratch }} into {{ compute }}"
let:
  memrefs: [buffer]

rules:
  samples:
    text: Each stored value of `C` gains its element of the product. Its indices, `A` and `B` stay as they are.
  sizes-agree:
    text: The three shapes must fit a product of matrices, and the values of `C` must not overlap a factor.
    undefined: true

lowering:
  host:
    expect: |
      {{ inputs }}
      {{ constants_type_first }}
      %scratch = llvm.extractvalue %buffer[..]
      llvm.call @mgpuSDDMM(%mode_a, %mode_b, %dnmatA, %dnmatB, %spmatC, %compute, %scratch, %stream)
      llvm.call @use(%stream)

execution:
  product:
    proves: samples
    vary:
      - {mode_a: [NON_TRANSPOSE, TRANSPOSE], mode_b: [NON_TRANSPOSE, TRANSPOSE]}
      - {layout: bsr, block: 2, depth: 4}
      - {index: i64, element: f64}
      - depth: [1, 37]
      - size: {large: [90, 50, 1200]}
