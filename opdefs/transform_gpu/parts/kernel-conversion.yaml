# A set that converts a whole kernel to `dialect`. `queries` and `spaces` say what ids and address spaces become.
extends: conversion-patterns
form: "{{ applied }}"

rules:
  kernel:
    text: A kernel becomes an `llvm.func` that is marked as one, and its ops become the target's intrinsics.
  address-spaces:
    text: The type converter learns the target's numbers for `gpu.address_space`.

lowering:
  ids:
    proves: kernel
    vary: [{query: thread_id, axis: x}, {query: block_id, axis: y}, {query: thread_id, axis: z}]
    let:
      parameters: "%out: memref<index>"
      kernel: "%id = gpu.{{ query }} {{ axis }}\ngpu.barrier\nmemref.store %id, %out[] : memref<index>"
    gone: [gpu.func, "gpu.{{ query }}", gpu.barrier, gpu.return]
    expect: |
      llvm.func @kernel(...{{ dialect }}.kernel
      %narrow = {{ queries[query] }}.{{ axis }} : i32
      %wide = llvm.sext %narrow : i32 to i64
      %id = builtin.unrealized_conversion_cast %wide : i64 to index
      {{ barrier }}
      memref.store %id
      llvm.return
  address-spaces:
    proves: address-spaces
    vary: {space: [global, workgroup, private]}
    let: {parameters: "%buffer: memref<f32, #gpu.address_space<{{ space }}>>"}
    expect: "llvm.func @kernel(%_: !llvm.ptr{{ spaces[space] | between('<', '>') }}, %_: !llvm.ptr"

execution:
  exchange:
    doc: The patterns convert the kernel's `gpu` ops, and the route converts the rest.
    proves: kernel
    needs: subgroup
    context: transformed-main
    passes: "{{ outline }}, transform-interpreter"
    let: {block: ["{{ 2 * subgroup_size }}", 1, 1], offset: 5, row: "memref<{{ block[0] }}xf32>"}
    buffers:
      values: {type: "{{ row }}", fill: special}
      results: {type: "{{ row }}"}
    form: |
      %value = memref.load %values[%tx] : {{ row }}
      %offset = arith.constant {{ offset }} : i32
      %width = arith.constant {{ subgroup_size }} : i32
      %result, %valid = gpu.shuffle xor %value, %offset, %width : f32
      memref.store %result, %results[%tx] : {{ row }}
    reference: patterns.exchanged
