format: 1
doc: The inside of a GPU module.
routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
template: |
  gpu.module @kernels {
    {{ body | indent(2) }}
  }
