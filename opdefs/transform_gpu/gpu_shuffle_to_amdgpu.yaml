format: 1
name: transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu
extends: rewrite-patterns
since: 21
summary: Turns `xor` shuffles by a constant into AMD's dedicated lane exchanges.
description: |
  A general `gpu.shuffle` on AMD GPUs computes a source lane for each thread. Where all 64 lanes of a wavefront swap
  values by a constant `xor`, one `amdgpu` op does the same without that work. `valid` becomes the constant true.

  Every other shuffle stays as it is.
syntax: 'transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu [chipset = "NAME"]'
assembly_format: (`chipset` `=` $chipset^)? attr-dict
see: [gpu.shuffle, transform.apply_conversion_patterns.gpu.gpu_to_rocdl]
changes:
  22: "`chipset` was added, and with it `amdgpu.permlane_swap`."
  24: "`chipset` is named `arch`, and is written `<arch = \"NAME\">`."
attributes:
  chipset:
    is: StrAttr
    optional: true
    value: "{{ chipset | between('\"', '\"') }}"
    doc: The processor, such as `gfx950`. Without it, only what every processor has is used.

form: "{{ applied }}"
parameters:
  chipset: ["", gfx942, gfx950]
where: release >= 22 or not chipset
let:
  applied: "{{ name }} {{ chipset | between('chipset = \"', '\"') }}"
  mode: xor
  offset: 5
  width: 64
  type: i32
  parameters: "%value: {{ type }}, %dynamic: i32, %out: memref<{{ type }}>, %flag: memref<i1>"
  kernel: |
    {% for operand, given in {"offset": offset, "width": width}.items() %}
    %{{ operand }} = {{ "arith.addi %dynamic, %dynamic" if given == "dynamic" else "arith.constant " ~ given }} : i32
    {% endfor %}
    %result, %valid = gpu.shuffle {{ mode }} %value, %offset, %width : {{ type }}
    memref.store %result, %out[] : memref<{{ type }}>
    memref.store %valid, %flag[] : memref<i1>

rules:
  known-chipset:
    text: "`chipset` is `gfx` and a version."
    since: 22
    error: Invalid chipset name
    rejects: {chipset: sm_90}
  swizzle:
    text: An `xor` shuffle of width 64 by a constant from 0 to 31 becomes `amdgpu.swizzle_bitmode`.
  permlane:
    text: On `gfx950`, one by 16 or 32 becomes `amdgpu.permlane_swap`.
  others-stay:
    text: Any other mode, width or offset keeps its `gpu.shuffle`.

lowering:
  swizzle:
    proves: swizzle
    vary:
      - {offset: [0, 1, 16, 31]}
      - {type: [f32, i64, f16, "vector<4xf32>"]}
      - {chipset: gfx942, offset: 16}
      - {chipset: gfx950, offset: [15, 17]}
    gone: gpu.shuffle
    expect: |
      @kernel(%value:
      %true = arith.constant true
      %result = amdgpu.swizzle_bitmode %value 31 0 {{ offset }} : {{ type }}
      memref.store %result
      memref.store %true
  permlane:
    proves: permlane
    vary: {chipset: gfx950, offset: [16, 32], type: [i32, f64]}
    gone: gpu.shuffle
    expect: |
      @kernel(%value:
      %true = arith.constant true
      %result = amdgpu.permlane_swap %value {{ offset }} : {{ type }}
      memref.store %result
      memref.store %true
  kept:
    proves: others-stay
    vary:
      - {mode: [up, down, idx]}
      - {width: [32, dynamic]}
      - {offset: [-1, 32, dynamic]}
      - {chipset: [gfx942, gfx1030], offset: 32}
      - {chipset: gfx950, offset: 33}
      - {chipset: gfx950, offset: 32, width: 32}
      - {chipset: gfx950, offset: 16, mode: down}
    gone: "= amdgpu."
    expect: |
      @kernel(%value:
      {{ "arith.constant %d : i32" % offset if offset != "dynamic" }}
      %result, %valid = gpu.shuffle {{ mode }} %value,
      memref.store %result
      memref.store %valid

gaps:
  execution: Its cases need an AMD device with wavefronts of 64. The `rocm` backend only assembles them.

execution:
  swizzle:
    proves: swizzle
    vary: {offset: [1, 21], type: [i32, f64]}
    routes: rocdl
    where: subgroup_size == 64
    needs: subgroup
    context: transformed-main
    let: {matched: func.func, block: [128, 1, 1], row: "memref<128x{{ type }}>"}
    buffers:
      values: {type: "{{ row }}", fill: special}
      results: {type: "{{ row }}"}
    form: |
      %value = memref.load %values[%tx] : {{ row }}
      %offset = arith.constant {{ offset }} : i32
      %width = arith.constant 64 : i32
      %result, %valid = gpu.shuffle xor %value, %offset, %width : {{ type }}
      memref.store %result, %results[%tx] : {{ row }}
    reference: patterns.exchanged
