format: 1
doc: The whole body of a gpu.func, terminator included. Without results it is a kernel.
function: example
routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
let:
  results: []
template: |
  gpu.module @kernels {
    gpu.func @example({{ arguments }}) {{ results | between("-> (", ")") or "kernel" }} {
      {{ body | indent(4) }}
    }
  }
