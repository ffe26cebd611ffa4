format: 1
name: gpu.spmm_buffer_size
extends: spmm-operands
summary: Says how much scratch memory a product of a sparse and a dense matrix needs.
description: |
  Each result is a number of bytes, which may be 0. They hold for a `gpu.spmm` with the same operands, modes and type.
  How large they are depends on the library.

  A matrix from `gpu.create_2to4_spmat` needs three buffers: working memory, the packed matrix, and room for packing
  it. For such a matrix the op also plans the product and prunes the matrix if its flag says so, and so it must run
  before `gpu.spmm`. Any other matrix needs one buffer, and is not changed.
syntax: "%size, ..., %token = gpu.spmm_buffer_size async [%after, ...] %spmatA{MODE}, %dnmatB{MODE}, %dnmatC : index, ... into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmatA (`{` $modeA^ `}`)? `,` $dnmatB
  (`{` $modeB^ `}`)? `,` $dnmatC attr-dict `:` type($bufferSzs) `into` $computeType
see: [gpu.spmm, gpu.create_2to4_spmat, gpu.mat_transpose_mode]

results:
  bufferSzs: {is: Index, count: variadic, type: "{{ ['index'] * count }}", doc: The size of each buffer in bytes.}
  asyncToken: {}
traits: [AttrSizedResultSegments]

form: "{{ head }} {{ operands }} : {{ ['index'] * count }} into {{ compute }}"
let:
  gives: "{{ [['%work', 'index'], ['%packed', 'index'], ['%packing', 'index']][:count] }}"
  no_buffers: "resultSegmentSizes = array<i32: 0, 1>"

rules:
  enough:
    text: The product stays inside buffers of these sizes.

lowering:
  host:
    expect: |
      %spmatA = llvm.call @mgpuCreateCsr(
      {{ inputs }}
      {{ constants }}
      %work = llvm.call @mgpuSpMMBufferSize(%mode_a, %mode_b, %spmatA, %dnmatB, %dnmatC, %compute, %stream)
      llvm.call @use(%work, %stream)
  structured:
    vary:
      - prune: [NONE, PRUNE_ONLY, PRUNE_AND_CHECK]
      - {mode_a: TRANSPOSE}
      - {mode_b: TRANSPOSE}
      - compute: i32
    expect: |
      llvm.call @mgpuCusparseLtCreate2To4SpMat(%matrix,
      {{ inputs }}
      %mode_a = llvm.mlir.constant({{ mode_code[mode_a] }} : i32)
      %mode_b = llvm.mlir.constant({{ mode_code[mode_b] }} : i32)
      %prune = llvm.mlir.constant({{ ["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"].index(prune) }} : i32)
      %compute = llvm.mlir.constant({{ ["f16", "i32"].index(compute) }} : i32)
      %three = llvm.mlir.constant(3 : index)
      %sizes = llvm.alloca %three x .. {alignment = 16 : i64}
      llvm.call @mgpuCuSparseLtSpMMBufferSize(%sizes, %mode_a, %mode_b, %matrix, %dnmatB, %dnmatC, %compute, %prune, %stream)
      %one = llvm.mlir.constant(1 : index)
      %at_one = llvm.getelementptr %sizes[%one]
      %two = llvm.mlir.constant(2 : index)
      %at_two = llvm.getelementptr %sizes[%two]
      %work = llvm.load %sizes
      %packed = llvm.load %at_one
      %packing = llvm.load %at_two
      llvm.call @use(%work, %packed, %packing, %stream)

execution:
  product:
    doc: The product gets a buffer of exactly this size, between guard zones.
    proves: enough
    vary: {layout: [csr, csc]}
    let: {size: [90, 50, 1200], depth: 9}
