format: 1
doc: A kernel's body in a plain function of a GPU module.
function: example
template: |
  gpu.module @kernels {
    func.func @example({{ arguments }}) {
      {{ body | indent(4) }}
      return
    }
  }
