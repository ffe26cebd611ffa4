format: 1
name: "!gpu.sparse.spmat_handle"
kind: type
group: Sparse operations
extends: opaque-type
summary: Refers to a sparse matrix that has been described to the runtime.
description: |
  The host holds it, and kernels cannot use it. It records the matrix's layout, sizes and element types, and where its
  arrays are. None of that is in the type, so the verifier cannot tell whether the operands of a product fit together.

  `gpu.create_coo`, `gpu.create_coo_aos`, `gpu.create_csr`, `gpu.create_csc`, `gpu.create_bsr` and
  `gpu.create_2to4_spmat` make one, and `gpu.destroy_sp_mat` releases it.
syntax: "!gpu.sparse.spmat_handle"
see: [gpu.spmv, gpu.spmm, gpu.sddmm, gpu.spmat_get_size, "!gpu.sparse.dntensor_handle"]
