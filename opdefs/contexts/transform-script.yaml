format: 1
doc: A transform script, after its `payload`. `%target` is a handle to the payload ops that `matched` names.
let:
  payload: ""
  matched: func.func
  opening: ""
  closing: ""
  handle: "!transform.any_op"
template: |
  {{ payload }}
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}{{ arguments | between(", ", " {transform.consumed}") }}) {
      %target = transform.structured.match ops{["{{ matched }}"]} in %root : (!transform.any_op) -> {{ handle }}
      {{ opening }}
      {{ ("  " ~ body) | indent(6) if opening else body | indent(4) }}
      {{ closing | indent(4) }}
      transform.yield
    }
  }
