format: 1
name: gpu.alloc
group: Host memory and async
extends: async
summary: Allocates memory that kernels can use.
description: |
  The result is a new buffer with unspecified contents, which overlaps no other. It lives until `gpu.dealloc`.
  The host reaches it through `gpu.memcpy` and `gpu.memset`. With `host_shared`, the host may also load and store
  it directly while no device work uses it.

  The op has no way to report that memory ran out. In the `async` form, the memory may be used only by work that
  depends on the token.
syntax: "%memref, %token = gpu.alloc async [%after, ...] host_shared (%size, ...)[%symbol, ...] : TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) (` ` `host_shared` $hostShared^)? ` `
  `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)
see: [gpu.dealloc, gpu.memcpy, gpu.host_register, "!gpu.async.token"]
changes:
  20: An allocation of no elements asks for no bytes. Before, it asked for one element.

operands:
  dynamicSizes: {is: Index, count: variadic, type: index, value: "{{ sizes }}", doc: "One size for each `?` of the type, in order."}
  symbolOperands: {is: Index, count: variadic, type: index, value: "{{ symbols }}", doc: One value for each symbol of the type's layout.}
results:
  memref: {is: AnyMemRef, type: "{{ type }}", doc: The new buffer.}
  asyncToken: {}
attributes:
  hostShared: {is: UnitAttr, optional: true, value: "{{ 'unit' if shared }}", doc: The host can load and store the buffer too.}
traits: [AttrSizedOperandSegments]

form: "{{ head }} {{ 'host_shared' if shared }} ({{ sizes }}){{ symbols | between('[', ']') }} : {{ type }}"
values: {use: "({{ type }}) -> ()"}
keep: "func.call_indirect %use(%memref) : ({{ type }}) -> ()"
parameters:
  shared: [false, true]
  memory:
    static: {type: memref<5x3xf32>}
    scalar: {type: memref<i64>}
    empty: {type: memref<0xi8>}
    vectors: {type: memref<4xvector<4xf16>>}
    dynamic: {type: "memref<?x3xf32>", sizes: ["%rows"]}
    two-dynamic: {type: "memref<?x3x?xf64>", sizes: ["%rows", "%columns"]}
    numbered-space: {type: "memref<8xf32, 1>"}
    named-space: {type: "memref<8xf32, #gpu.address_space<global>>"}
    one-symbol: {type: "memref<8xf32, affine_map<(d0)[s0] -> (d0 + s0)>>", symbols: ["%offset"]}
    two-symbols: {type: "memref<8xf32, strided<[?], offset: ?>>", symbols: ["%offset", "%stride"]}
let:
  type: "{{ memory.type }}"
  sizes: "{{ memory.sizes | default([]) }}"
  symbols: "{{ memory.symbols | default([]) }}"
  gives: [["%memref", "{{ type }}"]]

rules:
  size-count:
    text: There are as many sizes as the type has dynamic dimensions.
    error: incorrect number of dynamic sizes
    rejects:
      - {memory: static, sizes: {one: ["%rows"]}}
      - {memory: two-dynamic, sizes: {none: [], one: ["%rows"], three: ["%rows", "%columns", "%rows"]}}
  symbol-count:
    text: There are as many symbols as the layout has. A strided layout has one for each `?`.
    error: symbol operand count does not equal memref symbol count
    rejects:
      - {memory: static, symbols: {one: ["%offset"]}}
      - {memory: two-symbols, symbols: {none: [], one: ["%offset"], three: ["%offset", "%stride", "%offset"]}}
  size-list:
    text: The parentheses are written even where there are no sizes, and `host_shared` comes before them.
    error: expected '('
    edits:
      missing: {replace: "] ()", with: "]"}
      late-keyword: {given: {shared: true}, replace: "host_shared ()", with: "() host_shared", error: "expected ':'"}
  fresh:
    text: The buffer holds every element of its type, and overlaps no other live buffer.
  shared:
    text: With `host_shared`, the host and kernels see each other's stores once the kernel or the store is over.
  device-only:
    text: The host must not load or store a buffer that is not `host_shared`.
    undefined: true
  size-not-negative:
    text: No size may be negative.
    undefined: true

lowering:
  host:
    where: release >= 20 or 0 not in shape
    keep: ""
    vary:
      - shape: {matrix: [5, 3], one: [1], empty: [0], huge: [3000000000, 2]}
      - element: [i8, i64, f16, f64, "vector<4xf16>"]
    let:
      shape: [7]
      element: f32
      type: "memref<{{ shape | join('x') }}x{{ element }}>"
    expect: |
      {{ inputs }}
      {% for size in shape %}
      %size{{ loop.index0 }} = llvm.mlir.constant({{ size }} : index)
      {% endfor %}
      {% if shape | length == 2 %}
      %count = llvm.mlir.constant({{ shape[0] * shape[1] }} : index)
      {% endif %}
      %end = llvm.getelementptr %_[{{ "%size0" if shape | length == 1 else "%count" }}] : (!llvm.ptr, i64) -> !llvm.ptr, {{ element }}$
      %bytes = llvm.ptrtoint %end
      %shared = llvm.mlir.constant(0 : i8)
      %data = llvm.call @mgpuMemAlloc(%bytes, %stream, %shared)
      llvm.insertvalue %data, %_[0]
      llvm.insertvalue %data, %_[1]
      %offset = llvm.mlir.constant(0 : index)
      llvm.insertvalue %offset, %_[2]
      {% for size in shape %}
      llvm.insertvalue %size{{ loop.index0 }}, %_[3, {{ loop.index0 }}]
      {% endfor %}
      %memref = llvm.insertvalue %_, %_[4, {{ shape | length - 1 }}]
      %allocated = llvm.extractvalue %memref[0]
      llvm.call @use(%allocated, ..., %stream)
  dynamic:
    doc: The size and the strides are products of the given sizes.
    routes: host
    vary: {memory: two-dynamic}
    expect: |
      %three = llvm.mlir.constant(3 : index)
      %one = llvm.mlir.constant(1 : index)
      %plane = llvm.mul %columns, %three
      %count = llvm.mul %plane, %rows
      %end = llvm.getelementptr %_[%count] : (!llvm.ptr, i64) -> !llvm.ptr, f64
      %bytes = llvm.ptrtoint %end
      llvm.call @mgpuMemAlloc(%bytes, %first, %_)
      llvm.insertvalue %rows, %_[3, 0]
      llvm.insertvalue %three, %_[3, 1]
      llvm.insertvalue %columns, %_[3, 2]
      llvm.insertvalue %plane, %_[4, 0]
      llvm.insertvalue %columns, %_[4, 1]
      llvm.insertvalue %one, %_[4, 2]
  dynamic-rows:
    doc: The count of elements is the given size times the static one.
    routes: host
    vary: {memory: dynamic}
    expect: |
      %three = llvm.mlir.constant(3 : index)
      %count = llvm.mul %three, %rows
      llvm.getelementptr %_[%count]
  shared:
    doc: Shared memory is allocated at once, on the dependency's stream or on none.
    routes: host
    vary: {shared: true, order: [blocking, blocking-after]}
    expect: |
      %bytes = llvm.ptrtoint
      %none = llvm.mlir.zero
      %shared = llvm.mlir.constant(1 : i8)
      llvm.call @mgpuMemAlloc(%bytes, {{ order.after or "%none" }}, %shared)
  size-of:
    doc: "`memref.dim` of a dynamic dimension is the size that was given for it."
    vary: {memory: two-dynamic, dimension: [0, 2]}
    passes: canonicalize
    let: {declarations: func.func private @use(index)}
    keep: &size |
      %dimension = arith.constant {{ dimension }} : index
      %size = memref.dim %memref, %dimension : {{ type }}
      func.call @use(%size) : (index) -> ()
    gone: memref.dim
    expect: call @use({{ sizes[dimension // 2] }})
  size-out-of-range:
    doc: A dimension that the type lacks is undefined when it runs, and must not stop the compiler.
    vary: {memory: two-dynamic, dimension: [3, -1]}
    passes: canonicalize
    let: {declarations: func.func private @use(index)}
    keep: *size
    expect: call @use(
  unused:
    doc: An allocation that nothing uses goes.
    vary: {order: [blocking, chained]}
    passes: canonicalize
    keep: ""
    gone: gpu.alloc
  not-merged:
    doc: Two allocations of the same type stay two.
    passes: cse
    vary: {order: blocking}
    before: |
      %other = gpu.alloc () : {{ type }}
      func.call_indirect %use(%other) : ({{ type }}) -> ()
    expect: |
      gpu.alloc
      %memref = gpu.alloc
      call_indirect %use(%memref)

execution:
  two-buffers:
    doc: Two allocations are filled, and only then read back.
    proves: fresh
    covers: [gpu.memcpy, gpu.dealloc]
    vary:
      - element: [i8, f16, f32, i64]
      - shape: {scalar: "", three-d: 3x5x7x}
    needs: host
    context: main
    let: {shape: 37x, element: i32, type: "memref<{{ shape }}{{ element }}>"}
    buffers:
      left: {type: "{{ type }}", fill: special}
      right: {type: "{{ type }}", fill: random}
    form: |
      %t0 = gpu.wait async
      %one, %t1 = gpu.alloc async [%t0] () : {{ type }}
      %other, %t2 = gpu.alloc async [%t1] () : {{ type }}
      %t3 = gpu.memcpy async [%t2] %one, %left : {{ type }}, {{ type }}
      %t4 = gpu.memcpy async [%t3] %other, %right : {{ type }}, {{ type }}
      %t5 = gpu.memcpy async [%t4] %right, %one : {{ type }}, {{ type }}
      %t6 = gpu.memcpy async [%t5] %left, %other : {{ type }}, {{ type }}
      %t7 = gpu.dealloc async [%t6] %one : {{ type }}
      %t8 = gpu.dealloc async [%t7] %other : {{ type }}
      gpu.wait [%t8]
    reference: host.swap
  indexed:
    doc: A kernel transposes a matrix into a buffer whose sizes are known only when the program runs.
    proves: [fresh, shared]
    vary: {shared: all, shape: {wide: [3, 11], tall: [11, 3]}}
    needs: host
    context: main
    let:
      type: "memref<?x?xi32>"
      flipped: "memref<{{ shape[1] }}x{{ shape[0] }}xi32>"
    buffers:
      sizes: {type: memref<2xi64>, fill: "{{ shape }}", on_host: true}
      source: {type: "memref<{{ shape[0] }}x{{ shape[1] }}xi32>", fill: random}
      target: {type: "{{ flipped }}", on_host: true}
    form: |
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %height = memref.load %sizes[%zero] : memref<2xi64>
      %width = memref.load %sizes[%one] : memref<2xi64>
      %rows = arith.index_cast %height : i64 to index
      %columns = arith.index_cast %width : i64 to index
      {% if shared %}
      %memref = gpu.alloc host_shared (%columns, %rows) : {{ type }}
      {% else %}
      %start = gpu.wait async
      %memref, %made = gpu.alloc async [%start] (%columns, %rows) : {{ type }}
      gpu.wait [%made]
      {% endif %}
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
          threads(%row, %column, %tz) in (%sx = %rows, %sy = %columns, %sz = %one) {
        %value = memref.load %source[%row, %column] : memref<{{ shape[0] }}x{{ shape[1] }}xi32>
        memref.store %value, %memref[%column, %row] : {{ type }}
        gpu.terminator
      }
      {% if shared %}
      memref.copy %memref, %target : {{ type }} to {{ flipped }}
      %read = gpu.wait async
      {% else %}
      %again = gpu.wait async
      %read = gpu.memcpy async [%again] %target, %memref : {{ flipped }}, {{ type }}
      {% endif %}
      %freed = gpu.dealloc async [%read] %memref : {{ type }}
      gpu.wait [%freed]
    reference: host.transpose
