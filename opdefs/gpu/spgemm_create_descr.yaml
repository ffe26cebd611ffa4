format: 1
name: gpu.spgemm_create_descr
extends: sparse
summary: Makes the state for one product of two sparse matrices.
description: |
  The state carries what each step of the product has found out to the next. `gpu.spgemm_work_estimation_or_compute`
  lists the steps. Make one for each product, and release it with `gpu.spgemm_destroy_descr`.
syntax: "%desc, %token = gpu.spgemm_create_descr async [%after, ...]"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) attr-dict"
see: [gpu.spgemm_work_estimation_or_compute, gpu.spgemm_destroy_descr, "!gpu.sparse.spgemmop_handle"]

results:
  desc: {is: GPU_SparseSpGEMMOpHandle, type: "!gpu.sparse.spgemmop_handle", doc: The new state.}
  asyncToken: {}

form: "{{ head }}"
let:
  gives: [["%desc", "!gpu.sparse.spgemmop_handle"]]

lowering:
  host:
    expect: |
      {{ inputs }}
      %desc = llvm.call @mgpuSpGEMMCreateDescr(%stream)
      llvm.call @use(%desc, %stream)
  not-merged:
    doc: Two states stay two.
    passes: canonicalize, cse
    vary: {order: blocking}
    before: "%other = gpu.spgemm_create_descr"
    expect: |
      gpu.spgemm_create_descr
      gpu.spgemm_create_descr
