# A payload with one mapped loop, whose body stores to the element that its induction variables name.
let:
  matched: gpu.launch
  launched: "{{ matched != 'func.func' }}"
  copies: 1
  ids: x
  bounds: 4
  mask: ""
  mapping: >-
    {% for id in ids.split(", ") %}#gpu.{{ unit }}<{{ id }}>{{ ", " if not loop.last }}{% endfor %}{{ mask | between(", #gpu.mask<", ">") }}
  rank: "{{ (bounds | string).split(',') | length }}"
  variables: "{% for n in range(rank) %}%i{{ n }}{{ ', ' if not loop.last }}{% endfor %}"
  cells: "memref<{{ '?x' * rank }}f32>"
  work: "memref.store %value, %cells[{{ variables }}] : {{ cells }}"
  forall: |
    scf.forall ({{ variables }}) in ({{ bounds }}) {
      {{ work | indent(2) }}
    } {{ mapping | between("{mapping = [", "]}") }}
  kernel: "{{ forall }}"
  launch: |
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %m, %sy = %m, %sz = %m) {
      {{ kernel | indent(2) }}
      gpu.terminator
    }
  payload: |
    func.func @payload(%n: index, %m: index, %value: f32, %cells: {{ cells }}) {
    {% for each in range(copies) %}
      {{ (launch if launched else kernel) | indent(2) }}
    {% endfor %}
      return
    }
