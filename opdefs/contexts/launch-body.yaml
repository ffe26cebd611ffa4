format: 1
doc: The body of a gpu.launch that @main runs once. It sees the buffers, and ids and sizes as arguments.
let:
  grid: [1, 1, 1]
  block: ["{{ subgroup_size }}", 1, 1]
  cluster: []
  shared_bytes: 0
  attributions: ""
  declarations: ""
  prologue: ""
template: |
  {% macro level(id, size, of) -%}
  (%{{ id }}x, %{{ id }}y, %{{ id }}z) in (%{{ size }}x = %n{{ of[0] }}, %{{ size }}y = %n{{ of[1] }}, %{{ size }}z = %n{{ of[2] }})
  {%- endmacro %}
  {{ declarations }}
  func.func @main({{ arguments }}) attributes {llvm.emit_c_interface} {
  {% for size in (grid + block + cluster) | unique %}
    %n{{ size }} = arith.constant {{ size }} : index
  {% endfor %}
  {% if shared_bytes %}
    %bytes = arith.constant {{ shared_bytes }} : i32
  {% endif %}
    {{ prologue | indent(2) }}
    gpu.launch {{ "clusters" ~ level("c", "cluster_", cluster) if cluster }} blocks{{ level("b", "grid_", grid) }} threads{{ level("t", "block_", block) }} {{ "dynamic_shared_memory_size %bytes" if shared_bytes }} {{ attributions }} {
      {{ body | indent(4) }}
      gpu.terminator
    }
    return
  }
