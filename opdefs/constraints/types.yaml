format: 1
constraints:
  AnyType: {doc: of any type, accepts: [i32, f32, i64]}
  I1: {doc: an `i1`, says: 1-bit signless integer, rejects: [i32]}
  I32: {doc: an `i32`, says: 32-bit signless integer, rejects: [i64, si32]}
  Index: {doc: an `index`, says: index, rejects: [i64]}
  LaunchIndx:
    doc: an `index`, an `i32` or an `i64`
    says: index or 32-bit signless integer or 64-bit signless integer
    accepts: [index, i32, i64]
    rejects: [i16]
  AnyIntegerOrFloat:
    doc: an integer or a float
    says: Integer or Float
    accepts: [i16, f64]
    rejects: [index, "vector<4xf32>"]
  AnyIntegerOrFloatOr1DVector:
    doc: an integer, a float, or a fixed one-dimensional vector of them
    says: Integer or Float or fixed-length vector of Integer or Float values of ranks 1
    accepts: [i16, f64]
    rejects: [index, "vector<2x2xf32>", "vector<[4]xf32>", "vector<4xindex>"]
  Printable:
    doc: an integer, an `index` or a float
    says: integer or index or floating-point
    rejects: ["vector<4xf32>", "memref<4xi8>"]
  AnyMemRef:
    doc: a ranked memref
    says: memref of any type values
    rejects: ["memref<*xf32>", "tensor<4xf32>"]
  AnyUnrankedMemRef:
    doc: an unranked memref
    says: unranked.memref of any type values
    rejects: ["memref<4xf32>"]
  ByteBuffer:
    doc: a one-dimensional memref of `i8`
    says: 1D memref of 8-bit signless integer values
    rejects: ["memref<?x?xi8, #gpu.address_space<workgroup>>", "memref<?xf32, #gpu.address_space<workgroup>>"]
  GPU_AsyncToken: {doc: a `!gpu.async.token`, says: async token type, rejects: ["!async.token"]}
  GPU_SparseSpMatHandle:
    doc: a `!gpu.sparse.spmat_handle`
    says: sparse matrix handle type
    rejects: ["!gpu.sparse.dntensor_handle"]
  GPU_SparseDnTensorHandle:
    doc: a `!gpu.sparse.dntensor_handle`
    says: dense tensor handle type
    rejects: ["!gpu.sparse.spmat_handle"]
  GPU_SparseSpGEMMOpHandle:
    doc: a `!gpu.sparse.spgemmop_handle`
    says: SpGEMM operation handle type
    rejects: ["!gpu.sparse.spmat_handle"]
  TransformHandleTypeInterface:
    doc: a handle to payload ops
    says: TransformHandleTypeInterface instance
    rejects: ["!transform.any_value"]
  AnyRegion: {doc: any region}
  OneBlockRegion: {doc: exactly one block, says: region with 1 blocks}
