# An op that becomes a call into a library of sparse linear algebra.
group: Sparse operations
extends: async
values: {side: index, array: "memref<?xi32>", numbers: "memref<?xf16>"}
let:
  # The runtime takes types and modes by CUDA's numbers: cudaDataType, cusparseIndexType_t and cusparseOperation_t.
  type_code:
    {f32: 0, f64: 1, f16: 2, i8: 3, complex<f32>: 4, complex<f64>: 5, complex<f16>: 6, complex<i8>: 7,
     i32: 10, complex<i32>: 11, bf16: 14, complex<bf16>: 15, i16: 20, complex<i16>: 21}
  index_code: {i16: 1, i32: 2, i64: 3, index: 3}
  mode_code: {NON_TRANSPOSE: 0, TRANSPOSE: 1, CONJUGATE_TRANSPOSE: 2}
  # For an op whose lowering looks at where its matrix comes from.
  creation:
    csr: "gpu.create_csr async [%start] %side, %side, %side, %array, %array, %numbers : memref<?xi32>, memref<?xi32>, memref<?xf16>"
    csc: "gpu.create_csc async [%start] %side, %side, %side, %array, %array, %numbers : memref<?xi32>, memref<?xi32>, memref<?xf16>"
    coo: "gpu.create_coo async [%start] %side, %side, %side, %array, %array, %numbers : memref<?xi32>, memref<?xi32>, memref<?xf16>"
    coo_aos: "gpu.create_coo_aos async [%start] %side, %side, %side, %array, %numbers : memref<?xi32>, memref<?xf16>"
    bsr: "gpu.create_bsr async [%start] %side, %side, %side, %side, %side, %array, %array, %numbers : memref<?xi32>, memref<?xi32>, memref<?xf16>"
    2to4: "gpu.create_2to4_spmat async [%start] { {{ prune }} } %side, %side, %numbers : memref<?xf16>"
  prune: NONE
