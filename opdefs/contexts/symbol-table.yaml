format: 1
doc: Where a symbol stands, at the top level or in a GPU module. No function is around, so free values are poison.
let:
  on_device: false
template: |
  {% set symbols %}
  {% for argument in arguments %}
  {{ argument | replace(": ", " = ub.poison : ") }}
  {% endfor %}
  {{ body }}
  {% endset %}
  {% if on_device %}
  gpu.module @kernels {
    {{ symbols | indent(2) }}
  }
  {% else %}
  {{ symbols }}
  {% endif %}
