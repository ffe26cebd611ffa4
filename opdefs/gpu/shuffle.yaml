format: 1
name: gpu.shuffle
kind: op
group: Subgroup and workgroup collectives
summary: Gives each lane the value that another lane of its subgroup holds.
description: |
  Every lane offers `value` and names a source lane through `mode` and `offset`. The first `width` lanes of
  the subgroup take part. If the source is one of them, the lane receives its value and `valid` is true.

  Use it to pass data between lanes without going through memory, as the steps of a reduction or a scan do.
syntax: "%result, %valid = gpu.shuffle MODE %value, %offset, %width : TYPE"
assembly_format: "$mode $value `,` $offset `,` $width attr-dict `:` type($value)"
see: [gpu.shuffle_mode]

operands:
  value: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: What this lane offers.}
  offset: {is: I32, type: i32, doc: "Picks the source lane, as `mode` says."}
  width: {is: I32, type: i32, doc: "How many lanes take part, counted from lane 0."}
results:
  shuffleResult: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: The source lane's value.}
  valid: {is: I1, type: i1, doc: Whether the source lane took part.}
attributes:
  mode: {is: GPU_ShuffleModeAttr, value: "#gpu<shuffle_mode {{ mode }}>", doc: How the source lane is found.}
traits: [Pure, "AllTypesMatch<value, shuffleResult>"]

context: kernel
form: "%result, %valid = gpu.shuffle {{ mode }} %value, %offset, %width : {{ type }}"
parameters:
  mode: ShuffleMode
  type: [i32, f32, i8, i64, f16, f64, "vector<4xf32>"]

rules:
  known-mode:
    text: The mode is `xor`, `up`, `down` or `idx`.
    error: "ShuffleMode to be one of: xor, up, down, idx"
    rejects: {mode: butterfly}
  source-lane:
    text: A lane whose source is in `[0, width)` receives that lane's value, bit for bit, and a true `valid`.
  out-of-range:
    text: Any other lane gets a false `valid`, and its result is unspecified.
  all-lanes-arrive:
    text: Each of the first `width` lanes must execute the op, with the same `width`.
    undefined: true

lowering:
  nvvm:
    vary: {mode: all, type: [i32, f32]}
    let:
      kind: {xor: bfly, up: up, down: down, idx: idx}
    expect: |
      %pair = nvvm.shfl.sync {{ kind[mode] }} %mask, %value, %offset, %clamp {return_value_and_is_valid} : {{ type }}
      %result = llvm.extractvalue %pair[0]
      %valid = llvm.extractvalue %pair[1]
      llvm.store %result, %_ : {{ type }}
      llvm.zext %valid : i1 to i32
    assembly: shfl.sync.{{ kind[mode] }}.b32
  spirv:
    routes: [vulkan, opencl]
    vary: {mode: all}
    before: "%width = arith.constant {{ subgroup_size }} : i32"
    let:
      suffix: {xor: Xor, up: Up, down: Down, idx: ""}
    expect: |
      %result = spirv.GroupNonUniformShuffle{{ suffix[mode] }} <Subgroup> %value, %offset : {{ type }}, i32
      spirv.Store ... %result : {{ type }}

execution:
  lanes:
    doc: Two subgroups shuffle by the same offset.
    proves: [source-lane, out-of-range]
    vary: {mode: all, type: [i32, f32]}
    needs: subgroup
    context: launched-kernel
    let:
      threads: "{{ 2 * subgroup_size }}"
      block: ["{{ threads }}", 1, 1]
      offset: 3
    buffers:
      values: {type: "memref<{{ threads }}x{{ type }}>", fill: special}
      results: {type: "memref<{{ threads }}x{{ type }}>"}
      valid: {type: "memref<{{ threads }}xi32>"}
    form: |
      %thread = gpu.thread_id x
      %value = memref.load %values[%thread] : memref<{{ threads }}x{{ type }}>
      %offset = arith.constant {{ offset }} : i32
      %width = arith.constant {{ subgroup_size }} : i32
      %result, %ok = gpu.shuffle {{ mode }} %value, %offset, %width : {{ type }}
      %flag = arith.extui %ok : i1 to i32
      memref.store %result, %results[%thread] : memref<{{ threads }}x{{ type }}>
      memref.store %flag, %valid[%thread] : memref<{{ threads }}xi32>
    reference: lanes.shuffle
