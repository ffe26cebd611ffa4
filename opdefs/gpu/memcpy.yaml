format: 1
name: gpu.memcpy
group: Host memory and async
extends: async
summary: Copies one buffer to another, on the host or on the device.
description: |
  Each element of `dst` becomes the element of `src` that has the same indices, bit for bit. The destination comes
  first, as in an assignment. Either buffer may be in the host's memory or in the device's, and the runtime
  tells which from its address.

  Use it to move inputs into memory from `gpu.alloc`, and results back.
syntax: "%token = gpu.memcpy async [%after, ...] %dst, %src : DST_TYPE, SRC_TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $dst`,` $src `:` type($dst)`,` type($src) attr-dict
see: [gpu.alloc, gpu.memset, "!gpu.async.token"]
changes:
  21: A dynamic count of elements is the product of the sizes. Before, it was the first size times its stride.

operands:
  dst: {is: AnyMemRef, type: "{{ to }}", doc: The buffer that is written.}
  src: {is: AnyMemRef, type: "{{ from }}", doc: The buffer that is read.}

form: "{{ head }} %dst, %src : {{ to }}, {{ from }}"
parameters:
  types:
    static: [memref<5x3xf32>, memref<5x3xf32>]
    scalar: [memref<i1>, memref<i1>]
    empty: [memref<0xindex>, memref<0xindex>]
    vectors: [memref<2xvector<4xf16>>, memref<2xvector<4xf16>>]
    partly-dynamic: ["memref<?x3xf32>", "memref<5x?xf32>"]
    numbered-space: ["memref<8xf32, 1>", memref<8xf32>]
    named-space: [memref<8xf32>, "memref<8xf32, #gpu.address_space<global>>"]
    strided-source: [memref<4xf32>, "memref<4xf32, strided<[2], offset: 1>>"]
let:
  to: "{{ types[0] }}"
  from: "{{ types[1] }}"
  memrefs: [dst, src]

rules:
  same-element:
    text: The buffers have the same element type.
    error: arguments have incompatible element type
    rejects: {from: [memref<5x3xi32>, memref<5x3xf64>, memref<5x3xvector<1xf32>>]}
  same-shape:
    text: The buffers have the same rank, and each size is the same in both or dynamic in one.
    error: arguments have incompatible shape
    rejects: {from: [memref<4x3xf32>, memref<5x4xf32>, memref<3x5xf32>, memref<15xf32>, memref<5x3x1xf32>, "memref<?x4xf32>"]}
    accepts: {from: ["memref<?x?xf32>"]}
  two-types:
    text: Both types are written out.
    error: expected ','
    edits:
      one: {replace: " : {{ to }}, {{ from }}", with: " : {{ to }}"}
  copies:
    text: Every element is copied bit for bit, and nothing else is written.
  same-sizes:
    text: Dynamic sizes must turn out equal, and the buffers must not overlap.
    undefined: true

