format: 1
doc: The body of @main, which takes the buffers.
let:
  declarations: ""
template: |
  module attributes {gpu.container_module} {
    func.func @main({{ arguments }}) attributes {llvm.emit_c_interface} {
      {{ body | indent(4) }}
      return
    }
    {{ declarations | indent(2) }}
  }
