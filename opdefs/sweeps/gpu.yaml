format: 1
subjects: gpu.*
nests:
  kernel: [nested-launch, device-function]
  host: [nested-host]
passes:
  canonicalize: canonicalize, cse
  inline: inline
  int-range-optimizations: int-range-optimizations
  gpu-async-region: func.func(gpu-async-region)
  gpu-decompose-memrefs: gpu-decompose-memrefs
  gpu-eliminate-barriers: func.func(gpu-eliminate-barriers), gpu.module(func.func(gpu-eliminate-barriers))
  gpu-kernel-outlining: gpu-kernel-outlining
  gpu-launch-sink-index-computations: gpu-launch-sink-index-computations
  gpu-map-parallel-loops: func.func(gpu-map-parallel-loops)
  gpu-module-to-binary: nvvm-attach-target, gpu-module-to-binary{format=isa}
  attach-targets: nvvm-attach-target, rocdl-attach-target, spirv-attach-target, xevm-attach-target
  convert-affine-for-to-gpu: func.func(convert-affine-for-to-gpu)
  convert-parallel-loops-to-gpu: convert-parallel-loops-to-gpu
  convert-vector-to-gpu: convert-vector-to-gpu
  convert-gpu-to-nvvm: gpu-kernel-outlining, gpu.module(convert-gpu-to-nvvm)
  convert-gpu-to-rocdl: gpu-kernel-outlining, gpu.module(convert-gpu-to-rocdl{chipset=gfx942})
  convert-gpu-to-llvm-spv: gpu-kernel-outlining, gpu.module(convert-gpu-to-llvm-spv)
  convert-gpu-to-spirv: gpu-kernel-outlining, convert-gpu-to-spirv
  gpu-to-llvm: func.func(llvm-request-c-wrappers), gpu-to-llvm
  gpu-lower-to-nvvm-pipeline: gpu-lower-to-nvvm-pipeline{cubin-format=llvm}
  gpu-lower-to-xevm-pipeline: gpu-lower-to-xevm-pipeline{binary-format=llvm xegpu-op-level=lane}
