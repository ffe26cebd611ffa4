format: 1
name: gpu.shuffle
extends: lane-exchange
summary: Gives each lane the value that another lane of its subgroup holds.
description: |
  Every lane offers `value` and names a source lane through `mode` and `offset`, which may differ from lane to
  lane. The first `width` lanes of the subgroup take part. If the source is one of them, the lane receives its
  value, bit for bit, and `valid` is true. Sources do not wrap around; `gpu.rotate` does that.

  `width` does not cut the subgroup into segments, as CUDA's argument of that name does.

  Use it to pass data between lanes without going through memory, as the steps of a reduction or a scan do.
syntax: "%result, %valid = gpu.shuffle MODE %value, %offset, %width : TYPE"
assembly_format: "$mode $value `,` $offset `,` $width attr-dict `:` type($value)"
see: [gpu.shuffle_mode, gpu.rotate, gpu.subgroup_broadcast, gpu.subgroup_reduce]
changes:
  20: >-
    It takes any integer or float, or a vector of them, and not only `i32`, `i64`, `f32` and `f64`. ROCDL has the mode
    `down`.
  21: A vector must have a fixed length. SPIR-V has the modes `up` and `down`, and ROCDL has `up`.

operands:
  value: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: What this lane offers.}
  offset: {is: I32, type: i32, doc: "Picks the source lane, as `mode` says."}
  width: {is: I32, type: i32, doc: "How many lanes take part, counted from lane 0."}
results:
  shuffleResult: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: The source lane's value.}
  valid: {is: I1, type: i1, doc: Whether this lane and its source both took part.}
attributes:
  mode: {is: GPU_ShuffleModeAttr, value: "#gpu<shuffle_mode {{ mode }}>", doc: How the source lane is found.}
traits: [Pure, "AllTypesMatch<value, shuffleResult>"]

form: "%result, %valid = gpu.shuffle {{ mode }} %value, %offset, %width : {{ type }}"
parameters:
  mode: ShuffleMode
  type: [i32, f32, i1, i8, i16, i64, i128, f16, bf16, f64, "vector<2xi8>", "vector<4xf32>"]
# SPIR-V can shuffle only a whole subgroup, so there the width is a constant.
before: |
  {{ constant_width | between("%width = arith.constant ", " : i32") }}
  {{ load }}
where: release >= 20 or type in ["i32", "i64", "f32", "f64"]
let:
  constant_width: "{{ subgroup_size if route in ['vulkan', 'opencl', 'llvm-spv'] }}"
  kernel_attributes: "{{ 'intel_reqd_sub_group_size = %d : i32' % subgroup_size if route == 'llvm-spv' }}"

rules:
  known-mode:
    text: The mode is `xor`, `up`, `down` or `idx`.
    error: "ShuffleMode to be one of: xor, up, down, idx"
    rejects: {mode: butterfly}
  complete:
    text: The mode, the three operands and the type are all written.
    error: expected
    edits:
      no-mode: {replace: "shuffle xor", with: shuffle, error: "{{ 'enum values' if release >= 24 else 'expected valid keyword' }}"}
      no-width: {replace: ", %width :", with: " :", error: "expected ','"}
      no-type: {replace: "%width : i32", with: "%width", error: "expected ':'"}
  source-lane:
    text: A lane whose source is in `[0, width)` receives that lane's value, bit for bit, and a true `valid`.
  out-of-range:
    text: A lane whose source is outside `[0, width)` gets a false `valid`, and its result is unspecified.
  bystanders:
    text: A lane past the first `width` need not execute the op. If it does, it gets a false `valid`.
  all-lanes-arrive:
    text: Each of the first `width` lanes must execute the op, with the same `width`, from 1 to the subgroup size.
    undefined: true
  offset-range:
    text: "`offset` must not be negative, and for `xor` and `idx` it must be less than the subgroup size."
    undefined: true

