format: 1
name: transform.apply_conversion_patterns.gpu.gpu_to_rocdl
extends: kernel-conversion
since: 21
summary: Converts kernels, ids, barriers, shuffles and math to the ROCDL dialect.
description: |
  The core of `convert-gpu-to-rocdl`, for a script that puts a conversion together itself. The runtime is always
  HIP, which decides how `gpu.printf` is converted. Math ops become calls into AMD's device library. Ops of `arith`,
  `memref` and `cf` need their own dialects' patterns.

  `gpu.all_reduce` and `gpu.global_id` must have been expanded by `transform.apply_patterns.gpu.gpu_rewrite_patterns`.
syntax: 'transform.apply_conversion_patterns.gpu.gpu_to_rocdl chipset = "NAME"'
assembly_format: "`chipset` `=` $chipset attr-dict"
see: [convert-gpu-to-rocdl, transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu]
changes:
  24: "`chipset` is named `arch`, and is written `<arch = \"NAME\">`. A barrier becomes `rocdl.s.barrier`."
attributes:
  chipset: {is: StrAttr, value: '"{{ chipset }}"', doc: "The processor, such as `gfx942`."}

parameters:
  chipset: [gfx942, gfx90a, gfx1100]
let:
  applied: '{{ name }} chipset = "{{ chipset }}"'
  dialect: rocdl
  queries: {thread_id: rocdl.workitem.id, block_id: rocdl.workgroup.id}
  barrier: "rocdl.{{ 's.' if release >= 24 }}barrier"
  spaces: {global: 1, workgroup: 3, private: 5}

rules:
  known-chipset:
    text: "`chipset` is `gfx`, a decimal major version, and one hexadecimal digit each for the minor version and the stepping."
    error: "Invalid chipset name: {{ chipset }}"
    rejects: {chipset: ["", sm_90, "942", gfx, gfx94, gfx9z2]}
  hip:
    text: "`gpu.printf` becomes calls to HIP's device library."

lowering:
  printf:
    proves: hip
    let: {kernel: 'gpu.printf "here"'}
    gone: gpu.printf
    expect: |
      %message = llvm.call @__ockl_printf_begin(
      llvm.call @__ockl_printf_append_string_n(%message,
  math:
    proves: kernel
    let:
      parameters: "%value: f32, %out: memref<f32>"
      kernel: "%tangent = math.tanh %value : f32\nmemref.store %tangent, %out[] : memref<f32>"
    expect: |
      llvm.func @kernel(%value: f32
      %tangent = llvm.call @__ocml_tanh_f32(%value)
      memref.store %tangent

execution:
  exchange: {routes: rocdl}
