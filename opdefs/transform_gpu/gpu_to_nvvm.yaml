format: 1
name: transform.apply_conversion_patterns.gpu.gpu_to_nvvm
extends: kernel-conversion
summary: Converts kernels, ids, barriers, shuffles and math to the NVVM dialect.
description: |
  The core of `convert-gpu-to-nvvm`, for a script that puts a conversion together itself. Math ops become calls into
  NVIDIA's libdevice. Ops of `arith`, `memref` and `cf` need their own dialects' patterns.

  Matrix ops and subgroup reductions have sets of their own. `gpu.all_reduce`, `gpu.global_id` and 64-bit shuffles
  must have been expanded by `transform.apply_patterns.gpu.gpu_rewrite_patterns`.
syntax: "transform.apply_conversion_patterns.gpu.gpu_to_nvvm [{benefit = N : i16}]"
see:
  - convert-gpu-to-nvvm
  - transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
  - transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
changes:
  21: "`benefit` was added."
  24: The benefit is written `benefit = N`, with no braces. A barrier becomes `nvvm.barrier`.
attributes:
  benefit:
    is: I16Attr
    default: "1"
    value: "{{ benefit ~ ' : i16' if release >= 21 }}"
    doc: Where another set has a pattern for the same op, the higher benefit wins. Most have 1.

parameters:
  benefit: [1, 0, 10]
where: release >= 21 or benefit == 1
let:
  applied: "{{ name }} {{ '{benefit = %d : i16}' % benefit if benefit != 1 }}"
  queries: {thread_id: nvvm.read.ptx.sreg.tid, block_id: nvvm.read.ptx.sreg.ctaid}
  barrier: "nvvm.barrier{{ 0 if release < 24 }}"
  spaces: {global: 1, workgroup: 3, private: ""}

rules:
  benefit:
    text: Above 1, a math op becomes a libdevice call even where the LLVM dialect has an intrinsic. At 0 the intrinsic wins.
  leaves-the-rest:
    text: Ops that belong to the other sets are not converted.

lowering:
  benefit:
    proves: benefit
    vary: {benefit: [0, 10]}
    after: transform.apply_conversion_patterns.dialect_to_llvm "math"
    let:
      parameters: "%value: f32, %out: memref<f32>"
      kernel: "%power = math.exp %value : f32\nmemref.store %power, %out[] : memref<f32>"
    expect: |
      llvm.func @kernel(%value: f32
      %power = {{ "llvm.call @__nv_expf" if benefit else "llvm.intr.exp" }}(%value)
      memref.store %power
  leaves-the-rest:
    proves: leaves-the-rest
    let:
      parameters: "%value: i32, %tile: memref<16x16xf16>"
      kernel: |
        %id = gpu.global_id x
        %sum = gpu.subgroup_reduce add %value uniform : (i32) -> i32
        %matrix = gpu.subgroup_mma_load_matrix %tile[%id, %id] {leadDimension = 16 : index} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    expect: |
      llvm.func @kernel(
      gpu.global_id x
      gpu.subgroup_reduce add
      gpu.subgroup_mma_load_matrix

execution:
  exchange: {routes: nvvm}
