format: 1
name: gpu.return
kind: op
group: Kernels and launches
summary: Ends a thread's run of a `gpu.func`.
description: |
  It hands its operands, unchanged, to the caller. In a kernel it has none, and ends only the thread that reaches
  it. A function with several blocks may have several, which is how a thread leaves early.
syntax: "gpu.return [%value, ... : TYPE, ...]"
assembly_format: "attr-dict ($operands^ `:` type($operands))?"
see: [gpu.func, gpu.terminator]

operands:
  operands: {is: AnyType, count: variadic, type: "{{ types }}", value: "{{ names }}", doc: The function's results.}
traits: ["HasParent<gpu.func>", Pure, Terminator]

context: gpu-function
form: "gpu.return {{ names }} {{ types | between(': ') }}"
parameters:
  returned:
    none: {}
    one: {"%a": f32}
    vector: {"%a": vector<4xi32>}
    memref: {"%a": memref<4xf32>}
    several: {"%a": f32, "%b": index, "%c": f32}
let:
  names: "{{ returned | list }}"
  types: "{{ returned.values() | list }}"
  results: "{{ types }}"

rules:
  operand-per-result:
    text: There is one operand for each result of the function.
    error: expected {{ results | length }} result operands
    rejects:
      - {returned: none, results: {one: [f32]}}
      - {returned: one, results: {two: [f32, f32]}}
      - {returned: several, results: {two: [f32, index]}}
  result-types:
    text: Each operand has the type of its result.
    error: "unexpected type ...for operand #{{ results | length - 1 }}"
    rejects:
      - {returned: one, results: {wider: [f64]}}
      - {returned: memref, results: {dynamic: ["memref<?xf32>"]}}
      - {returned: several, results: {last: [f32, index, i32]}}
  type-per-operand:
    text: The custom form lists one type for each operand.
    error: "number of operands and types do not match"
    edits:
      short: {given: {returned: several}, replace: "%c : f32, index, f32", with: "%c : f32, index"}
  last-in-block:
    text: Nothing follows it in its block.
    error: must be the last operation in the parent block
    rejects: {after_it: gpu.return}
    let: {after_it: ""}
    after: "{{ after_it }}"
  ends-one-thread:
    text: A thread that returns does nothing more, and the others go on.

lowering:
  llvm:
    routes: [nvvm, rocdl, llvm-spv]
    vary: {returned: [none, one, several]}
    expect: |
      {% if label.returned == "several" %}
      %one = llvm.insertvalue %a, %_[0]
      %two = llvm.insertvalue %b, %one[1]
      %three = llvm.insertvalue %c, %two[2]
      llvm.return %three : !llvm.struct<(f32, {{ "i32" if route == "llvm-spv" else "i64" }}, f32)>
      {% else %}
      llvm.return {{ names }} {{ types | between(": ") }}$
      {% endif %}
  spirv:
    routes: [vulkan, opencl]
    expect: spirv.Return$

execution:
  early:
    doc: Threads with a negative value return before the store.
    proves: ends-one-thread
    routes: [nvvm, rocdl]
    context: launched-kernel
    let: {block: [45, 1, 1]}
    buffers:
      values: {type: memref<45xi32>, fill: special}
      results: {type: memref<45xi32>, fill: count}
    form: |
      %thread = gpu.thread_id x
      %value = memref.load %values[%thread] : memref<45xi32>
      %zero = arith.constant 0 : i32
      %negative = arith.cmpi slt, %value, %zero : i32
      cf.cond_br %negative, ^leave, ^store
      ^leave:
      gpu.return
      ^store:
      memref.store %value, %results[%thread] : memref<45xi32>
    reference: kernels.copy_unless_negative
