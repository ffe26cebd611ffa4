format: 1
name: convert-gpu-to-nvvm
extends: llvm-conversion
summary: Lowers the code in a GPU module to the LLVM and NVVM dialects.
description: |
  Runs on a `gpu.module`. Each `gpu.func` becomes an `llvm.func`, `gpu` ops become NVVM intrinsics, and `math` ops
  become calls into NVIDIA's libdevice. `arith`, `cf`, `func`, `memref` and `vector` are lowered along with them; `scf`
  and `affine` must be lowered first. The pass fails if a `gpu` op has no lowering.

  The host must pass arguments the same way, so give `gpu-to-llvm` the matching bare-pointer option.
syntax: "gpu.module(convert-gpu-to-nvvm{index-bitwidth=BITS has-redux=BOOL})"
see: [nvvm-attach-target, gpu-to-llvm, gpu-lower-to-nvvm-pipeline]
changes:
  20: It leaves no casts between a memref and its descriptor.
  21: "`allowed-dialects` was added."
  22: "`allow-pattern-rollback` was added."
options:
  has-redux: {type: bool, default: "false", doc: "Lowers a uniform `gpu.subgroup_reduce` of `i32` to `redux.sync`, which needs `sm_80`."}
  allow-pattern-rollback: {type: bool, default: "true", doc: Whether the conversion may undo a rewrite. The result is the same.}
let:
  dialect: nvvm
  thread_id: nvvm.read.ptx.sreg.tid.x
  erf: {f32: __nv_erff, f64: __nv_erf}
  not_static: failed to legalize operation 'gpu.func'
  reduction: |
    gpu.module @kernels {
      gpu.func @total(%value: i32) -> i32 {
        %total = gpu.subgroup_reduce add %value uniform : (i32) -> i32
        gpu.return %total : i32
      }
    }

rules:
  same-result:
    text: The width of `index` does not change what a kernel computes, while every index fits.
  redux-is-asked-for:
    text: Without `has-redux`, a `gpu.subgroup_reduce` has no lowering.
    error: failed to legalize operation 'gpu.subgroup_reduce'
    form: "{{ reduction }}"
    let: {options: has-redux=true}
    rejects: {options: {without: has-redux=false}}

lowering:
  redux:
    form: "{{ reduction }}"
    let: {options: has-redux=true}
    expect: |
      llvm.func @total(%value: i32)
      %lanes = llvm.mlir.constant(-1 : i32)
      %total = nvvm.redux.sync add %value, %lanes
      llvm.return %total
  no-rollback:
    since: 22
    let: {options: allow-pattern-rollback=false}
    gone: [gpu.func, arith., memref., unrealized_conversion_cast]
    expect: |
      llvm.func @square(%value: i32,
      %square = llvm.mul %value, %value : i32
      llvm.store %square

execution:
  narrow-index:
    doc: A kernel with 32-bit indices transposes a matrix.
    proves: same-result
    routes: nvvm
    passes: gpu.module(convert-gpu-to-nvvm{index-bitwidth=32 use-bare-ptr-memref-call-conv=true}), gpu-lower-to-nvvm-pipeline{cubin-format=isa kernel-bare-ptr-calling-convention=true}
    context: launched-kernel
    let: {grid: [5, 1, 1], block: [37, 1, 1]}
    buffers:
      values: {type: memref<5x37xi32>, fill: random}
      results: {type: memref<37x5xi32>}
    form: |
      %row = gpu.block_id x
      %column = gpu.thread_id x
      %value = memref.load %values[%row, %column] : memref<5x37xi32>
      memref.store %value, %results[%column, %row] : memref<37x5xi32>
    reference: passes.transposed
