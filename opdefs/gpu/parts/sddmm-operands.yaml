# What gpu.sddmm and gpu.sddmm_buffer_size share.
extends: [sparse-two-modes, sparse-program]
operands:
  dnmatA: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The dense matrix `A`.}
  dnmatB: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The dense matrix `B` that it is multiplied with.}
  spmatC: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The sparse matrix `C` whose stored entries the product is added to.}
let:
  layout: csr
  operands: "%dnmatA{{ a }}, %dnmatB{{ b }}, %spmatC"

execution:
  product:
    let: {product: sddmm}