lowering:
  nvvm:
    doc: The mask has the low `width` bits set, and the clamp is the last lane that may be read.
    vary: {mode: all, type: [i32, f32]}
    let:
      kind: {xor: bfly, up: up, down: down, idx: idx}
    expect:
      - |
        %ones = llvm.mlir.constant(-1 : i32)
        %lanes = llvm.mlir.constant(32 : i32)
        %absent = llvm.sub %lanes, %width : i32
        %mask = llvm.lshr %ones, %absent : i32
        %pair = nvvm.shfl.sync {{ kind[mode] }} %mask, %value, %offset, %_ {return_value_and_is_valid} : {{ type }}
        %result = llvm.extractvalue %pair[0]
        %valid = llvm.extractvalue %pair[1]
        llvm.store %result, %_ : {{ type }}
        llvm.zext %valid : i1 to i32
      - |
        {% if mode != "up" %}
        %one = llvm.mlir.constant(1 : i32)
        %last = llvm.sub %width, %one : i32
        nvvm.shfl.sync {{ kind[mode] }} %_, %value, %offset, %last
        {% endif %}
    assembly: shfl.sync.{{ kind[mode] }}.b32
  clamp-up:
    doc: Going up, the clamp is the first lane that may be read. That is lane 0 at any width.
    routes: nvvm
    vary: {constant_width: [32, 8]}
    let: {mode: up}
    assembly: "shfl.sync.up.b32 ..., 0, {{ -1 if constant_width == 32 else 2 ** constant_width - 1 }};"
  halves:
    doc: A 64-bit value is shuffled as two halves, and is valid if both are.
    routes: nvvm
    vary: {type: i64}
    expect: |
      %half = llvm.mlir.constant(32 : i64)
      %low = llvm.trunc %value : i64 to i32
      %shifted = llvm.lshr %value, %half
      %high = llvm.trunc %shifted : i64 to i32
      {% for part in ["low", "high"] %}
      %pair = nvvm.shfl.sync bfly %_, %{{ part }}, %offset
      %new_{{ part }} = llvm.extractvalue %pair[0]
      %{{ part }}_valid = llvm.extractvalue %pair[1]
      {% endfor %}
      %bottom = llvm.zext %new_low
      %wide = llvm.zext %new_high
      %top = llvm.shl %wide, %half
      %result = llvm.or %top, %bottom
      %valid = llvm.and %low_valid, %high_valid
      llvm.store %result
      llvm.zext %valid
  unused-valid:
    doc: Where nothing reads `valid`, the instruction does not produce it.
    routes: nvvm
    keep: "memref.store %result, %out[] : memref<i32>"
    values: {out: memref<i32>}
    expect: |
      %result = nvvm.shfl.sync bfly %_, %value, %offset, %_ : i32 -> i32
      llvm.store %result
  rocdl:
    doc: A lane works out its source, falls back on itself, and permutes by byte address.
    vary: {mode: all}
    let:
      constant_width: 64
      step: {xor: xor, up: sub, down: add}
      source: "{{ '%offset' if mode == 'idx' else '%source' }}"
    expect: |
      %width = llvm.mlir.constant(64 : i32)
      %none = llvm.mlir.constant(0 : i32)
      %all = llvm.mlir.constant(-1 : i32)
      %low = rocdl.mbcnt.lo %all, %none ...constant_range<i32, 0,
      %lane = rocdl.mbcnt.hi %all, %low ...constant_range<i32, 0, 64>
      %zero = llvm.mlir.constant(0 : i32)
      %multiples = llvm.sub %zero, %width : i32
      %past = llvm.add %lane, %width : i32
      %end = llvm.and %past, %multiples : i32
      {% if mode != "idx" %}
      %source = llvm.{{ step[mode] }} %lane, %offset : i32
      {% endif %}
      %valid = llvm.icmp "slt" {{ source }}, %end : i32
      %chosen = llvm.select %valid, {{ source }}, %lane
      %two = llvm.mlir.constant(2 : i32)
      %address = llvm.shl %chosen, %two : i32
      %result = rocdl.ds_bpermute %address, %value
      llvm.store %result, %_ : i32
      llvm.zext %valid : i1 to i32
  words:
    doc: AMD permutes 32-bit words, so other types are widened or split.
    routes: rocdl
    vary: {type: [f32, i8, i16, i64]}
    expect: |
      {% if type == "i64" %}
      %half = llvm.mlir.constant(32 : i64)
      %low = llvm.trunc %value : i64 to i32
      %shifted = llvm.lshr %value, %half : i64
      %high = llvm.trunc %shifted : i64 to i32
      %new_low = rocdl.ds_bpermute %_, %low
      %new_high = rocdl.ds_bpermute %_, %high
      %bottom = llvm.zext %new_low : i32 to i64
      %wide = llvm.zext %new_high : i32 to i64
      %top = llvm.shl %wide, %half : i64
      %result = llvm.or %top, %bottom : i64
      {% else %}
      %word = llvm.{{ "bitcast" if type == "f32" else "zext" }} %value : {{ type }} to i32
      %moved = rocdl.ds_bpermute %_, %word
      %result = llvm.{{ "bitcast" if type == "f32" else "trunc" }} %moved : i32 to {{ type }}
      {% endif %}
      llvm.store %result, %_ : {{ type }}
  odd-sizes:
    doc: A value takes as many permutes as it has words, counting a part of one.
    routes: rocdl
    vary: {type: {3-bytes: vector<3xi8>, 5-bytes: vector<5xi8>, 16-bytes: i128}}
    let:
      words: {3-bytes: 1, 5-bytes: 2, 16-bytes: 4}
    expect: |
      {{ "rocdl.ds_bpermute\n" * words[label.type] }}
      not rocdl.ds_bpermute
  word-order:
    doc: Each word goes back where it came from.
    routes: rocdl
    vary: {type: i128}
    expect: |
      %words = llvm.bitcast %value : i128 to vector<4xi32>
      {% for k in range(4) %}
      %at = llvm.mlir.constant({{ k }} : i32)
      %word{{ k }} = llvm.extractelement %words[%at : i32]
      {% endfor %}
      {% for k in range(4) %}
      %moved{{ k }} = rocdl.ds_bpermute %_, %word{{ k }}
      {% endfor %}
      {% for k in range(4) %}
      %at = llvm.mlir.constant({{ k }} : i32)
      llvm.insertelement %moved{{ k }}, %_[%at : i32]
      {% endfor %}
  odd-width:
    doc: At a width that is no power of two, the bound on the source is still the width itself.
    routes: rocdl
    let: {mode: idx, constant_width: 3}
    assemble: false
    expect: |
      %width = llvm.mlir.constant(3 : i32)
      llvm.icmp "slt" %offset, %width
  below-lane-0:
    doc: Going up, the source can be negative, so `valid` needs a lower bound.
    routes: rocdl
    let: {mode: up}
    assemble: false
    expect: |
      %lane = rocdl.mbcnt.hi
      %source = llvm.sub %lane, %offset : i32
      llvm.icmp "sge" %source
  spirv:
    routes: [vulkan, opencl]
    vary: {mode: all}
    let:
      suffix: {xor: Xor, up: Up, down: Down, idx: ""}
    expect: |
      %width = spirv.Constant {{ subgroup_size }} : i32
      %result = spirv.GroupNonUniformShuffle{{ suffix[mode] }} <Subgroup> %value, %offset : {{ type }}, i32
      {% if mode in ["up", "down"] %}
      %lane = spirv.Load "Input" %__builtin__SubgroupLocalInvocationId___addr
      %source = spirv.{{ "ISub" if mode == "up" else "IAdd" }} %lane, %offset
      {% endif %}
      {% if mode == "up" %}
      %zero = spirv.Constant 0 : i32
      %valid = spirv.SGreaterThanEqual %source, %zero
      {% elif mode == "down" %}
      %valid = spirv.ULessThan %source, %width
      {% elif release >= 21 %}
      %valid = spirv.Constant true
      {% endif %}
      spirv.Store ... %result : {{ type }}
      spirv.Select %valid
  llvm-spv:
    doc: The built-in's mangled name carries the mode and the type.
    vary: [{mode: all}, {type: [i8, i16, i64, f16, f32, f64]}]
    let:
      builtin: "sub_group_shuffle{{ '_' ~ mode if mode != 'idx' }}"
      code: {i8: c, i16: s, i32: i, i64: l, f16: Dh, f32: f, f64: d}
    expect: |
      intel_reqd_sub_group_size = {{ subgroup_size }} :
      %result = llvm.call spir_funccc @_Z{{ builtin | length }}{{ builtin }}{{ code[type] }}j(%value, %offset) {{ "{convergent" if release >= 20 }}
      {% if mode in ["xor", "idx"] %}
      %valid = llvm.mlir.constant(true)
      {% endif %}
      memref.store %result
  as-integer:
    doc: OpenCL has no built-in for these types, so they travel as integers.
    routes: llvm-spv
    vary: {type: [i1, bf16]}
    expect: |
      %bits = llvm.{{ "zext %value : i1 to i8" if type == "i1" else "bitcast %value : bf16 to i16" }}
      %moved = llvm.call spir_funccc @_Z21sub_group_shuffle_xor{{ "c" if type == "i1" else "s" }}j(%bits, %offset)
      llvm.{{ "trunc %moved : i8 to i1" if type == "i1" else "bitcast %moved : i16 to bf16" }}
  edge-lanes:
    doc: Going up or down, some lanes have no source, so `valid` is no constant.
    routes: llvm-spv
    vary: {mode: [up, down]}
    expect: not llvm.mlir.constant(true)
  part-of-subgroup:
    routes: [vulkan, opencl, llvm-spv]
    vary: {constant_width: {half: "{{ subgroup_size // 2 }}", variable: ""}}

