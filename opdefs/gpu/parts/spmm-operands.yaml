# What gpu.spmm and gpu.spmm_buffer_size share. Their lowerings look at the op that made the matrix.
extends: [sparse-two-modes, sparse-program]
operands:
  spmatA: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The sparse matrix `A`.}
  dnmatB: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The dense matrix `B` that it is multiplied with.}
  dnmatC: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The dense matrix `C` that the product is added to.}

before: "{{ maker }}"
parameters:
  count: [1, 3]
let:
  layout: csr
  operands: "%spmatA{{ a }}, %dnmatB{{ b }}, %dnmatC"
  without_buffers: >-
    %token = "{{ name }}"(%first, %spmatA, %dnmatB, %dnmatC) <{computeType = f32, {{ no_buffers }}}>
    : (!gpu.async.token, !gpu.sparse.spmat_handle, !gpu.sparse.dntensor_handle, !gpu.sparse.dntensor_handle) -> !gpu.async.token
  maker: |
    %start = gpu.wait async
    %spmatA, %made = {{ creation[layout] }}

examples:
  no-buffers:
    doc: The verifier takes the op with no buffers, so it must print as something that parses.
    vary: {count: 0}
    form: "{{ without_buffers }}"
    prints: "%dnmatC ... into f32"

lowering:
  no-buffers: {routes: host, vary: {count: 0}, form: "{{ without_buffers }}"}
  host:
    before: "{{ maker }}\n%first = gpu.wait async"
  structured:
    doc: A 2:4 matrix goes to another library, which has three buffers.
    routes: host
    context: host-calls
    before: "{{ maker }}\n%first = gpu.wait async"
    let: {layout: 2to4, count: 3, compute: f16}
  structured-any:
    doc: With a 2:4 matrix, another count of buffers or another type is lowered or left, and must not stop the compiler.
    routes: host
    vary: [{count: 1}, {compute: f32}]
    let: {layout: 2to4, count: 3, compute: f16}
  passed-handle:
    doc: The matrix may be a function's argument.
    routes: host
    before: ""

execution:
  product:
    let: {product: spmm}
