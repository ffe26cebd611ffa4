format: 1
sources:
  - {file: mlir/Dialect/NVGPU/IR/NVGPUOps.td, names: ["nvgpu.*", "!nvgpu.*"], folder: nvgpu, enums: "::mlir::nvgpu"}
  - {file: mlir/Dialect/NVGPU/Transforms/Passes.td, names: "*", folder: nvgpu/passes}
