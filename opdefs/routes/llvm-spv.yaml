format: 1
title: LLVM-SPV
doc: Intel GPUs, through calls to OpenCL built-ins in the LLVM dialect, which the XeVM target serializes.
let:
  options: ""
lower: >-
  gpu.module(convert-gpu-to-llvm-spv{{ options | between("{", "}") }})
assembler:
  feature: spirv-target
  ir: "gpu.module @m [#xevm.target] {}"
  passes: gpu-module-to-binary{format=llvm}
  absent: without having the target built
