format: 1
doc: >-
  The body of a host function that gets each memref from a call and hands its results to another, so that a
  pattern can name them after lowering. Other free values are its arguments.
function: example
let:
  results: []
template: |
  func.func @example({% for argument in arguments if ": memref" not in argument %}{{ argument }}{{ ", " if not loop.last }}{% endfor %}) {
  {% for argument in arguments if ": memref" in argument %}
  {% set value, type = argument.split(": ", 1) %}
    {{ value }} = func.call @{{ value[1:] }}() : () -> {{ type }}
  {% endfor %}
    {{ body | indent(2) }}
    func.call @use({{ results | map("first") | list }}) : ({{ results | map("last") | list }}) -> ()
    return
  }
  {% for argument in arguments if ": memref" in argument %}
  func.func private @{{ argument[1:].replace(": ", "() -> ", 1) }}
  {% endfor %}
  func.func private @use({{ results | map("last") | list }})
