format: 1
sources:
  - file: mlir/Dialect/GPU/IR/GPUOps.td
    names: ["gpu.*", "!gpu.*"]
    folder: gpu
    enums: ::mlir::gpu
    types:
      GPU_AsyncToken: "!gpu.async.token"
      GPU_MMAMatrix: "!gpu.mma_matrix"
      GPU_SparseDnTensorHandle: "!gpu.sparse.dntensor_handle"
      GPU_SparseSpGEMMOpHandle: "!gpu.sparse.spgemmop_handle"
      GPU_SparseSpMatHandle: "!gpu.sparse.spmat_handle"
  - file: mlir/Dialect/GPU/TransformOps/GPUTransformOps.td
    names: transform.*
    folder: transform_gpu
  - file: mlir/Dialect/GPU/Transforms/Passes.td
    names: "*"
    folder: gpu/passes
  - file: mlir/Conversion/Passes.td
    names: ["convert-gpu-to-*", "*-to-gpu", "gpu-to-*"]
    folder: gpu/passes
