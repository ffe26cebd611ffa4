format: 1
name: convert-gpu-to-llvm-spv
kind: pass
group: Conversions
summary: Lowers the `gpu` ops in a GPU module to calls to OpenCL built-ins, in the LLVM dialect.
description: |
  Runs on a `gpu.module`, and prepares it for LLVM's SPIR-V back end. Each `gpu.func` becomes an `llvm.func` with a SPIR
  calling convention, and ids, barriers and shuffles become calls to mangled OpenCL names. A memref with no memory space
  is taken to be in global memory.

  Ops of other dialects stay, joined to the new code by casts, so follow it with `convert-to-llvm` at the same width
  of `index`. For SPIR-V without LLVM, use `convert-gpu-to-spirv`.
syntax: "gpu.module(convert-gpu-to-llvm-spv{use-64bit-index=BOOL})"
see: [xevm-attach-target, gpu-lower-to-xevm-pipeline, convert-gpu-to-spirv]
changes:
  20: It converts functions and memory spaces, and `use-64bit-index` replaced `index-bitwidth`.
options:
  use-64bit-index: {type: bool, default: "false", doc: "Whether `index` has 64 bits, and not 32."}

passes: 'gpu.module(convert-gpu-to-llvm-spv{{ options | between("{", "}") }})'
let: {options: "", space: ""}
context: file
form: |
  gpu.module @kernels {
    gpu.func @square(%value: i32, %data: memref<8x8xi32{{ space }}>) kernel {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %square = arith.muli %value, %value : i32
      memref.store %square, %data[%y, %x] : memref<8x8xi32{{ space }}>
      gpu.return
    }
  }

lowering:
  kernel:
    doc: Only `gpu` ops are lowered, and a built-in is declared once however often it is called.
    since: 20
    gone: [gpu.func, gpu.thread_id]
    expect: |
      llvm.func spir_funccc @_Z12get_local_idj(i32) -> i32
      not @_Z12get_local_idj
      llvm.func spir_kernelcc @square(%value: i32, %_: !llvm.ptr<1>, %_: !llvm.ptr<1>, %_: i32,
      %id = llvm.call spir_funccc @_Z12get_local_idj(
      %x = builtin.unrealized_conversion_cast %id : i32 to index
      %square = arith.muli %value, %value
      memref.store %square, %_[%_, %x] : memref<8x8xi32, 1>
      llvm.return
  wide-index:
    since: 20
    let: {options: use-64bit-index=true}
    expect: |
      llvm.func spir_funccc @_Z12get_local_idj(i32) -> i64
      llvm.func spir_kernelcc @square(%_: i32, %_: !llvm.ptr<1>, %_: !llvm.ptr<1>, %_: i64,
  memory-spaces:
    doc: Address spaces get OpenCL's numbers.
    since: 20
    vary: {memory: [global, workgroup, private]}
    let:
      space: ", #gpu.address_space<{{ memory }}>"
      pointer: {global: "!llvm.ptr<1>", workgroup: "!llvm.ptr<3>", private: "!llvm.ptr"}
    expect: "@square(%_: i32, %_: {{ pointer[memory] }}, %_: {{ pointer[memory] }},"
  finished:
    doc: The general conversion to LLVM leaves no cast behind.
    since: 20
    passes: gpu.module(convert-gpu-to-llvm-spv{use-64bit-index=true}, convert-to-llvm, reconcile-unrealized-casts)
    gone: [memref., unrealized_conversion_cast]
    expect: "llvm.store %_, %_ : i32, !llvm.ptr<1>"
