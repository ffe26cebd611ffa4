# pip install iree-base-compiler==3.14.0, which puts iree-opt on PATH.
format: 1
title: IREE, with LLVM 24 in development
compiler: {opt: iree-opt}
include: mlir/*.yaml
unsupported:
  iree-passes:
    reason: IREE registers only the passes that it uses. Of the conversions to a target, that leaves the one to SPIR-V.
    seen:
      - cases:
          - "*/lowering/(nvvm|rocdl|llvm-spv|host)"
          - (convert-gpu-to-nvvm|convert-gpu-to-rocdl|convert-gpu-to-llvm-spv|gpu-to-llvm|*-attach-target|*-pipeline)/lowering
          - convert-(affine-for|parallel-loops|vector)-to-gpu/lowering
          - gpu.*/lowering/(inferred-range|known-range|launch-range|only-value|id-ranges|range)
          - gpu.all_reduce/lowering/in-loop
          - gpu.module/lowering/binary
        stage: lower
        symptom: &no-pass >-
          '(convert-gpu-to-(nvvm|rocdl|llvm-spv)|convert-[a-z-]+-to-gpu|gpu-to-llvm|\w+-attach-target|gpu-lower-to-\w+-pipeline|int-range-optimizations)'
          does not refer to a registered pass
      - cases:
          - (convert-gpu-to-nvvm|convert-gpu-to-rocdl|gpu-to-llvm|*-attach-target|*-pipeline)/invalid
          - convert-(affine-for|parallel-loops|vector)-to-gpu/invalid
          - gpu.func/invalid/static-attributions
        stage: valid
        symptom: *no-pass
  iree-spirv-unchecked:
    reason: IREE has no `spirv-update-vce`, so a conversion to SPIR-V meets its expectations and is then not serialized.
    seen:
      cases: "*/lowering/(vulkan|opencl)"
      except: gpu.func/lowering/vulkan/bindings
      stage: abi
      symptom: "'spirv-update-vce' does not refer to a registered pass"
  iree-dialects:
    reason: IREE does not register `async`, `dlti`, `xegpu` or `xevm`.
    seen:
      - cases: "*/invalid/*/type=!async.token"
        stage: refuse
        symptom: &no-dialect '"(async|dlti|xevm)"<.* created with unregistered dialect|Dialect `(async|xegpu). not found'
      - {cases: gpu.module/round-trip/data-layout, stage: custom, symptom: *no-dialect}
      - cases:
          - convert-gpu-to-(nvvm|rocdl)/lowering/index-width
          - gpu-lower-to-xevm-pipeline/lowering/levels
          - gpu-module-to-binary/lowering/(*dialect=xevm|xevm-binary)
          - gpu-to-llvm/lowering
          - gpu-async-region/lowering/(deferred-to-await|deferred-to-execute|not-deferred|token-for-each-user)
        stage: lower
        symptom: *no-dialect
  iree-extensions:
    reason: IREE does not load the extension that converts `math` to the LLVM dialect.
    seen:
      cases: transform.apply_conversion_patterns.gpu.gpu_to_nvvm/lowering/benefit
      stage: lower
      symptom: "extension was not loaded: math"
  iree-serializers:
    reason: IREE has `gpu-module-to-binary`, and the pass crashes there on every target.
    seen:
      - {cases: gpu-module-to-binary/lowering, stage: lower, symptom: &no-serializer crash.*SIGSEGV}
      - {cases: gpu-module-to-binary/invalid, stage: valid, symptom: *no-serializer}
