format: 1
name: gpu.destroy_sp_mat
extends: [sparse, sparse-program]
summary: Releases the handle of a sparse matrix.
description: |
  It frees what one of the ops that make a sparse matrix made, whatever the layout. The arrays behind the handle keep
  their contents, and are freed separately. The op's dependencies must include every product that uses the matrix.
syntax: "%token = gpu.destroy_sp_mat async [%after, ...] %spmat"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmat attr-dict"
see: [gpu.create_csr, gpu.create_2to4_spmat, "!gpu.sparse.spmat_handle"]

operands:
  spmat: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The matrix to release.}

before: &made |
  %start = gpu.wait async
  %spmat, %made = {{ creation[layout] }}
form: "{{ head }} %spmat"
let: {layout: csr}

rules:
  releases:
    text: The handle is released, and the matrix's arrays stay as they are.
  live-handle:
    text: The handle must not be used afterwards, nor released again.
    undefined: true

lowering:
  host:
    vary: {layout: [csr, csc, coo, coo_aos, bsr, 2to4]}
    before: "{{ maker }}\n%first = gpu.wait async"
    let: {maker: *made}
    expect: |
      {{ "llvm.call @mgpuCusparseLtCreate2To4SpMat(%spmat," if layout == "2to4" else "%spmat = llvm.call @mgpuCreate" ~ layout[0] | upper ~ "..(" }}
      {{ inputs }}
      llvm.call @mgpuDestroy{{ "CuSparseLt" if layout == "2to4" }}SpMat(%spmat, %stream)
      llvm.call @use(%stream)
  passed-handle:
    doc: The handle may be a function's argument.
    routes: host
    before: ""

execution:
  product:
    doc: A matrix is released after a product has written to it. The runtime reports one that is left.
    proves: releases
    let: {product: sddmm}
