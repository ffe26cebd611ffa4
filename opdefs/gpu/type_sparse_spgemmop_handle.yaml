format: 1
name: "!gpu.sparse.spgemmop_handle"
kind: type
group: Sparse operations
extends: opaque-type
summary: Refers to the state of a product of two sparse matrices.
description: |
  That product takes several steps, and the runtime keeps what passes between them behind this handle.
  `gpu.spgemm_create_descr` makes one, and `gpu.spgemm_destroy_descr` releases it.
syntax: "!gpu.sparse.spgemmop_handle"
see: [gpu.spgemm_work_estimation_or_compute, gpu.spgemm_copy]
