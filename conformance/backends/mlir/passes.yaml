format: 1
defects:
  pipeline-bare-pointer-mismatch:
    title: The pipelines' bare-pointer options make a launch and its kernel disagree
    right: A launch passes exactly the arguments that its kernel takes.
    actual: >-
      The launch passes one pointer for a memref, and the kernel takes five arguments for it. This follows from
      `host-bare-ptr-calling-convention` alone in both pipelines, and from `kernel-bare-ptr-calling-convention` in XeVM's.
    releases: [22]
    seen:
      - {cases: gpu-lower-to-nvvm-pipeline/lowering/host-bare-pointers-alone, stage: expect, symptom: "Couldn't match \"gpu.launch_func"}
      - {cases: gpu-lower-to-xevm-pipeline/lowering/host-bare-pointers-alone, stage: expect, symptom: "Couldn't match \"gpu.launch_func", when: amdgpu}
      - {cases: gpu-lower-to-xevm-pipeline/lowering/bare-pointers, stage: expect, symptom: "excluded string.*OpFunctionParameter", when: amdgpu}
  nvvm-pipeline-host-bare-pointers:
    title: The NVVM pipeline does not give host functions bare pointers
    right: With `host-bare-ptr-calling-convention`, a host function takes one pointer for each memref.
    actual: Functions are lowered before the pass that has the option, so they take descriptors.
    releases: [22]
    seen: {cases: gpu-lower-to-nvvm-pipeline/lowering/host-bare-pointers, stage: expect, symptom: "Couldn't match \"llvm.func @scale"}
  attach-target-unchecked-options:
    title: Passes that attach a target do not check their options
    right: An option that the attribute's verifier refuses gives an error.
    actual: The pass aborts where assertions are on. Elsewhere it prints an attribute that cannot be parsed, or crashes.
    releases: [22]
    seen:
      - {cases: "(nvvm|rocdl|xevm)-attach-target/invalid", stage: refuse, symptom: "crash.*verifyInvariants", when: assertions}
      - {cases: "(nvvm|rocdl|xevm)-attach-target/invalid", except: "*/options=no-chip", stage: refuse, symptom: the compiler accepted it, when: not assertions}
      - {cases: nvvm-attach-target/invalid/chip-is-named/options=no-chip, stage: refuse, symptom: crash, when: not assertions, erratic: true}
  spirv-attach-target-unknown-names:
    title: "`spirv-attach-target` says nothing about a name that it does not know"
    right: An error names the misspelt word.
    actual: A capability or an extension is dropped. For any other option the pass fails with no message.
    releases: [22]
    seen:
      - {cases: spirv-attach-target/invalid/known-features, stage: refuse, symptom: the compiler accepted it}
      - {cases: spirv-attach-target/invalid/known-names, stage: refuse, symptom: is empty}
  module-to-binary-unknown-format:
    title: "`gpu-module-to-binary` goes on after refusing a format"
    right: The pass stops with its error.
    actual: It reads a format that was never set, which aborts where assertions are on.
    releases: [22]
    seen: {cases: gpu-module-to-binary/invalid/known-format, stage: refuse, symptom: "crash.*_M_is_engaged", when: assertions}
  xevm-pipeline-subgroup-offsets:
    title: The XeVM pipeline aborts on a subgroup's tile with constant offsets
    right: The load and the store are spread over the lanes.
    actual: An assertion about static and dynamic offsets fails, where assertions are on.
    releases: [22]
    seen: {cases: gpu-lower-to-xevm-pipeline/lowering/levels/level=subgroup, stage: lower, symptom: "crash.*getMixedValues", when: assertions}
unsupported:
  pipelines-narrow-index:
    reason: The pipelines give the width of `index` to only some of their passes, so casts between the two widths remain.
    seen:
      - {cases: gpu-lower-to-nvvm-pipeline/lowering/narrow-index/element=computed, stage: lower, symptom: "Translation failed for operation: builtin.unrealized_conversion_cast"}
      - {cases: gpu-lower-to-xevm-pipeline/lowering/narrow-index, stage: lower, symptom: "Translation failed for operation: builtin.unrealized_conversion_cast", when: amdgpu}
  targets-not-built:
    reason: A build of LLVM that has only the NVPTX target cannot compile for AMD or Intel GPUs.
    seen:
      - {cases: "gpu-module-to-binary/lowering/*dialect=rocdl", stage: lower, symptom: target was not built, when: not amdgpu}
      - cases: [gpu-lower-to-xevm-pipeline/lowering, "gpu-module-to-binary/lowering/(*dialect=xevm|xevm-binary)"]
        except: "*/levels/level=subgroup"
        stage: lower
        symptom: for SPIRV without having the target built
        when: not amdgpu
