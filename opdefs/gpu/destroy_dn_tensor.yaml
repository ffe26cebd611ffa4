format: 1
name: gpu.destroy_dn_tensor
extends: [sparse, sparse-program]
summary: Releases the handle of a dense vector or matrix.
description: |
  It frees what `gpu.create_dn_tensor` made. The memref behind the handle keeps its contents, and is freed separately.
  The op's dependencies must include every product that uses the tensor.
syntax: "%token = gpu.destroy_dn_tensor async [%after, ...] %dnTensor"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dnTensor attr-dict"
see: [gpu.create_dn_tensor, "!gpu.sparse.dntensor_handle"]

operands:
  dnTensor: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The tensor to release.}

before: &made |
  %start = gpu.wait async
  %dnTensor, %made = gpu.create_dn_tensor async [%start] %numbers, {{ ["%side"] * rank }} : {{ ["index"] * rank }} into memref<?xf16>
form: "{{ head }} %dnTensor"
let: {rank: 1}

rules:
  releases:
    text: The handle is released, and the tensor's elements stay as they are.
  live-handle:
    text: The handle must not be used afterwards, nor released again.
    undefined: true

lowering:
  host:
    vary: {rank: [1, 2]}
    before: "{{ maker }}\n%first = gpu.wait async"
    let:
      maker: *made
      kind: "{{ 'Vec' if rank == 1 else 'Mat' }}"
    expect: |
      %dnTensor = llvm.call @mgpuCreateDn{{ kind }}(
      {{ inputs }}
      llvm.call @mgpuDestroyDn{{ kind }}(%dnTensor, %stream)
      llvm.call @use(%stream)
  beside-2to4:
    doc: A matrix that meets a 2:4 matrix is released by the library for those.
    routes: host
    let: {rank: 2, maker: *made}
    before: |
      {{ maker }}
      %A, %described = {{ creation["2to4"] }}
      %done = gpu.spmm async [%made] %A, %dnTensor, %dnTensor, %array, %array, %array : memref<?xi32>, memref<?xi32>, memref<?xi32> into f16
    expect: |
      llvm.call @mgpuCreateCuSparseLtDnMat(%dnTensor,
      llvm.call @mgpuDestroyCuSparseLtDnMat(%dnTensor, %first)
  passed-handle:
    doc: The handle may be a function's argument.
    routes: host
    before: ""

execution:
  product:
    doc: Vectors and matrices are released after a product. The runtime reports one that is left, or is of the wrong kind.
    proves: releases
    vary: {product: [spmv, spmm]}
    let: {layout: coo}
