format: 1
name: gpu-lower-to-nvvm-pipeline
kind: pipeline
group: Pipelines
summary: Compiles a whole program, host and kernels, for an NVIDIA GPU.
description: |
  It outlines each `gpu.launch`, lowers `affine.apply` and `arith`, `index`, `math`, `memref`, `nvgpu`, `scf` and
  `vector` code, attaches an NVVM target to every `gpu.module` and compiles each one to a `gpu.binary`. Host code
  ends in the LLVM dialect, except for `gpu.binary` and `gpu.launch_func`, which translation to LLVM IR turns into
  runtime calls.

  Use it when loops are already mapped to kernels, and after `lower-affine` if any `affine.for` is left. It runs
  neither `gpu-async-region` nor any loop mapping, and it cannot pass `has-redux` to `convert-gpu-to-nvvm`. The
  default format needs the CUDA toolkit; with `cubin-format=isa` the driver compiles the PTX when the program loads.
syntax: "gpu-lower-to-nvvm-pipeline{cubin-chip=CHIP cubin-features=FEATURES cubin-format=FORMAT}"
see: [gpu-kernel-outlining, nvvm-attach-target, convert-gpu-to-nvvm, gpu-to-llvm, gpu-module-to-binary]
changes:
  20: A launch's constant sizes are made in another order.
  21: "`ptxas-cmd-options` was added."
  22: "`allow-pattern-rollback` was added."

options:
  allow-pattern-rollback: {type: bool, default: "true", doc: Whether dialect conversion may undo a rewrite. The result is the same.}
  cubin-chip: {type: string, default: sm_50, doc: The oldest GPU that the code must run on.}
  cubin-features: {type: string, default: +ptx60, doc: "LLVM's target features, which name the PTX version."}
  cubin-format: {type: string, default: fatbin, doc: "What the binary holds, as `format` of `gpu-module-to-binary`."}
  cubin-triple: {type: string, default: nvptx64-nvidia-cuda, doc: The target triple.}
  host-bare-ptr-calling-convention: {type: bool, default: "false", doc: "Host functions take each memref as one pointer, not as the fields of its descriptor."}
  index-bitwidth: {type: int64, default: "64", doc: "The width of `index`."}
  kernel-bare-ptr-calling-convention: {type: bool, default: "false", doc: Kernels take each memref as one pointer. Its shape must be static.}
  opt-level: {type: int, default: "2", doc: "How hard LLVM optimizes kernels, from 0 to 3."}
  ptxas-cmd-options: {type: string, doc: "Further arguments for `ptxas`."}

passes: gpu-lower-to-nvvm-pipeline{cubin-format={{ output }}{{ options | between(" ") }}}
let: {options: "", output: isa, size: 8, element: "%thread", extra: ""}
context: file
form: |
  func.func @scale(%factor: f32, %data: memref<{{ size }}xf32>) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%thread, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %odd = affine.apply affine_map<(i) -> (2 * i + 1)>(%thread)
      %old = memref.load %data[{{ element }}] : memref<{{ size }}xf32>
      %new = arith.mulf %old, %factor : f32
      memref.store %new, %data[{{ element }}] : memref<{{ size }}xf32>
      {{ extra | indent(4) }}
      gpu.terminator
    }
    return
  }

rules:
  same-result:
    text: No option changes what the program computes.
  chip-alone:
    text: A chip can be named without `cubin-features`. The PTX version is then one that the chip allows.
  bare-pointers-are-static:
    text: A memref that a kernel takes as a bare pointer has a static shape.
    error: failed to legalize operation 'gpu.func'
    let: {options: kernel-bare-ptr-calling-convention=true}
    rejects: {size: {dynamic: "?"}}

