format: 1
name: gpu.subgroup_broadcast
kind: op
group: Subgroup and workgroup collectives
since: 22
summary: Gives every active lane the value that one lane of the subgroup holds.
description: |
  The lanes that execute the op together are its active lanes. They all receive the `src` of one of them, bit for
  bit: the lowest, or the one that `lane` names.

  A `gpu.shuffle` in `idx` mode can move the same value. This op also tells the compiler that the result is the
  same in every lane, so use it for a value that should live in a scalar register, such as a base address.
syntax: |
  %result = gpu.subgroup_broadcast %src, first_active_lane : TYPE
  %result = gpu.subgroup_broadcast %src, specific_lane %lane : TYPE
assembly_format: "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)"
see: [gpu.broadcast, gpu.shuffle]
changes:
  24: The conversion to SPIR-V lowers it.

operands:
  src: {is: AnyType, type: "{{ type }}", doc: What this lane offers.}
  lane: {is: I32, count: optional, type: i32, value: "{{ operand }}", doc: "The source, for `specific_lane`."}
results:
  result: {is: AnyType, type: "{{ type }}", doc: The source lane's value.}
attributes:
  broadcast_type: {is: GPU_BroadcastTypeAttr, value: "#gpu<broadcast {{ source }}>", doc: How the source is chosen.}
traits:
  - NoMemoryEffect
  - AllTypesMatch<result, src>
  - InferIntRangeInterface
  - ConditionallySpeculatable
  - Elementwise
  - Scalarizable
  - Vectorizable
  - Tensorizable

context: kernel
form: "%result = gpu.subgroup_broadcast %src, {{ source }} {{ operand }} : {{ type }}"
parameters:
  source: BroadcastType
  type: [i32, i1, i8, i128, index, f16, f64, "vector<2x2xf32>", "vector<4xf32>", f32]
let:
  operand: "{{ '%lane' if source == 'specific_lane' }}"

examples:
  any-type:
    doc: The value need not be a number.
    vary: {type: ["memref<4xf32>", "!llvm.ptr", "complex<f32>"]}
  lane-of-vector:
    doc: The lane is a scalar even where the value is a vector.
    vary: {source: specific_lane, type: "vector<4xf32>"}

rules:
  known-source:
    text: The source is `first_active_lane` or `specific_lane`.
    error: "BroadcastType to be one of: first_active_lane, specific_lane"
    rejects: {source: any_lane}
  lane-needed:
    text: "`specific_lane` takes a lane."
    error: lane must be specified for `specific_lane` broadcast
    rejects: {source: specific_lane, operand: ""}
  lane-not-wanted:
    text: "`first_active_lane` takes no lane."
    error: lane can only be specified for `specific_lane` broadcast
    rejects: {operand: {given: "%lane"}}
  one-value:
    text: Every active lane receives the source lane's value, bit for bit.
  active-source:
    text: The result is poison unless `lane` is the same in all active lanes, and names one of them.
    undefined: true

lowering:
  rocdl:
    vary: {source: all, type: [i32, f16, f64, index]}
    let: &reads
      read: "rocdl.{{ 'readlane' if operand else 'readfirstlane' }}"
    expect: |
      %result = {{ read }} %src{{ operand | between(", ") }} :
      llvm.store %result, %_ : {{ "i64" if type == "index" else type }}
  words:
    doc: A type that the instruction does not take is widened to a word.
    routes: rocdl
    vary: {source: all, type: i8}
    let: *reads
    expect: |
      %word = llvm.zext %src : i8 to i32
      %moved = {{ read }} %word{{ operand | between(", ") }} :
      %result = llvm.trunc %moved : i32 to i8
      llvm.store %result
  word-order:
    doc: Each word goes back where it came from.
    routes: rocdl
    vary: {type: i128}
    expect: |
      %words = llvm.bitcast %src : i128 to vector<4xi32>
      {% for k in range(4) %}
      %at = llvm.mlir.constant({{ k }} : i32)
      %word{{ k }} = llvm.extractelement %words[%at : i32]
      {% endfor %}
      {% for k in range(4) %}
      %moved{{ k }} = rocdl.readfirstlane %word{{ k }}
      {% endfor %}
      {% for k in range(4) %}
      %at = llvm.mlir.constant({{ k }} : i32)
      llvm.insertelement %moved{{ k }}, %_[%at : i32]
      {% endfor %}
  odd-size:
    doc: Five bytes take two words.
    routes: rocdl
    vary: {type: vector<5xi8>}
    expect: |
      rocdl.readfirstlane
      rocdl.readfirstlane
  twice:
    doc: What one broadcast made is the same in every lane already, so a second one folds away.
    passes: canonicalize
    vary: {source: all}
    before: "%src = gpu.subgroup_broadcast %input, first_active_lane : i32"
    values: {input: i32}
    expect: |
      %once = gpu.subgroup_broadcast %input, first_active_lane
      not gpu.subgroup_broadcast
      memref.store %once
  out-of-loop:
    doc: A named lane can be read ahead of a loop. The first active lane may be another one there.
    passes: loop-invariant-code-motion
    vary: {source: all}
    before: "scf.for %step = %from to %to step %by {"
    keep: "memref.store %result, %out[%step] : memref<?xi32>"
    after: "}"
    values: {from: index, to: index, by: index, out: "memref<?xi32>"}
    expect: |
      {{ "scf.for" if not operand }}
      %result = gpu.subgroup_broadcast %src, {{ source }}
      {{ "scf.for" if operand }}
      memref.store %result
  range:
    doc: The result has the range of the operand.
    passes: int-range-optimizations
    vary: {limit: [7, 8]}
    before: |
      %limit = arith.constant {{ limit }} : i32
      %seven = arith.constant 7 : i32
      %src = arith.andi %input, %seven : i32
    keep: |
      %below = arith.cmpi ult, %result, %limit : i32
      memref.store %below, %out[] : memref<i1>
    values: {input: i32, out: memref<i1>}
    expect: |
      %below = {{ "arith.constant true" if limit == 8 else "arith.cmpi ult" }}
      memref.store %below

execution:
  lanes:
    doc: Two subgroups broadcast, with all lanes active and with the lowest ones left out.
    proves: one-value
    vary: {source: all, first: [0, 2], type: [i32, f64]}
    needs: subgroup
    context: launched-kernel
    let:
      threads: "{{ 2 * subgroup_size }}"
      block: ["{{ threads }}", 1, 1]
      lane: "{{ subgroup_size - 1 }}"
      row: "memref<{{ threads }}x{{ type }}>"
    buffers:
      values: {type: "{{ row }}", fill: special}
      results: {type: "{{ row }}"}
    form: |
      %thread = gpu.thread_id x
      %lanes = arith.constant {{ subgroup_size }} : index
      %own = arith.remui %thread, %lanes : index
      %first = arith.constant {{ first }} : index
      %active = arith.cmpi uge, %own, %first : index
      scf.if %active {
        %src = memref.load %values[%thread] : {{ row }}
        %lane = arith.constant {{ lane }} : i32
        %result = gpu.subgroup_broadcast %src, {{ source }} {{ operand }} : {{ type }}
        memref.store %result, %results[%thread] : {{ row }}
      }
    reference: lanes.broadcast
