format: 1
doc: The whole body of a gpu.launch, terminator included. Free values are arguments of the function around it.
function: example
template: |
  func.func @example({{ arguments }}) {
    %one = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
      {{ body | indent(4) }}
    }
    return
  }
