format: 1
doc: The body of a kernel. Free values are its arguments, and results are stored to keep them alive.
function: example
routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
let:
  attributions: ""
  kernel_attributes: ""
  declarations: ""
template: |
  {% set outputs %}{% for value, type in kept %}, {{ value }}_out: memref<{{ "i32" if type == "i1" else type }}>{% endfor %}{% endset %}
  gpu.module @kernels {
    {{ declarations | indent(2) }}
    gpu.func @example({{ (arguments | join(", ") ~ outputs).lstrip(", ") }}) {{ attributions }} kernel {{ kernel_attributes | between("attributes {", "}") }} {
      {{ body | indent(4) }}
  {% for value, type in kept %}
  {% if type == "i1" %}
      {{ value }}_word = arith.extui {{ value }} : i1 to i32
      memref.store {{ value }}_word, {{ value }}_out[] : memref<i32>
  {% else %}
      memref.store {{ value }}, {{ value }}_out[] : memref<{{ type }}>
  {% endif %}
  {% endfor %}
      gpu.return
    }
  }
