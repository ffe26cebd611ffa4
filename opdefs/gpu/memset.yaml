format: 1
name: gpu.memset
group: Host memory and async
extends: async
summary: Fills a buffer on the device with one value.
description: |
  Every element of `dst` becomes `value`, bit for bit. Unlike C's function of the same name, the op stores whole
  elements and not bytes.

  Use it to clear an accumulator without a kernel or a copy from the host.
syntax: "%token = gpu.memset async [%after, ...] %dst, %value : DST_TYPE, VALUE_TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dst`,` $value `:` type($dst)`,` type($value) attr-dict
see: [gpu.alloc, gpu.memcpy, "!gpu.async.token"]
changes:
  21: A dynamic count of elements is the product of the sizes. Before, it was the first size times its stride.

operands:
  dst: {is: AnyMemRef, type: "{{ type }}", doc: The buffer that is filled.}
  value: {is: AnyType, type: "{{ given }}", doc: What each element becomes.}
traits: ["AllElementTypesMatch<dst, value>"]

form: "{{ head }} %dst, %value : {{ type }}, {{ given }}"
parameters:
  element: [f32, i32, f16, bf16, i16, i1, i8, i64, f64, index, complex<f32>]
  shape:
    static: memref<7xELEMENT>
    scalar: memref<ELEMENT>
    dynamic: "memref<?x?xELEMENT>"
    numbered-space: "memref<7xELEMENT, 1>"
    strided: "memref<7xELEMENT, strided<[2]>>"
let:
  type: "{{ shape.replace('ELEMENT', element) }}"
  given: "{{ element }}"
  memrefs: [dst]

rules:
  same-element:
    text: The value has the buffer's element type.
    error: all of {dst, value} have same element type
    rejects: {given: [i32, f64, f16]}
  two-types:
    text: Both types are written out.
    error: expected ','
    edits:
      one: {replace: " : {{ type }}, {{ given }}", with: " : {{ type }}"}
  fills:
    text: Every element gets the value's bits, and nothing else is written.
  device-memory:
    text: The device must be able to reach the buffer.
    undefined: true

lowering:
  host:
    doc: The runtime gets the value's bits and a count of elements.
    vary:
      - element: [f32, i32, f16, bf16, i16]
      - size: [0, 5000000000]
    let:
      size: 7
      type: "memref<{{ size }}x{{ element }}>"
      bits: "{{ element[-2:] }}"
    expect: |
      {{ inputs }}
      %count = llvm.mlir.constant({{ size }} : index)
      %bits = llvm.bitcast %value : {{ element }} to i{{ bits }}
      %data = llvm.extractvalue %dst[1]
      llvm.call @mgpuMemset{{ bits }}(%data, %bits, %count, %stream)
      llvm.call @use(%stream)
  dynamic:
    since: 21
    routes: host
    vary: {shape: dynamic}
    context: host-calls
    before: "%first = gpu.wait async"
    expect: |
      {{ inputs }}
      %rows = llvm.extractvalue %dst[3, 0]
      %columns = llvm.extractvalue %dst[3, 1]
      %count = llvm.mul %rows, %columns
      llvm.call @mgpuMemset32(%_, %_, %count, %stream)
  vector-value:
    doc: The verifier compares only element types, so a vector passes for a scalar. A lowering must survive it.
    routes: host
    let: {given: vector<2xf32>}
    gone: mgpuMemset
  cast:
    doc: A cast that only forgets sizes is looked through.
    passes: canonicalize
    vary: {order: blocking}
    values: {target: memref<8xf32>}
    let: {type: "memref<?xf32>"}
    before: "%dst = memref.cast %target : memref<8xf32> to memref<?xf32>"
    expect: |
      @example(%value: f32, %target: memref<8xf32>)
      gpu.memset %target, %value : memref<8xf32>, f32

execution:
  elements:
    proves: fills
    vary:
      - {element: [f32, f16], number: {fraction: "-2.625", minus-zero: "-0.0", nan: [nan], infinity: [inf]}}
      - {element: i32, number: [305419896, -2147483648]}
      - {element: i16, number: [4660, -32768]}
      - {element: [f32, f16], sizes: {scalar: "", three-d: 3x5x7x}}
    needs: host
    context: main
    let: {sizes: 37x, number: "1.5", type: "memref<{{ sizes }}{{ element }}>"}
    buffers:
      value: {type: "memref<1x{{ element }}>", fill: "{{ number }}", on_host: true}
      target: {type: "{{ type }}"}
    form: |
      %zero = arith.constant 0 : index
      %number = memref.load %value[%zero] : memref<1x{{ element }}>
      %start = gpu.wait async
      %filled = gpu.memset async [%start] %target, %number : {{ type }}, {{ element }}
      gpu.wait [%filled]
    reference: host.fill
