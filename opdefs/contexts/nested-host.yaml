format: 1
doc: Host code twice over, in a branch in a loop, with one copy inside an async region.
function: example
let:
  declarations: ""
template: |
  module attributes {gpu.container_module} {
    func.func @example({{ arguments + ["%nest_size: index", "%nest_flag: i1"] }}) {
      scf.for %nest_step = %nest_size to %nest_size step %nest_size {
        scf.if %nest_flag {
          {{ body | indent(8) }}
        } else {
          %nest_done = async.execute {
            {{ body | indent(10) }}
            async.yield
          }
        }
      }
      return
    }
    {{ declarations | indent(2) }}
  }
