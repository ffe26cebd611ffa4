format: 1
name: gpu.spgemm_destroy_descr
extends: sparse
summary: Releases the state of a product of two sparse matrices.
description: |
  It frees what `gpu.spgemm_create_descr` made. Run it after `gpu.spgemm_copy`. The matrices and the buffers of the
  product are released separately.
syntax: "%token = gpu.spgemm_destroy_descr async [%after, ...] %desc"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $desc attr-dict"
see: [gpu.spgemm_create_descr, gpu.spgemm_copy, "!gpu.sparse.spgemmop_handle"]

operands:
  desc: {is: GPU_SparseSpGEMMOpHandle, type: "!gpu.sparse.spgemmop_handle", doc: The state to release.}

form: "{{ head }} %desc"

rules:
  live-handle:
    text: The state must not be used afterwards, nor released again.
    undefined: true

lowering:
  host:
    expect: |
      {{ inputs }}
      llvm.call @mgpuSpGEMMDestroyDescr(%desc, %stream)
      llvm.call @use(%stream)
