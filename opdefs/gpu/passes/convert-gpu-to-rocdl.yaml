format: 1
name: convert-gpu-to-rocdl
extends: llvm-conversion
summary: Lowers the code in a GPU module to the LLVM and ROCDL dialects.
description: |
  Runs on a `gpu.module`. Each `gpu.func` becomes an `llvm.func`, `gpu` and `amdgpu` ops become ROCDL intrinsics, and
  `math` ops become calls into AMD's device library. `arith`, `cf`, `func`, `memref` and `vector` are lowered along with
  them; `scf` and `affine` must be lowered first. A module without an LLVM data layout gets AMDGPU's.

  Always give `chipset`: the default names no real GPU, and the intrinsics differ between generations.
syntax: "gpu.module(convert-gpu-to-rocdl{chipset=CHIP runtime=RUNTIME})"
see: [rocdl-attach-target, gpu-to-llvm]
changes:
  20: It leaves no casts between a memref and its descriptor, and lowers `amdgpu.lds_barrier` for `gfx1201` too.
  21: "`allowed-dialects` was added."
options:
  chipset: {type: string, default: gfx000, doc: The GPU that the code will run on.}
  runtime: {type: Runtime, default: unknown, doc: "`HIP` or `OpenCL`, which print in different ways. With `unknown`, `gpu.printf` has no lowering."}
let:
  dialect: rocdl
  thread_id: rocdl.workitem.id.x
  erf: {f32: __ocml_erf_f32, f64: __ocml_erf_f64}
  not_static: requires all memrefs to have static shape
  printing: |
    gpu.module @kernels {
      gpu.func @greet() kernel {
        gpu.printf "hello"
        gpu.return
      }
    }

rules:
  chipset-name:
    text: The chipset is `gfx`, a decimal major version, and two hexadecimal digits.
    error: "Invalid chipset name: {{ options.removeprefix('chipset=') }}"
    rejects: {options: {no-prefix: chipset=942, too-short: chipset=gfx94, not-hex: chipset=gfx90z}}
    accepts: {options: {hex: chipset=gfx90a, long: chipset=gfx1201}}
  printing-needs-runtime:
    text: A module that prints needs `runtime`.
    error: failed to legalize operation 'gpu.printf'
    form: "{{ printing }}"
    let: {options: runtime=HIP}
    rejects: {options: {unknown: runtime=unknown}}

lowering:
  runtime:
    vary: {runtime: [HIP, OpenCL]}
    form: "{{ printing }}"
    let:
      options: runtime={{ runtime }}
      printer: {HIP: __ockl_printf_append_string_n, OpenCL: printf}
    expect: llvm.call @{{ printer[runtime] }}(
  chipset:
    doc: From `gfx12` on, a barrier is a signal and a wait.
    since: 20
    vary: {chip: [gfx942, gfx1201]}
    let:
      options: chipset={{ chip }}
      barrier: {gfx942: rocdl.s.barrier$, gfx1201: rocdl.s.barrier.signal}
    form: |
      gpu.module @kernels {
        gpu.func @wait() kernel {
          amdgpu.lds_barrier
          gpu.return
        }
      }
    expect: "{{ barrier[chip] }}"
  data-layout:
    doc: Private memory is address space 5.
    expect: gpu.module @kernels attributes {llvm.data_layout = "e-p:64:64-...-A5-
  own-data-layout:
    form: 'gpu.module @kernels attributes {llvm.data_layout = "e-p:32:32"} {}'
    expect: gpu.module @kernels attributes {llvm.data_layout = "e-p:32:32"}