lowering:
  host:
    vary:
      - element: [f32, i8, i64, f64, "vector<4xf16>"]
      - size: [0, 1, 5000000000]
    let:
      size: 7
      element: f32
      to: "memref<{{ size }}x{{ element }}>"
      from: "{{ to }}"
    expect: |
      {{ inputs }}
      %count = llvm.mlir.constant({{ size }} : index)
      %end = llvm.getelementptr %_[%count] : (!llvm.ptr, i64) -> !llvm.ptr, {{ element }}$
      %bytes = llvm.ptrtoint %end
      %from = llvm.extractvalue %src[1]
      %to = llvm.extractvalue %dst[1]
      llvm.call @mgpuMemcpy(%to, %from, %bytes, %stream)
      llvm.call @use(%stream)
  dynamic:
    doc: Dynamic sizes are read from the source.
    since: 21
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    let: {to: "memref<?x?xf32>", from: "memref<?x?xf32>"}
    expect: |
      {{ inputs }}
      %rows = llvm.extractvalue %src[3, 0]
      %columns = llvm.extractvalue %src[3, 1]
      %count = llvm.mul %rows, %columns
      %end = llvm.getelementptr %_[%count]
      %bytes = llvm.ptrtoint %end
      llvm.call @mgpuMemcpy(%_, %_, %bytes, %stream)
  spaces:
    doc: The runtime takes pointers in the default address space.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    let: {to: "memref<8xf32, 1>", from: "memref<8xf32, 4>"}
    expect: |
      {{ inputs }}
      %read = llvm.extractvalue %src[1]
      %from = llvm.addrspacecast %read : !llvm.ptr<4> to !llvm.ptr$
      %written = llvm.extractvalue %dst[1]
      %to = llvm.addrspacecast %written : !llvm.ptr<1> to !llvm.ptr$
      llvm.call @mgpuMemcpy(%to, %from, %_, %stream)
  offset:
    doc: A copy into the middle of a buffer does not start at the buffer's first element.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    let: {to: "memref<4xf32, strided<[1], offset: 2>>", from: memref<4xf32>}
    expect: |
      {{ inputs }}
      %start = llvm.extractvalue %dst[1]
      not llvm.call @mgpuMemcpy(%start,
      llvm.call @use(
  casts:
    doc: A cast that only forgets sizes is looked through.
    passes: canonicalize
    vary: {order: blocking}
    values: {target: memref<8xf32>, source: memref<8xf32>}
    let: {to: "memref<?xf32>", from: "memref<?xf32>"}
    before: |
      %dst = memref.cast %target : memref<8xf32> to memref<?xf32>
      %src = memref.cast %source : memref<8xf32> to memref<?xf32>
    expect: |
      @example(%target: memref<8xf32>, %source: memref<8xf32>)
      gpu.memcpy %target, %source : memref<8xf32>, memref<8xf32>
  never-read:
    doc: A copy into a new buffer that is only freed goes, and its dependency stands in for its token.
    passes: canonicalize
    vary: {order: [blocking, chained]}
    before: "%dst = memref.alloc() : {{ to }}"
    after: |
      {{ "gpu.wait [%token]" if order.token }}
      memref.dealloc %dst : {{ to }}
    gone: gpu.memcpy
    expect: "{{ 'gpu.wait [%first]' if order.token }}"
  still-orders:
    doc: Such a copy stays where no single token could stand in for it.
    passes: canonicalize
    vary: {order: [blocking-after, unordered, joining]}
    before: "%dst = memref.alloc() : {{ to }}"
    after: "memref.dealloc %dst : {{ to }}"
    expect: gpu.memcpy {{ "async" if order.token }} {{ order.after | between("[", "]") }}
  still-read:
    doc: A copy stays if its destination is read, or is not the function's own.
    passes: canonicalize
    vary:
      order: blocking
      owner: {caller: "", function: "%dst = memref.alloc() : memref<5x3xf32>"}
    before: "{{ owner }}"
    after: "{{ 'memref.copy %dst, %src : memref<5x3xf32> to memref<5x3xf32>' if owner }}"
    expect: gpu.memcpy %_, %_

execution:
  elements:
    proves: copies
    vary:
      - element: [i8, i16, i32, i64, f16, f32, f64]
      - shape: {scalar: "", one: 1x, matrix: 5x7x, four-d: 2x3x5x7x}
    needs: host
    context: main
    let: {shape: 37x, element: f32, type: "memref<{{ shape }}{{ element }}>"}
    buffers:
      source: {type: "{{ type }}", fill: special}
      target: {type: "{{ type }}"}
    form: |
      %start = gpu.wait async
      %copied = gpu.memcpy async [%start] %target, %source : {{ type }}, {{ type }}
      gpu.wait [%copied]
    reference: host.copy
  upload-and-download:
    doc: Data goes from the host to the device and back.
    proves: copies
    needs: host
    context: main
    buffers:
      source: {type: memref<37xi16>, fill: random, on_host: true}
      middle: {type: memref<37xi16>}
      target: {type: memref<37xi16>, on_host: true}
    form: &relay |
      %start = gpu.wait async
      %half = gpu.memcpy async [%start] %middle, %source : memref<37xi16>, memref<37xi16>
      %whole = gpu.memcpy async [%half] %target, %middle : memref<37xi16>, memref<37xi16>
      gpu.wait [%whole]
    reference: host.relay
  within-host:
    doc: A copy between two buffers of the host waits for the download before it.
    proves: copies
    needs: host
    context: main
    buffers:
      source: {type: memref<37xi16>, fill: random}
      middle: {type: memref<37xi16>, on_host: true}
      target: {type: memref<37xi16>, on_host: true}
    form: *relay
    reference: host.relay
  window:
    doc: A count of elements that is known only when the program runs goes into part of a buffer.
    proves: copies
    vary:
      - count: [1, 19]
      - offset: 3
      - stride: 2
    needs: host
    context: main
    let:
      count: 9
      offset: 0
      stride: 1
      to: "memref<?xi32{{ ', strided<[%d], offset: %d>' % (stride, offset) if offset or stride > 1 }}>"
    buffers:
      size: {type: memref<i64>, fill: "{{ count }}", on_host: true}
      source: {type: memref<20xi32>, fill: random}
      target: {type: memref<20xi32>}
    form: |
      %word = memref.load %size[] : memref<i64>
      %count = arith.index_cast %word : i64 to index
      %src = memref.reinterpret_cast %source to offset: [0], sizes: [%count], strides: [1] : memref<20xi32> to memref<?xi32>
      %dst = memref.reinterpret_cast %target to offset: [{{ offset }}], sizes: [%count], strides: [{{ stride }}] : memref<20xi32> to {{ to }}
      %start = gpu.wait async
      %copied = gpu.memcpy async [%start] %dst, %src : {{ to }}, memref<?xi32>
      gpu.wait [%copied]
    reference: host.copy_window
