format: 1
title: ROCDL
doc: AMD GPUs, through the ROCDL dialect to AMDGPU assembly.
let:
  options: ""
  chip: gfx942
lower: >-
  gpu.module(convert-scf-to-cf, convert-gpu-to-rocdl{chipset={{ chip }}{{ options | between(" ") }}},
  reconcile-unrealized-casts)
assemble:
  assemble: &assemble
    - passes: "rocdl-attach-target{chip={{ chip }} O=1}, gpu-module-to-binary{format=isa}"
    - tool: object
assembler:
  feature: amdgpu
  ir: "gpu.module @m [#rocdl.target] {}"
  passes: gpu-module-to-binary{format=isa}
  absent: (?i)was not built|not built with|Failed to lookup target|Unable to find target
  packages: rocm-device-libs
  toolkit: {ROCM_PATH: lib}
execute:
  lacks: [host, cluster, sparse, sparse-2to4]
  stages:
    lower:
      - find: '(?ms)^( *)module attributes \{transform\.with_named_sequence\} \{$.*?^\1\}$'
      - passes: >-
          gpu-launch-sink-index-computations, gpu-kernel-outlining, expand-strided-metadata, lower-affine,
          gpu.module(convert-scf-to-cf, convert-gpu-to-rocdl{chipset={{ chip }} runtime=HIP},
          reconcile-unrealized-casts)
    assemble: *assemble
