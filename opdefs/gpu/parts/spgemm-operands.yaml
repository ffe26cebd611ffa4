# What the steps of a product of two sparse matrices share.
extends: [sparse-two-modes, spgemm-program]
operands:
  desc: {is: GPU_SparseSpGEMMOpHandle, type: "!gpu.sparse.spgemmop_handle", doc: The state of this product.}
  spmatA: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The left factor `A`.}
  spmatB: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The right factor `B`.}
  spmatC: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The result `C`.}
let:
  operands: "%spmatA{{ a }}, %spmatB{{ b }}, %spmatC, %desc"

rules:
  in-order:
    text: The steps must run in order, each with the same state, matrices, modes and type.
    undefined: true
