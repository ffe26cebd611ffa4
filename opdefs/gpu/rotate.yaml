format: 1
name: gpu.rotate
extends: lane-exchange
since: 21
summary: Moves values around a ring of lanes.
description: |
  The first `width` lanes of the subgroup form a ring, in which lane `k` receives the value of lane
  `(k + offset) mod width`, bit for bit. Unlike a `gpu.shuffle` that goes `down`, it leaves no lane of the ring
  without a source. The offset and the width are constants.

  Use it where every lane must see every other lane's value in turn, or for a stencil with periodic edges.
syntax: "%result, %valid = gpu.rotate %value, OFFSET, WIDTH : TYPE"
assembly_format: "$value `,` $offset `,` $width attr-dict `:` type($value)"
see: [gpu.shuffle]
changes:
  22: The offset and the width became attributes. In 21 they are `i32` operands, which no case tests.

operands:
  value: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: What this lane offers.}
results:
  rotateResult: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: The source lane's value.}
  valid: {is: I1, type: i1, doc: Whether this lane is in the ring.}
attributes:
  offset: {is: NonNegativeI32Attr, value: "{{ offset }} : i32", doc: How many lanes ahead the source is.}
  width: {is: PowerOfTwoI32Attr, value: "{{ width }} : i32", doc: "The size of the ring, which starts at lane 0."}
traits: [Pure, "AllTypesMatch<value, rotateResult>"]

form: "%result, %valid = gpu.rotate %value, {{ offset }}, {{ width }} : {{ type }}"
parameters:
  type: [i32, f32, i1, i8, i64, f16, f64, "vector<4xf32>"]
where: release >= 22
let:
  offset: 3
  width: "{{ subgroup_size }}"

rules:
  offset-in-ring:
    text: The offset is less than the width.
    error: offset must be in the range [0, {{ width }})
    rejects: [{width: 8, offset: [8, 2147483647]}, {offset: 1, width: 1}]
    accepts: [{width: 8, offset: [0, 7]}, {width: 1, offset: 0}, {width: 1073741824, offset: 1073741823}]
  constants:
    text: The offset and the width are both written, as numbers.
    error: expected attribute value
    rejects: {offset: {value: "%value"}}
    edits:
      no-width: {given: {width: 8}, replace: "3, 8", with: "3", error: "expected ','"}
  ring:
    text: Lane `k` of the ring receives the value of lane `(k + offset) mod width`, and a true `valid`.
  outside-ring:
    text: A lane past the first `width` gets a false `valid`, and its result is poison.
  all-lanes-arrive:
    text: Each of the first `width` lanes must execute the op, so `width` must not exceed the subgroup size.
    undefined: true

lowering:
  spirv:
    doc: The ring is a cluster. Where it is smaller than the subgroup, `valid` comes from the lane's id.
    routes: [vulkan, opencl]
    vary: {width: {whole: "{{ subgroup_size }}", part: 2}, offset: [0, 1]}
    expect: |
      %offset = spirv.Constant {{ offset }} : i32
      %width = spirv.Constant {{ width }} : i32
      %result = spirv.GroupNonUniformRotateKHR <Subgroup> %value, %offset, cluster_size(%width) : i32
      {% if width == subgroup_size %}
      %valid = spirv.Constant true
      {% else %}
      %lane = spirv.Load "Input" %__builtin__SubgroupLocalInvocationId___addr
      %valid = spirv.ULessThan %lane, %width
      {% endif %}
      spirv.Store ... %result : i32
      spirv.Select %valid

execution:
  lanes:
    doc: Two subgroups rotate values of each type, by offsets and in rings at their edges.
    proves: [ring, outside-ring]
    vary:
      - type: [i32, f32, i8, i16, i64, f16, f64]
      - offset: {zero: 0, one: 1}
      - {width: {half: "{{ subgroup_size // 2 }}"}, offset: {zero: 0, last: "{{ width - 1 }}"}}
      - {width: 1, offset: 0}
    needs: [subgroup, rotate]
    context: launched-kernel
    let:
      threads: "{{ 2 * subgroup_size }}"
      block: ["{{ threads }}", 1, 1]
      row: "memref<{{ threads }}x{{ type }}>"
    buffers:
      values: {type: "{{ row }}", fill: special}
      results: {type: "{{ row }}"}
      valid: {type: "memref<{{ threads }}xi32>"}
    form: |
      %thread = gpu.thread_id x
      %value = memref.load %values[%thread] : {{ row }}
      %result, %ok = gpu.rotate %value, {{ offset }}, {{ width }} : {{ type }}
      %flag = arith.extui %ok : i1 to i32
      memref.store %result, %results[%thread] : {{ row }}
      memref.store %flag, %valid[%thread] : memref<{{ threads }}xi32>
    reference: lanes.rotate
