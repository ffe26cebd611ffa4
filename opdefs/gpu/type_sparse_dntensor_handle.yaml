format: 1
name: "!gpu.sparse.dntensor_handle"
kind: type
group: Sparse operations
extends: opaque-type
summary: Refers to a dense vector or matrix that has been described to the runtime.
description: |
  The sparse products take their dense operands in this form, and not as memrefs. The host holds it, and kernels cannot
  use it. The type does not say whether it is a vector or a matrix, nor what its elements are.

  `gpu.create_dn_tensor` makes one, and `gpu.destroy_dn_tensor` releases it.
syntax: "!gpu.sparse.dntensor_handle"
see: [gpu.spmv, gpu.spmm, gpu.sddmm, "!gpu.sparse.spmat_handle"]
