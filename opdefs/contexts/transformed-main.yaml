format: 1
doc: The body of @main, or of the launch in it, which `script` transforms through the handle `%target`.
let:
  launched: true
  grid: [1, 1, 1]
  block: [1, 1, 1]
  matched: gpu.launch
template: |
  func.func @main({{ arguments }}) attributes {llvm.emit_c_interface} {
  {% if launched %}
  {% for size in (grid + block) | unique %}
    %c{{ size }} = arith.constant {{ size }} : index
  {% endfor %}
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c{{ grid[0] }}, %gy = %c{{ grid[1] }}, %gz = %c{{ grid[2] }})
               threads(%tx, %ty, %tz) in (%sx = %c{{ block[0] }}, %sy = %c{{ block[1] }}, %sz = %c{{ block[2] }}) {
      {{ body | indent(4) }}
      gpu.terminator
    }
  {% else %}
    {{ body | indent(2) }}
  {% endif %}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
      %target = transform.structured.match ops{["{{ matched }}"]} in %root : (!transform.any_op) -> !transform.any_op
      {{ script | indent(4) }}
      transform.yield
    }
  }
