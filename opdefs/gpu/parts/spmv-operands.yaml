# What gpu.spmv and gpu.spmv_buffer_size share.
extends: [sparse-product, sparse-program]
operands:
  spmatA: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The sparse matrix `A`.}
  dnX: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The vector `x` that it is multiplied with.}
  dnY: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The vector `y` that the product is added to.}
let:
  layout: csr
  operands: "%spmatA{{ a }}, %dnX, %dnY"
