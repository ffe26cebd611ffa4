# What the two ops that map loops have in common: their handles, and the loops that they refuse.
extends: [mapped-loop, recorded-loops]
kind: op
group: Mapping loops
operands:
  target: {is: TransformHandleTypeInterface, type: "{{ handle }}", doc: The launches to map. The handle is consumed.}
results:
  result: {is: TransformHandleTypeInterface, type: "{{ handle }}", doc: "The launches, with their loops mapped."}
traits: [FunctionalStyleTransformOpTrait, MemoryEffectsOpInterface, TransformEachOpTrait, TransformOpInterface]
context: transform-script
passes: transform-interpreter
values: {target: ""}
form: "{{ mapped }}"

rules:
  has-mapping:
    text: A loop has a `mapping`.
    error: scf.forall op requires a mapping attribute
    rejects: {mapping: ""}
  one-unit:
    text: All the ids of one loop name the same unit. Nest loops to use several.
    error: "{{ 'unknown attribute' if release < 21 and other == 'lane' else 'cannot mix different mapping types, use nesting' }}"
    let: {bounds: "1, 1", mapping: "#gpu.{{ unit }}<linear_dim_0>, #gpu.{{ other }}<linear_dim_1>", other: "{{ unit }}"}
    rejects: {other: [warpgroup, warp, lane]}
  distinct-ids:
    text: No two induction variables have the same id.
    error: duplicate attribute, cannot map different loops
    let: {bounds: "2, 2", ids: "x, y"}
    rejects: {ids: ["y, y", "linear_dim_1, linear_dim_1"]}
  one-mode:
    text: The ids of one loop are all three-dimensional or all linear.
    error: cannot mix linear and non-linear mapping modes
    let: {bounds: "2, 2", ids: "x, y"}
    rejects: {ids: ["z, linear_dim_0", "linear_dim_0, x"]}
  linear-mask:
    text: Only a loop with linear ids has a `#gpu.mask`.
    since: 21
    error: device masking is only available in linear mapping mode
    let: {ids: linear_dim_0, mask: "0xf"}
    rejects: {ids: x}
  normalized:
    text: Each lower bound is 0 and each step is 1.
    error: unsupported non-normalized loops
    edits:
      lower-bound: {replace: "in (4) {", with: "= (1) to (4) step (1) {"}
      step: {replace: "in (4) {", with: "= (0) to (4) step (2) {"}
      dynamic-step: {replace: "in (4) {", with: "= (0) to (4) step (%n) {"}
  static-bounds:
    text: Each upper bound is a literal or a constant.
    error: requires statically sized, normalized forall op
    let: {kernel: "%four = arith.constant 4 : index\n{{ forall }}"}
    rejects: {bounds: {argument: "%n"}}
    accepts: {bounds: {constant: "%four"}}
  bufferized:
    text: A loop has no results, so it works on memrefs and not on tensors.
    error: only bufferized scf.forall can be mapped
    edits:
      tensor:
        replace: "scf.forall (%i0) in (4) {"
        with: |
          %empty = tensor.empty() : tensor<4xf32>
          %full = scf.forall (%i0) in (4) shared_outs(%shared = %empty) -> tensor<4xf32> {
  rank:
    text: A loop has at most three induction variables with three-dimensional ids, or ten with linear ones.
    error: scf.forall with rank > {{ rank - 1 }}
    let:
      # Once a unit's ids are used up, only another kind of attribute can stand for one more variable.
      mapping: "{% for id in ids.split(', ') %}#gpu.{{ unit }}<{{ id }}>{{ ', ' if not loop.last }}{% endfor %}{{ extra | between(', ') }}"
      bounds: "1, 1, 1{{ ', 1' if extra }}"
      ids: x, y, z
      extra: ""
    rejects: {extra: {fourth: "#gpu.memory_space<global>"}}
  enough-units:
    text: >-
      There is a unit for every iteration: along each axis with three-dimensional ids, and in all with linear ones.
    error: Trying to map to fewer GPU threads than loop iterations
  enough-in-mask:
    text: A mask enables a unit of the launch for every iteration.
    since: 21
    error: mask
    let: {ids: linear_dim_0, mask: "0x1d"}
    rejects: {mask: {three-bits: "0x15", no-bits: 0, beyond-the-launch: "0x8000000000000007"}}
  mask-width:
    text: A masked loop is spread over at most 64 units, since the mask has that many bits.
    since: 21
    error: "mask representation too short to capture all physical ids: 64"
    let: {ids: linear_dim_0, mask: "0xf"}
  consumes-target:
    text: "`target` cannot be used afterwards. Go on with the result."
    error: uses a handle invalidated by a previously executed transform op
    after: "%parent = transform.get_parent_op {{ used }} : ({{ handle }}) -> !transform.any_op"
    let: {used: "%result"}
    rejects: {used: {target: "%target"}}
  empty-loop:
    text: A bound may be 0.
    accepts: {ids: [x, linear_dim_0], bounds: 0}
  silenceable:
    text: A target that is no launch, and sizes over the limits, are failures that an enclosing op may suppress.
    before: |
      transform.sequence %root : !transform.any_op failures(suppress) {
      ^bb0(%scope: !transform.any_op):
      %inner = transform.structured.match ops{["{{ matched }}"]} in %scope : (!transform.any_op) -> !transform.any_op
    form: "{{ mapped | replace('%target', '%inner') }}"
    after: "}"
    accepts:
      - {matched: func.func}
      - {too_large: true}
    let: {too_large: false, grid_dims: "4, {{ 65536 if too_large else 1 }}, 1", block_dims: "{{ grid_dims }}"}
  once:
    text: Each iteration runs exactly once, on the unit that the loop's mapping gives it. Other units skip the body.
  keeps-values:
    text: Ids and sizes that the payload reads give those of the new launch. No other value changes.

lowering:
  each-target:
    doc: Every launch that the handle names is mapped, and the result names them all.
    let: {copies: 2}
    after: 'transform.annotate %result "mapped" : !transform.any_op'
    gone: scf.forall
    expect: |
      {% for each in range(copies) %}
      gpu.launch
      %x = gpu.{{ unit }}_id x
      memref.store %_, %_[%x]
      } {mapped}
      {% endfor %}

execution:
  iterations: {proves: once}
  queries:
    doc: Each thread reads an id or a size inside the mapped loop.
    proves: keeps-values
    context: transformed-main
    vary:
      query: [thread_id, block_id, block_dim, grid_dim]
      sizes: {solid: [4, 3, 2], flat: [1, 5, 1]}
    let:
      others: [2, 2, 3]
      table: "memref<{{ grid_dims[::-1] | join('x') }}x{{ block_dims[::-1] | join('x') }}x3xi32>"
    buffers:
      answers: {type: "{{ table }}"}
    form: |
      scf.forall (%k, %j, %i) in ({{ sizes[::-1] }}) {
      {% for axis in "xyz" %}
        %{{ axis }} = gpu.{{ query }} {{ axis }}
        %column_{{ axis }} = arith.constant {{ loop.index0 }} : index
        %word_{{ axis }} = arith.index_cast %{{ axis }} : index to i32
        memref.store %word_{{ axis }}, %answers[{{ slot }}, %column_{{ axis }}] : {{ table }}
      {% endfor %}
      } {mapping = [#gpu.{{ unit }}<z>, #gpu.{{ unit }}<y>, #gpu.{{ unit }}<x>]}
    reference: mapped.queried
