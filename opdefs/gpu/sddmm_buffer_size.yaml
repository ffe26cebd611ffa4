format: 1
name: gpu.sddmm_buffer_size
extends: sddmm-operands
summary: Says how much scratch memory a sampled product of two dense matrices needs.
description: |
  The result is a number of bytes, which may be 0. It holds for a `gpu.sddmm` with the same operands, modes and type.
  How large it is depends on the library. The op changes no operand.

  Allocate that many bytes with `gpu.alloc`, and give them to the product.
syntax: "%bufferSz, %token = gpu.sddmm_buffer_size async [%after, ...] %dnmatA{MODE}, %dnmatB{MODE}, %spmatC into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dnmatA (`{` $modeA^ `}`)? `,` $dnmatB
  (`{` $modeB^ `}`)? `,` $spmatC attr-dict `into` $computeType
see: [gpu.sddmm, gpu.mat_transpose_mode]

results:
  bufferSz: {is: Index, type: index, doc: The size in bytes.}
  asyncToken: {}

form: "{{ head }} {{ operands }} into {{ compute }}"
let:
  gives: [["%bufferSz", index]]

rules:
  enough:
    text: The product stays inside a buffer of this size.

lowering:
  host:
    expect: |
      {{ inputs }}
      {{ constants }}
      %bufferSz = llvm.call @mgpuSDDMMBufferSize(%mode_a, %mode_b, %dnmatA, %dnmatB, %spmatC, %compute, %stream)
      llvm.call @use(%bufferSz, %stream)

execution:
  product:
    doc: The product gets a buffer of exactly this size, between guard zones. cuSPARSE uses it for blocks, and not for CSR.
    proves: enough
    let: {layout: bsr, block: 4, depth: 8}
