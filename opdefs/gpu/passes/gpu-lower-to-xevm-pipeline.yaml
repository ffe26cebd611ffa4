format: 1
name: gpu-lower-to-xevm-pipeline
kind: pipeline
group: Pipelines
since: 22
summary: Compiles a whole program, host and kernels, for an Intel GPU.
description: |
  It attaches an XeVM target to each `gpu.module`, spreads `xegpu` ops from the level at which they are written
  down to lanes, lowers everything to the LLVM dialect, and compiles each module to a `gpu.binary`. Each launch
  gets a stream of its own, on which the host then waits.

  It does not outline, so run `gpu-kernel-outlining` first. Kernels that compute with `gpu.thread_id` are written for
  one lane, and need `xegpu-op-level=lane`. Every format needs a build of LLVM that has the SPIR-V target, and the
  default format needs Intel's `ocloc` too.
syntax: "gpu-lower-to-xevm-pipeline{xegpu-op-level=LEVEL zebin-chip=CHIP binary-format=FORMAT}"
see: [xevm-attach-target, convert-gpu-to-llvm-spv, gpu-async-region, gpu-to-llvm, gpu-module-to-binary]

options:
  binary-format: {type: string, default: fatbin, doc: "What the binary holds, as `format` of `gpu-module-to-binary`."}
  host-bare-ptr-calling-convention: {type: bool, default: "false", doc: "Host functions take each memref as one pointer, not as the fields of its descriptor."}
  igc-cmd-options: {type: string, doc: Further arguments for Intel's compiler.}
  kernel-bare-ptr-calling-convention: {type: bool, default: "false", doc: Kernels take each memref as one pointer.}
  opt-level: {type: unsigned, default: "2", doc: "How hard LLVM optimizes kernels, from 0 to 3."}
  use-64bit-index: {type: bool, default: "true", doc: "Whether `index` has 64 bits, and not 32."}
  xegpu-op-level: {type: string, default: workgroup, doc: "The unit for which kernels are written: `workgroup`, `subgroup` or `lane`."}
  xevm-module-matcher: {type: string, doc: A regular expression for the names of the modules that get the target. Empty means all.}
  zebin-chip: {type: string, default: bmg, doc: The GPU to compile for.}
  zebin-triple: {type: string, default: spirv64-unknown-unknown, doc: The target triple.}

passes: gpu-lower-to-xevm-pipeline{binary-format={{ output }} xegpu-op-level={{ level }}{{ options | between(" ") }}}
let: {options: "", output: isa, level: lane, others: ""}
context: file
form: |
  module attributes {gpu.container_module} {
    func.func @scale(%factor: f32, %data: memref<8xf32>) {
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      gpu.launch_func @intel::@kernel blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1) args(%factor : f32, %data : memref<8xf32>)
      return
    }
    gpu.module @intel {
      gpu.func @kernel(%factor: f32, %data: memref<8xf32>) kernel {
        %thread = gpu.thread_id x
        %old = memref.load %data[%thread] : memref<8xf32>
        %new = arith.mulf %old, %factor : f32
        memref.store %new, %data[%thread] : memref<8xf32>
        gpu.return
      }
    }
    {{ others }}
  }

lowering:
  launch:
    doc: The host launches on a stream and waits, and the kernel becomes SPIR-V.
    gone: [gpu.module, arith., memref., unrealized_conversion_cast]
    expect: |
      llvm.func @scale(%factor: f32, %base: !llvm.ptr, %data: !llvm.ptr, %offset: i64, %size: i64, %stride: i64)
      %stream = llvm.call @mgpuStreamCreate()
      gpu.launch_func <%stream : !llvm.ptr> @intel::@kernel ... args(%factor : f32, %base : !llvm.ptr, %data : !llvm.ptr, %offset : i64, %size : i64, %stride : i64)
      llvm.call @mgpuStreamSynchronize(%stream)
      gpu.binary @intel [#gpu.object<#xevm.target,
      OpMemoryModel Physical64 OpenCL
      OpEntryPoint Kernel
      BuiltIn LocalInvocationId
      OpFMul
  formats:
    vary: {output: [llvm, bin]}
    let:
      start: {llvm: 'offload = "BC\C0\DE...', bin: 'bin = "\03\02#\07...'}
    expect: gpu.binary @intel ... {{ start[output] }}
  target:
    doc: These options reach the target attribute.
    vary:
      option:
        chip: {given: zebin-chip=pvc, target: 'chip = "pvc"'}
        triple: {given: zebin-triple=spirv64-intel-unknown, target: 'triple = "spirv64-intel-unknown"'}
        opt-level: {given: opt-level=1, target: O = 1}
        igc: {given: igc-cmd-options=-g, target: 'flags = {"cmd-options" = ["-g"]}'}
    let: {options: "{{ option.given }}"}
    expect: "#xevm.target<{{ option.target }}>"
  matcher:
    let:
      options: xevm-module-matcher=intel
      others: "gpu.module @nvidia [#nvvm.target] {}"
    expect: |
      gpu.binary @intel [#gpu.object<#xevm.target
      gpu.binary @nvidia [#gpu.object<#nvvm.target
      not xevm
  narrow-index:
    let: {options: use-64bit-index=false}
    expect: gpu.binary @intel
  bare-pointers:
    doc: The launch and the kernel agree on one pointer for the memref, so the kernel has two parameters.
    let: {options: kernel-bare-ptr-calling-convention=true}
    expect:
      - "gpu.launch_func ... args(%_ : f32, %_ : !llvm.ptr)"
      - |
        OpFunctionParameter
        OpFunctionParameter
        not OpFunctionParameter
  host-bare-pointers:
    let: {options: host-bare-ptr-calling-convention=true}
    expect: "llvm.func @scale(%factor: f32, %data: !llvm.ptr)"
  host-bare-pointers-alone:
    doc: The host's convention does not change what a kernel is passed.
    let: {options: host-bare-ptr-calling-convention=true}
    expect: "gpu.launch_func ... args(%_ : f32, %_ : !llvm.ptr, %_ : !llvm.ptr, %_ : i64, %_ : i64, %_ : i64)"
  levels:
    doc: A tile that a subgroup or a workgroup copies becomes a block read and a block write of one column for each lane.
    vary: {level: [subgroup, workgroup]}
    let:
      shape: "{{ '8x16' if level == 'subgroup' else '16x16' }}"
      split: "{{ '' if level == 'subgroup' else 'sg_layout = [2, 1], sg_data = [8, 16], inst_data = [8, 16], ' }}"
      layout: "#xegpu.layout<{{ split }}lane_layout = [1, 16], lane_data = [1, 1]>"
      tile: "!xegpu.tensor_desc<{{ shape }}xf32, {{ layout }}>"
    form: |
      gpu.module @intel {
        gpu.func @copy(%from: memref<16x16xf32>, %to: memref<16x16xf32>) kernel {
          %source = xegpu.create_nd_tdesc %from : memref<16x16xf32> -> {{ tile }}
          %target = xegpu.create_nd_tdesc %to : memref<16x16xf32> -> {{ tile }}
          %tile = xegpu.load_nd %source[0, 0] {layout = {{ layout }}} : {{ tile }} -> vector<{{ shape }}xf32>
          xegpu.store_nd %tile, %target[0, 0] {layout = {{ layout }}} : vector<{{ shape }}xf32>, {{ tile }}
          gpu.return
        }
      }
    expect:
      - intel_sub_group_2d_block_read_32b_8r16x1c...
      - intel_sub_group_2d_block_write_32b_8r16x1c...
      - "{{ 'BuiltIn SubgroupId' if level == 'workgroup' }}"
