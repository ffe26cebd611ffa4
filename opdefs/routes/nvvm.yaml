format: 1
title: NVVM
doc: NVIDIA GPUs, through the NVVM dialect to PTX.
let:
  options: ""
  chip: sm_90
lower: >-
  gpu.module(convert-scf-to-cf, convert-gpu-to-nvvm{{ options | between("{", "}") }}, reconcile-unrealized-casts)
assemble:
  assemble:
    - passes: >-
        nvvm-attach-target{chip={{ chip }} features=+ptx80 O=1}, gpu-module-to-binary{format=isa}
    - tool: object
execute:
  stages:
    lower:
      - find: '(?ms)^( *)module attributes \{transform\.with_named_sequence\} \{$.*?^\1\}$'
      - passes: >-
          gpu-lower-to-nvvm-pipeline{cubin-format=isa cubin-chip={{ chip }} cubin-features=+ptx80}
    assemble: {tool: host-object}
