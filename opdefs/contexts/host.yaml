format: 1
doc: The body of a host function. Free values are its arguments.
function: example
routes: [host]
let:
  declarations: ""
template: |
  {% set function %}
  func.func @example({{ arguments }}) {
    {{ body | indent(2) }}
    return
  }
  {% endset %}
  {% if declarations %}
  module attributes {gpu.container_module} {
    {{ function | indent(2) }}
    {{ declarations | indent(2) }}
  }
  {% else %}
  {{ function }}
  {% endif %}
