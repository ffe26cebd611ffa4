format: 1
name: gpu-module-to-binary
kind: pass
group: Binaries and targets
summary: Compiles each GPU module for each of its targets.
description: |
  Replaces each `gpu.module` with a `gpu.binary` of the same name, which holds one object for each target, in the
  targets' order. The module must already be lowered: to the LLVM dialect for NVVM, ROCDL and XeVM, and to one nested
  `spirv.module` for SPIR-V.

  | `format` | NVVM | ROCDL | XeVM |
  |---|---|---|---|
  | `offloading`, `llvm` | bitcode | bitcode | bitcode |
  | `assembly`, `isa` | PTX | AMDGPU assembly | SPIR-V as text |
  | `binary`, `bin` | cubin, by `ptxas` | code object, by ROCm's `ld.lld` | SPIR-V |
  | `fatbinary`, `fatbin` | cubin and PTX, by `ptxas` and `fatbinary` | as `bin` | native code, by `ocloc` |

  A SPIR-V target always gives a SPIR-V binary. Formats that name no tool need only LLVM, built with that target.
syntax: "gpu-module-to-binary{format=FORMAT}"
see: [gpu.binary, gpu.object, gpu.module, nvvm-attach-target, rocdl-attach-target, spirv-attach-target, xevm-attach-target]
changes:
  20: "`section` was added."
  22: It compiles for `#xevm.target`.

options:
  toolkit: {type: string, doc: "The folder of the vendor's tools and device libraries."}
  l: {type: list of string, doc: Bitcode libraries to link into every module.}
  opts: {type: string, doc: "Further arguments for the vendor's tools."}
  format: {type: string, default: fatbin, doc: How far to compile.}
  section: {type: string, doc: The ELF section of the host program in which the object is placed.}

passes: gpu-module-to-binary{format={{ output }}{{ options | between(" ") }}}
where: release >= 21 or dialect != "xevm"
let:
  options: ""
  output: isa
  dialect: nvvm
  targets: "#{{ dialect }}.target"
  handler: ""
  extra: ""
context: file
form: |
  gpu.module @kernels {{ handler }} {{ targets | between("[", "]") }} {
    llvm.func @fill(%address: !llvm.ptr<1>, %value: i32) attributes {gpu.kernel, {{ dialect }}.kernel} {
      {{ extra }}
      llvm.store %value, %address : i32, !llvm.ptr<1>
      llvm.return
    }
  }

rules:
  has-target:
    text: Every module has a target.
    error: the module has no target attributes
    rejects: {targets: ""}
  lowered:
    text: A module holds only ops that its target can translate.
    error: An error happened while serializing the module
    rejects:
      - {extra: {thread-id: "%thread = gpu.thread_id x"}}
      - {targets: {spirv: "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"}}
  known-format:
    text: The format is one of the eight names.
    error: Invalid format specified
    rejects: {output: elf}
  libraries-exist:
    text: Each library is a file.
    error: missing.bc...does not exist or is not a file
    rejects: {options: {missing: l=missing.bc}}

lowering:
  bitcode:
    vary:
      - {output: llvm, dialect: [nvvm, rocdl, xevm]}
      - {output: offloading, dialect: nvvm}
    gone: gpu.module
    expect: gpu.binary @kernels [#gpu.object<{{ targets }}, offload = "BC\C0\DE...
  assembly:
    vary:
      - {output: isa, dialect: [nvvm, rocdl, xevm]}
      - {output: assembly, dialect: nvvm}
    let:
      code:
        nvvm: .target sm_50...entry fill(...st.global.b32
        rocdl: amdgcn-amd-amdhsa--gfx900...global_store_dword
        xevm: OpMemoryModel Physical64 OpenCL...OpStore
    gone: gpu.module
    expect: gpu.binary @kernels [#gpu.object<{{ targets }},... assembly = "...{{ code[dialect] }}
  xevm-binary:
    vary: {output: [bin, binary]}
    let: {dialect: xevm}
    expect: gpu.binary @kernels [#gpu.object<#xevm.target, bin = "\03\02#\07...fill
  spirv:
    doc: The object starts with SPIR-V's magic number, whatever the format.
    vary: {output: [fatbin, fatbinary, isa]}
    form: |
      gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {
        spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
          spirv.func @idle() "None" {
            spirv.Return
          }
          spirv.EntryPoint "GLCompute" @idle
        }
      }
    expect: gpu.binary @kernels [#gpu.object<#spirv.target_env<..."\03\02#\07\00\00\01\00...idle
  several-targets:
    let:
      targets: '#nvvm.target<chip = "sm_90">, #nvvm.target<chip = "sm_70">'
    expect: |
      gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_90">
      O = 2 : i32}
      .target sm_90
      #gpu.object<#nvvm.target<chip = "sm_70">
      O = 2 : i32}
      .target sm_70
  several-modules:
    doc: Each binary holds its own module's code, and no other.
    after: |
      gpu.module @more [#nvvm.target] {
        llvm.func @idle() attributes {nvvm.kernel} {
          llvm.return
        }
      }
    expect: |
      gpu.binary @kernels
      not idle
      .entry fill(
      not idle
      gpu.binary @more
      not fill
      .entry idle(
      not fill
  handler:
    doc: The binary takes over the module's choice of object.
    let:
      handler: "<#gpu.select_object<1>>"
      targets: '#nvvm.target, #nvvm.target<chip = "sm_70">'
    expect: 'gpu.binary @kernels <#gpu.select_object<1 : i64>> ['
  section:
    since: 20
    let: {options: section=.kernels}
    expect: 'properties = {...section = ".kernels"}'
  no-toolkit:
    doc: Assembly needs none of the vendor's tools, so where they are and what they are told does not matter.
    let: {options: toolkit=nowhere opts=--no-such-flag}
    expect: .entry fill(
  optimization-level:
    doc: The target's level decides whether a store that is overwritten remains.
    vary: {level: [0, 2]}
    let:
      targets: "#nvvm.target<O = {{ level }}>"
      extra: |
        %first = llvm.mlir.constant(1234567 : i32) : i32
        llvm.store %first, %address : i32, !llvm.ptr<1>
    expect: |
      {{ "#nvvm.target<O = 0>" if not level }}
      O = {{ level }} : i32}
      .entry fill(
      {{ "not " if level }}1234567
