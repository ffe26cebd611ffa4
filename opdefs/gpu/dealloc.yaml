format: 1
name: gpu.dealloc
group: Host memory and async
extends: async
summary: Frees memory that `gpu.alloc` gave.
description: |
  The buffer is freed once the op's dependencies are over, so they must include all work that uses it. `memref` may
  be the result of `gpu.alloc` itself, with or without `host_shared`, or a cast or a view of it.
syntax: "%token = gpu.dealloc async [%after, ...] %memref : TYPE"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $memref attr-dict `:` type($memref)"
see: [gpu.alloc, "!gpu.async.token"]

operands:
  memref: {is: AnyMemRef, type: "{{ type }}", doc: The buffer to free.}

form: "{{ head }} %memref : {{ type }}"
parameters:
  type:
    static: memref<5x3xf32>
    scalar: memref<i64>
    dynamic: "memref<?xi8>"
    strided: "memref<4xf32, strided<[2], offset: 1>>"
    numbered-space: "memref<8xf32, 1>"
let:
  memrefs: [memref]

rules:
  typed:
    text: The buffer's type is written out.
    error: "expected ':'"
    edits:
      missing: {replace: "%memref : {{ type }}", with: "%memref"}
  frees:
    text: The whole allocation is released, after the work that the op depends on.
  live-allocation:
    text: The buffer must come from `gpu.alloc`, must be freed only once, and must not be used afterwards.
    undefined: true

lowering:
  host:
    doc: The runtime gets the pointer that it allocated, and not the one to the first element.
    vary: {type: [static, strided]}
    expect: |
      {{ inputs }}
      %allocated = llvm.extractvalue %memref[0]
      llvm.call @mgpuMemFree(%allocated, %stream)
      llvm.call @use(%stream)

execution:
  released:
    doc: Data passes through an allocation, which is then freed. The runtime reports a leak or a wrong pointer.
    proves: frees
    vary: {through: [bytes, view]}
    needs: host
    context: main
    buffers:
      source: {type: memref<37xi32>, fill: random}
      target: {type: memref<37xi32>}
    form: |
      %shift = arith.constant 16 : index
      %t0 = gpu.wait async
      %bytes, %t1 = gpu.alloc async [%t0] () : memref<164xi8>
      %view = memref.view %bytes[%shift][] : memref<164xi8> to memref<37xi32>
      %t2 = gpu.memcpy async [%t1] %view, %source : memref<37xi32>, memref<37xi32>
      %t3 = gpu.memcpy async [%t2] %target, %view : memref<37xi32>, memref<37xi32>
      %t4 = gpu.dealloc async [%t3] %{{ through }} : {{ "memref<37xi32>" if through == "view" else "memref<164xi8>" }}
      gpu.wait [%t4]
    reference: host.copy
