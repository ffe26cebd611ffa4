format: 1
name: transform.apply_patterns.gpu.gpu_rewrite_patterns
extends: rewrite-patterns
summary: Expands block-wide reductions, global ids and 64-bit shuffles into simpler `gpu` ops.
description: |
  These are the rewrites that `convert-gpu-to-nvvm` and `convert-gpu-to-rocdl` make before they convert. A script
  that uses their conversion patterns applies this set first.

  The reduction is rewritten from the `gpu.func` around it, so the target must hold that function: aim at the
  `gpu.module`. Its expansion takes a subgroup to have 32 lanes.
syntax: transform.apply_patterns.gpu.gpu_rewrite_patterns
see: [gpu.all_reduce, gpu.global_id, gpu.shuffle, transform.apply_conversion_patterns.gpu.gpu_to_nvvm]
changes:
  22: "`gpu.global_id` is expanded into ops of `arith`. Before, they were of `index`."

rules:
  global-id:
    text: A `gpu.global_id` becomes the block's id times its size, plus the thread's id, on the same axis.
  wide-shuffle:
    text: A shuffle of an `i64` or an `f64` becomes two of 32 bits. Other shuffles stay.
  all-reduce:
    text: >-
      If every `gpu.all_reduce` of a function is `uniform`, each becomes shuffles, two barriers and a new workgroup
      buffer. Otherwise they all stay.

