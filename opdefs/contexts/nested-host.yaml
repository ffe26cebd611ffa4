format: 1
doc: Host code twice over, in both arms of a branch in a loop, inside an async region.
function: example
let:
  declarations: ""
template: |
  module attributes {gpu.container_module} {
    func.func @example({{ arguments + ["%nest_size: index", "%nest_flag: i1"] }}) {
      %nest_done = async.execute {
        scf.for %nest_step = %nest_size to %nest_size step %nest_size {
          scf.if %nest_flag {
            {{ body | indent(10) }}
          } else {
            {{ body | indent(10) }}
          }
        }
        async.yield
      }
      return
    }
    {{ declarations | indent(2) }}
  }