lowering:
  launch:
    doc: A launch becomes PTX in a binary, and host code that passes each field of the memref.
    since: 20
    gone: [gpu.module, "gpu.launch ", arith., memref., unrealized_conversion_cast]
    expect: |
      llvm.func @scale(%factor: f32, %base: !llvm.ptr, %data: !llvm.ptr, %offset: i64, %size: i64, %stride: i64)
      %one = llvm.mlir.constant(1 : index)
      %four = llvm.mlir.constant(4 : index)
      gpu.launch_func @scale_kernel::@scale_kernel blocks in (%one, %one, %one) threads in (%four, %one, %one) ... args(%base : !llvm.ptr, %data : !llvm.ptr, %offset : i64, %size : i64, %stride : i64, %factor : f32)
      gpu.binary @scale_kernel [#gpu.object<#nvvm.target{{ '<features = "+ptx60">' if release >= 22 else "," }}
      O = 2 : i32}
      .version 6.0
      .target sm_50
      .entry scale_kernel(
      .maxntid 4, 1, 1
      not ctaid
      tid.x
      mul.rn.f32
  target:
    doc: These options reach the target attribute and the PTX.
    where: release >= 21 or label.option != "ptxas"
    vary:
      option:
        chip: {given: cubin-chip=sm_70, target: 'chip = "sm_70"', ptx: .target sm_70}
        features: {given: cubin-features=+ptx78, target: 'features = "+ptx78"', ptx: .version 7.8}
        triple: {given: cubin-triple=nvptx-nvidia-cuda, target: 'triple = "nvptx-nvidia-cuda"', ptx: .address_size 32}
        opt-level: {given: opt-level=0, target: "O = 0...O = 0 : i32}", ptx: .entry scale_kernel}
        ptxas: {given: ptxas-cmd-options=-v, target: '"ptxas-cmd-options" = ["-v"]', ptx: .entry scale_kernel}
    let: {options: "{{ option.given }}"}
    expect: "#nvvm.target<...{{ option.target }}... assembly = ...{{ option.ptx }}"
  chip-alone:
    doc: These chips need a later PTX version than the default.
    proves: chip-alone
    vary: {chip: [sm_75, sm_80, sm_90]}
    let: {options: "cubin-chip={{ chip }}"}
    expect: "gpu.binary @scale_kernel ....target {{ chip }}"
  bitcode:
    let: {output: llvm}
    expect: gpu.binary @scale_kernel ... offload = "BC\C0\DE...
  kernel-bare-pointers:
    doc: The launch and the kernel agree on one pointer for the memref.
    let: {options: kernel-bare-ptr-calling-convention=true}
    gone: scale_kernel_param_2
    expect: |
      llvm.func @scale(%factor: f32, %base: !llvm.ptr, %data: !llvm.ptr,
      gpu.launch_func ... args(%data : !llvm.ptr, %factor : f32)
      .param .f32 scale_kernel_param_1
  host-bare-pointers:
    let: {options: host-bare-ptr-calling-convention=true}
    expect: "llvm.func @scale(%factor: f32, %data: !llvm.ptr)"
  host-bare-pointers-alone:
    doc: The host's convention does not change what a kernel is passed.
    let: {options: host-bare-ptr-calling-convention=true}
    expect: |
      gpu.launch_func ... args(%_ : !llvm.ptr, %_ : !llvm.ptr, %_ : i64, %_ : i64, %_ : i64, %_ : f32)
      .param .f32 scale_kernel_param_5
  narrow-index:
    doc: The kernel takes the memref's offset, size and stride in 32 bits.
    vary: {element: {thread: "%thread", computed: "%odd"}}
    let: {options: index-bitwidth=32}
    expect: .param .u32 scale_kernel_param_2
  affine-loop:
    let:
      extra: |
        affine.for %i = 4 to 8 {
          affine.store %factor, %data[%i] : memref<8xf32>
        }
    gone: [affine., scf.]
    expect: gpu.binary @scale_kernel
  no-rollback:
    since: 22
    let: {options: allow-pattern-rollback=false}
    gone: [gpu.module, unrealized_conversion_cast]
    expect: gpu.binary @scale_kernel ...mul.rn.f32

execution:
  options:
    doc: Each thread sums the start of a row, through a view, a loop and a call.
    proves: same-result
    routes: nvvm
    vary:
      options:
        default: ""
        chip: cubin-chip=sm_80 cubin-features=+ptx78
        unoptimized: opt-level=0
        optimized: opt-level=3
        kernel-bare-pointers: kernel-bare-ptr-calling-convention=true
        no-rollback: allow-pattern-rollback=false
    context: launched-kernel
    let:
      grid: [3, 1, 1]
      block: [37, 1, 1]
      row: "memref<37xi32, strided<[1], offset: ?>>"
      declarations: |
        func.func private @add(%a: i32, %b: i32) -> i32 {
          %sum = arith.addi %a, %b : i32
          return %sum : i32
        }
    buffers:
      values: {type: memref<3x37xi32>, fill: special}
      sums: {type: memref<3x37xi32>}
    form: |
      %c0 = index.constant 0
      %c1 = index.constant 1
      %zero = arith.constant 0 : i32
      %block = gpu.block_id x
      %thread = gpu.thread_id x
      %end = affine.apply affine_map<(i) -> (i + 1)>(%thread)
      %row = memref.subview %values[%block, 0] [1, 37] [1, 1] : memref<3x37xi32> to {{ row }}
      %sum = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %zero) -> i32 {
        %value = memref.load %row[%i] : {{ row }}
        %next = func.call @add(%so_far, %value) : (i32, i32) -> i32
        scf.yield %next : i32
      }
      memref.store %sum, %sums[%block, %thread] : memref<3x37xi32>
    reference: passes.running_sums