lowering:
  global-id:
    proves: global-id
    vary: {axis: [x, y, z]}
    let:
      parameters: "%out: memref<index>"
      kernel: "%id = gpu.global_id {{ axis }}\nmemref.store %id, %out[] : memref<index>"
    gone: gpu.global_id
    expect: |
      %block = gpu.block_id {{ axis }}
      %size = gpu.block_dim {{ axis }}
      %start = {{ "arith.muli" if release >= 22 else "index.mul" }} %block, %size
      %thread = gpu.thread_id {{ axis }}
      %id = {{ "arith.addi" if release >= 22 else "index.add" }} %thread, %start
      memref.store %id
  wide-shuffle:
    proves: wide-shuffle
    vary: {type: [i64, f64]}
    let: &shuffle
      parameters: "%value: {{ type }}, %offset: i32, %width: i32, %out: memref<{{ type }}>, %flag: memref<i1>"
      kernel: |
        %result, %valid = gpu.shuffle down %value, %offset, %width : {{ type }}
        memref.store %result, %out[] : memref<{{ type }}>
        memref.store %valid, %flag[] : memref<i1>
    expect: |
      @kernel(%{{ "float" if type == "f64" else "value" }}: {{ type }}, %offset: i32, %width: i32,
      %half = arith.constant 32 : i64
      {{ "%value = arith.bitcast %float : f64 to i64" if type == "f64" }}
      %low = arith.trunci %value : i64 to i32
      %upper = arith.shrui %value, %half
      %high = arith.trunci %upper : i64 to i32
      %new_low, %low_valid = gpu.shuffle down %low, %offset, %width : i32
      %new_high, %high_valid = gpu.shuffle down %high, %offset, %width : i32
      %wide_low = arith.extui %new_low : i32 to i64
      %wide_high = arith.extui %new_high : i32 to i64
      %raised = arith.shli %wide_high, %half
      %{{ "bits" if type == "f64" else "result" }} = arith.ori %raised, %wide_low
      {{ "%result = arith.bitcast %bits : i64 to f64" if type == "f64" }}
      %valid = arith.andi %low_valid, %high_valid
      memref.store %result
      memref.store %valid
  other-shuffle:
    where: "release >= 20 or type in [\"i32\", \"f32\"]"
    proves: wide-shuffle
    vary: {type: [i32, f32, f16, "vector<2xf32>"]}
    let: *shuffle
    expect: |
      @kernel(%value: {{ type }}, %offset: i32, %width: i32,
      %result, %valid = gpu.shuffle down %value, %offset, %width : {{ type }}
      memref.store %result
  all-reduce:
    proves: all-reduce
    let: &reduce
      uniform: uniform
      parameters: "%value: i32, %out: memref<i32>"
      kernel: |
        %total = gpu.all_reduce maxsi %value {{ uniform }} {} : (i32) -> i32
        memref.store %total, %out[] : memref<i32>
    gone: gpu.all_reduce
    expect: |
      @kernel(%value: i32, %out: memref<i32>) workgroup(%partial : memref<32xi32, #gpu.address_space<workgroup>>)
      %first = arith.constant 0 : index
      {% for constant in [1, 32, 0, 31] %}
      %c{{ constant }} = arith.constant {{ constant }} : i32
      {% endfor %}
      arith.index_cast %_ : index to i32
      %lane = arith.andi %thread, %c31
      arith.cmpi eq, %lane, %c0
      %start = arith.subi %thread, %lane
      %left = arith.subi %_, %start
      arith.cmpi slt, %left, %c32
      %other, %_ = gpu.shuffle xor %value, %c1, %left
      arith.maxsi %value, %other
      arith.divsi %thread, %c32
      memref.store %_, %partial[%_]
      gpu.barrier
      memref.load %partial[%_]
      gpu.shuffle xor
      memref.store %_, %partial[%first]
      gpu.barrier
      %total = memref.load %partial[%first]
      memref.store %total, %out[]
  all-reduce-kept:
    doc: The reduction stays if it is not uniform, or if the target is its own function.
    proves: all-reduce
    vary: [{uniform: ""}, {matched: gpu.func}]
    let: *reduce
    gone: gpu.shuffle
    expect: |
      %total = gpu.all_reduce maxsi
      memref.store %total

execution:
  global-id:
    proves: global-id
    context: transformed-main
    passes: &outlined "{{ outline }}, transform-interpreter"
    let: {grid: [2, 3, 2], block: [5, 2, 3]}
    buffers:
      results: {type: memref<6x6x10x3xi32>}
    form: |
      {% for axis in "xyz" %}
      %{{ axis }} = gpu.global_id {{ axis }}
      {% endfor %}
      {% for axis in "xyz" %}
      %column_{{ axis }} = arith.constant {{ loop.index0 }} : index
      %word_{{ axis }} = arith.index_cast %{{ axis }} : index to i32
      memref.store %word_{{ axis }}, %results[%z, %y, %x, %column_{{ axis }}] : memref<6x6x10x3xi32>
      {% endfor %}
    reference: patterns.numbered
  wide-shuffle:
    proves: wide-shuffle
    vary: {type: [i64, f64]}
    needs: subgroup
    context: transformed-main
    passes: *outlined
    let: {block: ["{{ 2 * subgroup_size }}", 1, 1], offset: 3, row: "memref<{{ block[0] }}x{{ type }}>"}
    buffers:
      values: {type: "{{ row }}", fill: special}
      results: {type: "{{ row }}"}
    form: |
      %value = memref.load %values[%tx] : {{ row }}
      %offset = arith.constant {{ offset }} : i32
      %width = arith.constant {{ subgroup_size }} : i32
      %result, %valid = gpu.shuffle xor %value, %offset, %width : {{ type }}
      memref.store %result, %results[%tx] : {{ row }}
    reference: patterns.exchanged
  all-reduce:
    proves: all-reduce
    vary: {op: [add, minsi], group: [19, 96, 101]}
    routes: nvvm
    context: transformed-main
    passes: *outlined
    let: {block: ["{{ group }}", 1, 1], row: "memref<{{ group }}xi32>"}
    buffers:
      values: {type: "{{ row }}", fill: random}
      results: {type: "{{ row }}"}
    form: |
      %value = memref.load %values[%tx] : {{ row }}
      %total = gpu.all_reduce {{ op }} %value uniform {} : (i32) -> i32
      memref.store %total, %results[%tx] : {{ row }}
    reference: patterns.reduced
