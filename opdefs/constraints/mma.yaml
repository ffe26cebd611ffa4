format: 1
constraints:
  GPU_MMAMatrix: {doc: a `!gpu.mma_matrix`, says: MMAMatrix type, rejects: ["vector<16x16xf32>"]}
  GPU_MMAMemRef:
    doc: a ranked memref of `i8`, `i32`, `f16`, `f32` or `f64`, or of one-dimensional vectors of them
    says: >-
      memref of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float or
      vector of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float
      values of ranks 1 values
    rejects: ["memref<16x16xbf16>", "memref<16x16xsi8>", "memref<16x4xvector<2x2xf32>>", "memref<*xf32>"]
  MMAFactor:
    doc: a `!gpu.mma_matrix` of `si8`, `ui8`, `f16`, `f32` or `f64`
    says: >-
      gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 16-bit float or 32-bit float or
      64-bit float values
    rejects: ['!gpu.mma_matrix<16x16xi32, "AOp">', "vector<16x16xf16>"]
  MMAAccumulator:
    doc: a `!gpu.mma_matrix` of `i32`, `f16`, `f32` or `f64`
    says: gpu.mma_matrix of 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float values
    rejects: ['!gpu.mma_matrix<16x16xsi8, "COp">', '!gpu.mma_matrix<16x16xsi32, "COp">']
  MMAStorable:
    doc: a `!gpu.mma_matrix` of `si8`, `ui8`, `i32`, `f16`, `f32` or `f64`
    says: >-
      gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 32-bit signless integer or 16-bit float or
      32-bit float or 64-bit float values
    rejects: ['!gpu.mma_matrix<16x16xui32, "COp">', "vector<16x16xf32>"]
  MMAScalar:
    doc: an `si8`, a `ui8`, an `i32`, an `f16` or an `f32`
    says: 8-bit signed integer or 8-bit unsigned integer or 32-bit signless integer or 16-bit float or 32-bit float
    rejects: [f64, i8]
