format: 1
doc: A kernel's body twice over, in both arms of a branch in a loop, inside a gpu.launch.
function: example
template: |
  func.func @example({{ arguments + ["%nest_size: index", "%nest_flag: i1"] }}) {
    gpu.launch blocks(%nest_bx, %nest_by, %nest_bz) in (%nest_gx = %nest_size, %nest_gy = %nest_size, %nest_gz = %nest_size) threads(%nest_tx, %nest_ty, %nest_tz) in (%nest_sx = %nest_size, %nest_sy = %nest_size, %nest_sz = %nest_size) {
      scf.for %nest_step = %nest_bx to %nest_size step %nest_gx {
        scf.if %nest_flag {
          {{ body | indent(8) }}
        } else {
          {{ body | indent(8) }}
        }
      }
      gpu.terminator
    }
    return
  }
