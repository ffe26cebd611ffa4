format: 1
name: gpu-map-parallel-loops
extends: mapped-loops
group: Mapping loops
summary: Chooses a hardware id for each dimension of each `scf.parallel`.
description: |
  Runs on a `func.func`, and gives each `scf.parallel` a `mapping` of `gpu.loop_dim_map` attributes. An outermost loop
  gets blocks, a loop directly inside it gets threads, and deeper loops are sequential. The first three dimensions of a
  loop get an id, and the rest are sequential. A loop that has a mapping keeps it, and the loops inside it are left alone.

  It only labels loops: `convert-parallel-loops-to-gpu` makes the launch. It does not look at sizes, so tile the loops
  first so that the inner one fits in a block.
syntax: "func.func(gpu-map-parallel-loops{mapping-policy=POLICY})"
see: [gpu.loop_dim_map, convert-parallel-loops-to-gpu]
changes:
  22: "`mapping-policy` was added."
options:
  mapping-policy:
    type: string
    default: outermost-first
    doc: "Which of the mapped dimensions gets x: the first, or with `innermost-first` the last. The latter lets neighbouring threads touch neighbouring elements."

passes: 'func.func(gpu-map-parallel-loops{{ options | between("{", "}") }})'
let:
  options: ""
  rank: 1
  inner: ""
  mapping: ""
  identity: "map = (d0) -> (d0), bound = (d0) -> (d0)"
  space: '({% for i in range(rank) %}%NAME{{ i }}{{ ", " if not loop.last }}{% endfor %}) = ({{ ["%low"] * rank }}) to ({{ ["%high"] * rank }}) step ({{ ["%step"] * rank }})'
context: host
values: {low: index, high: index, step: index, condition: i1}
form: |
  scf.parallel {{ space | replace("NAME", "i") }} {
    {{ inner | indent(2) }}
    scf.reduce
  } {{ mapping }}

rules:
  known-policy:
    text: The policy is `outermost-first` or `innermost-first`.
    since: 22
    error: Invalid mapping policy specified
    rejects: {options: {unknown: mapping-policy=widest-first}}

lowering:
  dimensions:
    doc: The inner loop, whose mapping prints first, gets threads in the order in which the outer one gets blocks.
    where: release >= 22 or policy == "outermost-first"
    vary:
      - {policy: outermost-first, rank: [1, 2, 3, 4]}
      - {policy: innermost-first, rank: [1, 2, 3, 4]}
    let:
      options: "{{ 'mapping-policy=' ~ policy if release >= 22 }}"
      inner: |
        scf.parallel {{ space | replace("NAME", "j") }} {
          scf.reduce
        }
      in_order: "{{ ['x', 'y', 'z'][:rank] }}"
      axes: "{{ (in_order if policy == 'outermost-first' else in_order[::-1]) + [''] * (rank - 3) }}"
    expect: |
      {% for unit in ["thread", "block"] %}
      {mapping = [{% for axis in axes %}#gpu.loop_dim_map<processor = {{ unit ~ "_" ~ axis if axis else "sequential" }}, {{ identity }}>{{ ", " if not loop.last }}{% endfor %}]}
      {% endfor %}
  third-level:
    let:
      inner: |
        scf.parallel (%j) = (%low) to (%high) step (%step) {
          scf.parallel (%k) = (%low) to (%high) step (%step) {
            scf.parallel (%l) = (%low) to (%high) step (%step) {
              scf.reduce
            }
            scf.reduce
          }
          scf.reduce
        }
    expect: |
      processor = sequential
      processor = sequential
      processor = thread_x
      processor = block_x
  siblings:
    doc: Each outermost loop starts again with blocks, wherever it is in the function.
    after: |
      scf.if %condition {
        scf.parallel (%j) = (%low) to (%high) step (%step) {
          scf.reduce
        }
      }
    expect: |
      processor = block_x
      scf.if
      processor = block_x
  not-directly-inside:
    doc: A loop under another op of a parallel loop's body gets no mapping.
    let:
      inner: |
        scf.if %condition {
          scf.parallel (%j) = (%low) to (%high) step (%step) {
            scf.reduce
          }
        }
    expect: |
      scf.if
      scf.reduce
      not processor
      scf.reduce
      {mapping = [#gpu.loop_dim_map<processor = block_x
  already-mapped:
    let:
      mapping: "{mapping = [#gpu.loop_dim_map<processor = block_z, {{ identity }}>]}"
      inner: |
        scf.parallel (%j) = (%low) to (%high) step (%step) {
          scf.reduce
        }
    expect: |
      scf.reduce
      not processor
      scf.reduce
      {mapping = [#gpu.loop_dim_map<processor = block_z, {{ identity }}>]}

execution:
  iterations:
    where: release >= 22 or policy == "outermost-first"
    vary:
      policy: [outermost-first, innermost-first]
      nest:
        blocks-only: {outer: 3, loops: [[1, 9, 3], [0, 5, 1], [2, 10, 4]]}
        one-and-two: {outer: 1, loops: [[1, 9, 3], [0, 5, 1], [2, 10, 4]]}
        four-dimensions: {outer: 4, loops: [[1, 6, 2], [0, 5, 1], [2, 4, 1], [1, 5, 1]]}
        three-and-three: {outer: 3, loops: [[0, 3, 1], [1, 3, 1], [0, 3, 2], [2, 3, 1], [0, 2, 1], [0, 3, 1]]}
    passes: func.func(gpu-map-parallel-loops{{ "{mapping-policy=%s}" % policy if release >= 22 }}), convert-parallel-loops-to-gpu, canonicalize
    let:
      loops: "{{ nest.loops }}"
      levels: "{{ [range(nest.outer), range(nest.outer, loops | length)] | select | map('list') | list }}"
    form: |
      {{ constants }}
      {% for level in levels %}
      {% set bounds = loops[level[0]:level[-1] + 1] %}
      scf.parallel (%i{{ level | join(", %i") }}) = (%c{{ bounds | join(", %c", 0) }}) to (%c{{ bounds | join(", %c", 1) }}) step (%c{{ bounds | join(", %c", 2) }}) {
      {% endfor %}
        {{ visit | indent(2) }}
      {{ "}" * (levels | length) }}
