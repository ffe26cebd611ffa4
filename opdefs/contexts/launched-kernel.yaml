format: 1
doc: The body of a kernel that @main launches once, on the buffers.
let:
  grid: [1, 1, 1]
  block: ["{{ subgroup_size }}", 1, 1]
  cluster: []
  shared_bytes: 0
  attributions: ""
  declarations: ""
template: |
  {% macro sizes(of) %}({% for size in of %}%c{{ size }}{{ ", " if not loop.last }}{% endfor %}){% endmacro %}
  module attributes {gpu.container_module} {
    gpu.module @kernels {
      {{ declarations | indent(4) }}
      gpu.func @kernel({{ arguments }}) {{ attributions }} kernel attributes {known_block_size = array<i32: {{ block }}>} {
        {{ body | indent(6) }}
        gpu.return
      }
    }
    func.func @main({{ arguments }}) attributes {llvm.emit_c_interface} {
  {% for size in (grid + block + cluster) | unique %}
      %c{{ size }} = arith.constant {{ size }} : index
  {% endfor %}
  {% if shared_bytes %}
      %bytes = arith.constant {{ shared_bytes }} : i32
  {% endif %}
      gpu.launch_func @kernels::@kernel {{ "clusters in " ~ sizes(cluster) if cluster }} blocks in {{ sizes(grid) }} threads in {{ sizes(block) }} {{ "dynamic_shared_memory_size %bytes" if shared_bytes }} {{ arguments | between("args(", ")") }}
      return
    }
  }
