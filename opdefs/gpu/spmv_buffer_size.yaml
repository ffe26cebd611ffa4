format: 1
name: gpu.spmv_buffer_size
extends: spmv-operands
summary: Says how much scratch memory a product of a sparse matrix and a vector needs.
description: |
  The result is a number of bytes, which may be 0. It holds for a `gpu.spmv` with the same operands, mode and type.
  How large it is depends on the library. The op changes no operand.

  Allocate that many bytes with `gpu.alloc`, and give them to the product.
syntax: "%bufferSz, %token = gpu.spmv_buffer_size async [%after, ...] %spmatA{MODE}, %dnX, %dnY into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmatA (`{` $modeA^ `}`)? `,` $dnX `,` $dnY
  attr-dict `into` $computeType
see: [gpu.spmv, gpu.mat_transpose_mode]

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
      %bufferSz = llvm.call @mgpuSpMVBufferSize(%mode_a, %spmatA, %dnX, %dnY, %compute, %stream)
      llvm.call @use(%bufferSz, %stream)

execution:
  product:
    doc: The product gets a buffer of exactly this size, between guard zones.
    proves: enough
    vary: {layout: [csr, csc]}
    let: {size: [150, 90, 1500]}
