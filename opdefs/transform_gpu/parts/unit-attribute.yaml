# An attribute that maps one induction variable to a `unit`, which is `width` threads or blocks wide.
extends: [mapped-loop, recorded-loops]
kind: attribute
group: Mapping loops
assembly_format: "`<` params `>`"
traits: [DeviceMappingAttrInterface]
context: attribute
form: "#gpu.{{ unit }}<{{ id }}>"
parameters:
  id: MappingId
let:
  width: 1
  level: thread
  sizes: ["{{ 4 * width }}", 2, 1]
  transform: "map_nested_forall_to_threads %target block_dims = [{{ sizes }}]"

rules:
  known-id:
    text: The parameter is one of the mapping ids.
    error: expected ...MappingId to be one of
    rejects: {id: [w, linear_dim_10]}
  one-id:
    text: There is exactly one parameter.
    error: expected '>'
    edits:
      two: {replace: <x>, with: "<x, y>"}
      none: {replace: <x>, with: <>, error: expected valid keyword}

lowering:
  three-dimensional:
    doc: Each variable is one coordinate, and units past the bound skip the body.
    where: release >= 20 or width == 1
    proves: three-dimensional
    context: transform-script
    passes: &map transform-interpreter
    form: &script "transform.gpu.{{ transform }} : (!transform.any_op) -> !transform.any_op"
    let: {ids: "y, x", bounds: "2, 3"}
    gone: scf.forall
    expect: |
      %x = gpu.{{ level }}_id x
      %y = gpu.{{ level }}_id y
      {% if width > 1 %}
      %number = affine.apply affine_map<()[s0] -> (s0 floordiv {{ width }})>()[%x]
      {% endif %}
      %limit = arith.constant {{ 3 * width }} : index
      %inside = arith.cmpi ult, %x, %limit
      scf.if %inside {
      memref.store %_, %_[%y, {{ "%number" if width > 1 else "%x" }}]
  linear:
    doc: The unit's number is split into digits, and units past the last iteration skip the body.
    since: 20
    proves: linear
    context: transform-script
    passes: *map
    form: *script
    let:
      ids: linear_dim_1, linear_dim_0
      bounds: 2, 3
      flat: "s0 + s1 * {{ sizes[0] }} + s2 * {{ sizes[0] * sizes[1] }}"
    gone: scf.forall
    expect: |
      %x = gpu.{{ level }}_id x
      %y = gpu.{{ level }}_id y
      %linear = affine.apply affine_map<()[s0, s1, s2] -> ({{ flat }})>()[%x, %y, %_]
      %fast = affine.apply ...{{ "floordiv " ~ width if width > 1 }}... mod 3)>()[%x, %y, %_]
      %slow = affine.apply ...{{ "floordiv " ~ width if width > 1 }}... floordiv 3)>()[%x, %y, %_]
      %limit = arith.constant {{ 6 * width }} : index
      %inside = arith.cmpi ult, %linear, %limit
      scf.if %inside {
      memref.store %_, %_[%slow, %fast]

execution:
  iterations: {proves: [three-dimensional, linear]}