execution:
  lanes: &lanes
    doc: Two subgroups shuffle values of each type.
    proves: [source-lane, out-of-range]
    vary: [{mode: all, type: [i32, f32]}, {type: [i8, i16, i64, f16, f64]}]
    needs: subgroup
    context: launched-kernel
    let: &launch
      threads: "{{ 2 * subgroup_size }}"
      block: ["{{ threads }}", 1, 1]
      offset: 3
      width: "{{ subgroup_size }}"
      arriving: "{{ width }}"
      row: "memref<{{ threads }}x{{ type }}>"
      words: "memref<{{ threads }}xi32>"
    buffers:
      values: {type: "{{ row }}", fill: special}
      offsets: {type: "{{ words }}", fill: "{{ offset }}"}
      results: {type: "{{ row }}"}
      valid: {type: "{{ words }}", fill: "{{ none if arriving == subgroup_size else 0 }}"}
    form: |
      %thread = gpu.thread_id x
      %lanes = arith.constant {{ subgroup_size }} : index
      %lane = arith.remui %thread, %lanes : index
      %arriving = arith.constant {{ arriving }} : index
      %arrives = arith.cmpi ult, %lane, %arriving : index
      scf.if %arrives {
        %value = memref.load %values[%thread] : {{ row }}
        %offset = memref.load %offsets[%thread] : {{ words }}
        %width = arith.constant {{ width }} : i32
        %result, %ok = gpu.shuffle {{ mode }} %value, %offset, %width : {{ type }}
        %flag = arith.extui %ok : i1 to i32
        memref.store %result, %results[%thread] : {{ row }}
        memref.store %flag, %valid[%thread] : {{ words }}
      }
    reference: lanes.shuffle
  offsets:
    <<: *lanes
    doc: Offsets at their edges, and one for each lane.
    vary:
      - mode: all
        offset:
          zero: 0
          last: "{{ subgroup_size - 1 }}"
          per-lane: lanes.scattered
      - {mode: [up, down], offset: {past: "{{ subgroup_size }}"}}
  widths:
    <<: *lanes
    doc: Only the first `width` lanes execute the op.
    vary:
      - {mode: all, width: {half: "{{ subgroup_size // 2 }}", odd: "{{ subgroup_size - 1 }}"}, offset: 1}
      - {mode: [xor, idx], width: 1, offset: 0}
  bystanders:
    <<: *lanes
    doc: Every lane executes the op, and half of them take part.
    proves: bystanders
    vary: {mode: idx}
    let: {<<: *launch, offset: 1, width: "{{ subgroup_size // 2 }}", arriving: "{{ subgroup_size }}"}
  vectors:
    since: 20
    <<: *lanes
    doc: A vector moves as a whole.
    vary: {mode: down, type: f32}
    let: {<<: *launch, row: "memref<2x{{ threads }}xf32>"}
    form: |
      %thread = gpu.thread_id x
      {% for k in range(2) %}
      %c{{ k }} = arith.constant {{ k }} : index
      %in{{ k }} = memref.load %values[%c{{ k }}, %thread] : {{ row }}
      {% endfor %}
      %value = vector.from_elements %in0, %in1 : vector<2xf32>
      %offset = memref.load %offsets[%thread] : {{ words }}
      %width = arith.constant {{ width }} : i32
      %result, %ok = gpu.shuffle {{ mode }} %value, %offset, %width : vector<2xf32>
      {% for k in range(2) %}
      %out{{ k }} = vector.extract %result[{{ k }}] : f32 from vector<2xf32>
      memref.store %out{{ k }}, %results[%c{{ k }}, %thread] : {{ row }}
      {% endfor %}
      %flag = arith.extui %ok : i1 to i32
      memref.store %flag, %valid[%thread] : {{ words }}
