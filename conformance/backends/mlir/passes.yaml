format: 1
defects:
  pipeline-bare-pointer-mismatch:
    title: The XeVM pipeline's bare-pointer options make a launch and its kernel disagree
    right: A launch passes exactly the arguments that its kernel takes.
    actual: >-
      With `host-bare-ptr-calling-convention` or `kernel-bare-ptr-calling-convention`, the launch passes one pointer
      for a memref, and the kernel takes five arguments for it. This is read from the IR, and was not run.
    releases: [22]
    seen:
      - {cases: gpu-lower-to-xevm-pipeline/lowering/host-bare-pointers-alone, stage: expect, symptom: "Couldn't match \"gpu.launch_func", when: spirv-target}
      - {cases: gpu-lower-to-xevm-pipeline/lowering/bare-pointers, stage: expect, symptom: "excluded string.*OpFunctionParameter", when: spirv-target}
  nvvm-pipeline-default-ptx:
    title: The NVVM pipeline aborts on a chip from `sm_75` on, unless a PTX version is given too
    right: The PTX version is raised to the oldest that the chip allows, as before 22.
    actual: >-
      The default of `cubin-features` is `+ptx60`. LLVM takes it for the user's choice, and ends the process with a
      fatal error. An empty `cubin-features=` avoids it.
    releases: [22]
    seen:
      cases: gpu-lower-to-nvvm-pipeline/lowering/chip-alone
      stage: lower
      symptom: crash(?s:.*)PTX version 6.0 does not support|fail.*PTX version 6.0 does not support
  attach-target-unchecked-options:
    title: Passes that attach a target do not check their options
    right: An option that the attribute's verifier refuses gives an error.
    actual: The pass aborts where assertions are on. Elsewhere it prints an attribute that cannot be parsed, or crashes.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: "(nvvm|rocdl|xevm)-attach-target/invalid", stage: refuse, symptom: "crash.*verifyInvariants", when: assertions}
      - {cases: "(nvvm|rocdl|xevm)-attach-target/invalid", except: "*/options=no-chip", stage: refuse, symptom: the compiler accepted it, when: not assertions}
      - {cases: nvvm-attach-target/invalid/chip-is-named/options=no-chip, stage: refuse, symptom: crash, when: not assertions, erratic: true}
  spirv-attach-target-unknown-names:
    title: "`spirv-attach-target` says nothing about a name that it does not know"
    right: An error names the misspelt word.
    actual: A capability or an extension is dropped. For any other option the pass fails with no message.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: spirv-attach-target/invalid/known-features, stage: refuse, symptom: the compiler accepted it}
      - {cases: spirv-attach-target/invalid/known-names, stage: refuse, symptom: is empty}
  module-to-binary-unknown-format:
    title: "`gpu-module-to-binary` goes on after refusing a format"
    right: The pass stops with its error.
    actual: It reads a format that was never set, which aborts where assertions are on.
    upstream: https://github.com/llvm/llvm-project/issues/116346
    releases: [20, 22]
    seen: {cases: gpu-module-to-binary/invalid/known-format, stage: refuse, symptom: "crash.*_M_is_engaged", when: assertions}
  xevm-pipeline-subgroup-offsets:
    title: The XeVM pipeline aborts on a subgroup's tile with constant offsets
    right: The load and the store are spread over the lanes.
    actual: An assertion about static and dynamic offsets fails, where assertions are on.
    releases: [22]
    seen: {cases: gpu-lower-to-xevm-pipeline/lowering/levels/level=subgroup, stage: lower, symptom: "crash.*getMixedValues", when: assertions}
  spirv-version-mismatch:
    title: A shader for SPIR-V 1.4 or later is invalid
    right: The module's version and its entry point's interface agree.
    actual: >-
      `spirv-lower-abi-attrs` lists the buffers in the interface, as the target's version demands. `spirv-update-vce` then
      declares an older version, which forbids that.
    releases: [20, 21, 22]
    seen:
      - cases: convert-gpu-to-spirv/lowering/vulkan/versions/version=v1.(4|5|6)
        stage: validate
        symptom: &interface In SPIR-V 1.3 or earlier, OpEntryPoint interfaces must be
        workaround: &raise
          name: declare-version-1-4
          before: assemble
          do: {find: 'requires #spirv\.vce<v1\.[0-3],', replace: "requires #spirv.vce<v1.4,"}
      - {cases: convert-gpu-to-spirv/execution/branches/version=v1.(4|6), when: vulkan, stage: validate, symptom: *interface, workaround: *raise}
  spirv-empty-loop-result:
    title: In SPIR-V, an `scf.for` that does not iterate loses its initial values
    right: The loop's results are its initial values.
    actual: They are read from variables that only the body stores to, and so are undefined.
    upstream: https://github.com/llvm/llvm-project/issues/211981
    releases: [19, 20, 21, 22]
    seen: {cases: "convert-gpu-to-spirv/execution/loops/statement=for,*,bounds=empty-too", when: vulkan|opencl, stage: compare, symptom: "results: . of 8 elements are wrong"}
  spirv-atomic-semantics:
    title: Atomics, and stores of narrow integers that are packed into words, are invalid for Vulkan
    right: An atomic is relaxed, or names the memory that it orders.
    actual: It is `AcquireRelease`, with no storage class.
    upstream: https://github.com/llvm/llvm-project/pull/195049
    releases: [19, 20, 21, 22]
    seen:
      - cases: convert-gpu-to-spirv/lowering/vulkan/atomic
        stage: validate
        symptom: &semantics VUID-StandaloneSpirv-MemorySemantics-10870
        workaround: &storage
          name: order-uniform-memory
          before: assemble
          do: {find: '(spirv\.Atomic\w+ <\w+> <AcquireRelease)>', replace: '\1|UniformMemory>'}
      - cases: ["convert-gpu-to-spirv/execution/element-types/*,capabilities=Shader", convert-parallel-loops-to-gpu/execution/outer-effect]
        when: vulkan
        stage: validate
        symptom: *semantics
        workaround: *storage
  barrier-removed-between-aliases:
    title: Barrier elimination misses that a value may be another name for an allocation
    right: The barrier between a write through one name and a read through the other stays.
    actual: >-
      It is removed, which makes a race, if the second name comes from `arith.select`, `scf.if`,
      `memref.reinterpret_cast`, `memref.assume_alignment` or `memref.memory_space_cast`. This is read from the IR,
      and was not run.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu-eliminate-barriers/lowering/aliases/alias=(aligned|other-space|reinterpreted|selected|yielded), when: not release-24, stage: expect, symptom: &removed "Couldn't match \"gpu.barrier"}
  barrier-removed-in-callee:
    title: Barrier elimination forgets a device function's callers
    right: A barrier stays unless the accesses of every caller are known not to need it.
    actual: >-
      A barrier with no access after it in its own function is removed, which makes a race in the caller. This is read
      from the IR, and was not run.
    releases: [21, 22, 24]
    seen: {cases: gpu-eliminate-barriers/lowering/in-callee, stage: expect, symptom: *removed}
  parallel-outer-effects:
    title: The effects of an outer `scf.parallel` are repeated by every thread of the inner one
    right: They happen once, in order with the inner loop, or the nest is left alone.
    actual: Each thread runs them, with no condition and no barrier.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: convert-parallel-loops-to-gpu/lowering/left-alone/work=write-after, stage: lower, symptom: "excluded string.*gpu.launch"}
      - {cases: convert-parallel-loops-to-gpu/execution/outer-effect, when: nvvm|vulkan, stage: compare, symptom: "expected 1, actual 5"}
  parallel-reduction-initial-value:
    title: A reduction in an `scf.parallel` loses its initial value
    right: The result combines the initial value with every iteration's.
    actual: The `gpu.all_reduce` of the iterations is the whole result.
    releases: [20, 21, 22]
    seen:
      - {cases: convert-parallel-loops-to-gpu/lowering/reduction, stage: expect, symptom: "Couldn't match \"\\[\\[_initial"}
      - {cases: convert-parallel-loops-to-gpu/execution/row-sums/initial=100, when: nvvm, stage: compare, symptom: "totals: 3 of 3 elements are wrong"}
  parallel-reduction-scope:
    title: A reduction in an `scf.parallel` covers the block, whatever the loop is mapped to
    right: It covers the loop's own iterations, or the nest is left alone.
    actual: A loop mapped to blocks is not reduced at all. Under an outer loop that is mapped to threads, its iterations are mixed in.
    releases: [20, 21, 22]
    seen:
      - {cases: convert-parallel-loops-to-gpu/lowering/reduction-elsewhere/unit=block_y, stage: lower, symptom: "excluded string.*gpu.all_reduce"}
      - {cases: convert-parallel-loops-to-gpu/execution/row-sums/processor=thread_y, when: nvvm, stage: compare, symptom: "totals: 3 of 3 elements are wrong"}
  empty-loop-launch:
    title: A mapped loop with no iterations becomes a launch that the driver refuses
    right: Nothing is launched, and the program goes on.
    actual: The launch has a size of zero, or a negative one if the upper bound is below the lower.
    releases: [22]
    seen:
      cases: (convert-parallel-loops-to-gpu|convert-affine-for-to-gpu)/execution/empty
      when: nvvm
      stage: run
      symptom: cuLaunchKernelEx gave CUDA_ERROR_INVALID_VALUE|the sizes .*-3.* do not fit|non-zero value expected for maxntid
  parallel-short-mapping:
    title: A `mapping` that is shorter than its loop's rank gives invalid IR
    right: The conversion refuses it.
    actual: The induction variables that have no entry become null operands.
    releases: [19, 20, 21, 22]
    seen: {cases: convert-parallel-loops-to-gpu/invalid/mapping-entries, stage: refuse, symptom: null operand found}
  affine-six-dimensions:
    title: Mapping three loops to blocks and three to threads crashes
    right: All six become ids.
    actual: A build with assertions reads through a null pointer. One without them is right.
    releases: [22]
    seen:
      - {cases: "convert-affine-for-to-gpu/lowering/dimensions/blocks=3,threads=3", when: assertions, stage: lower, symptom: "crash.*SIGSEGV"}
      - {cases: "convert-affine-for-to-gpu/execution/iterations/blocks=3,threads=3,*", when: assertions, stage: apply, symptom: "crash.*SIGSEGV"}
  affine-zero-dimensions-unchecked:
    title: With no block or no thread dimensions, `convert-affine-for-to-gpu` checks nothing
    right: A nest that is too shallow, or more than three dimensions, gives the usual error.
    actual: The pass crashes, or goes on with an id that does not exist.
    releases: [19, 20, 21, 22]
    seen:
      cases: "convert-affine-for-to-gpu/invalid/(deep-enough|three-dimensions)/(blocks|threads)=0,*"
      stage: refuse
      symptom: crash|the compiler accepted it
      erratic: true
  affine-carried-values:
    title: "`convert-affine-for-to-gpu` crashes on a loop that has `iter_args`"
    right: The nest is refused.
    actual: The loop is erased while its arguments are still in use.
    upstream: https://github.com/llvm/llvm-project/issues/116044
    releases: [19, 20, 21, 22]
    seen: {cases: convert-affine-for-to-gpu/invalid/no-carried-values, stage: refuse, symptom: crash, erratic: true}
  vector-contract-kind:
    title: "`convert-vector-to-gpu` ignores how a contraction combines its products"
    right: A contraction whose kind is not `add` stays on vectors.
    actual: It becomes a matrix product, which adds. This is read from the IR, and was not run.
    releases: [19, 20, 21, 22]
    seen: {cases: convert-vector-to-gpu/lowering/left-alone/kind=*, stage: lower, symptom: "excluded string.*subgroup_mma_compute"}
  vector-chain-unchecked:
    title: "`convert-vector-to-gpu` rewrites chains that it cannot finish"
    right: The chain stays on vectors.
    actual: >-
      A read from a tensor or a broadcast of a row gives an op that fails to verify. A result that leaves an `scf.if`
      crashes. The upstream report is of the crash alone.
    upstream: https://github.com/llvm/llvm-project/issues/205068
    releases: [19, 20, 21, 22]
    seen:
      - {cases: convert-vector-to-gpu/lowering/left-alone/read_c=(broadcast-row|tensor), stage: lower, symptom: "op operand #0 must be"}
      - {cases: convert-vector-to-gpu/lowering/left-alone/multiply=in-branch, stage: lower, symptom: crash, erratic: true}
also:
  spirv-mma-memory-model:
    - cases: convert-vector-to-gpu/execution
      when: vulkan
      stage: validate
      symptom: the VulkanMemoryModel capability must also be declared
      workaround:
        name: declare-vulkan-memory-model
        before: assemble
        do: {find: 'Logical GLSL450 (requires #spirv\.vce<v1\.\d, \[)', replace: 'Logical Vulkan \1VulkanMemoryModel, '}
  lavapipe-wide-mma:
    - {cases: convert-vector-to-gpu/execution, when: [mesa-lavapipe, subgroup-16], stage: run, symptom: crash, erratic: true}
    - {cases: convert-vector-to-gpu/execution, when: [mesa-lavapipe, subgroup-16], stage: compare, symptom: wrong|guard zone, erratic: true}
  spirv-only-kernels:
    - {cases: convert-gpu-to-spirv/lowering/(vulkan|opencl)/function, stage: lower, symptom: failed to legalize operation 'func.func'}
unsupported:
  spirv-reinterpret-cast:
    reason: The conversion to SPIR-V cannot reinterpret an argument of static shape, and Vulkan has no pointer arithmetic.
    seen:
      cases: "gpu-decompose-memrefs/execution/(row-and-column|window/made=kernel,*)"
      when: vulkan|opencl
      stage: lower
      symptom: failed to legalize operation 'memref.reinterpret_cast'
  opencl-atomics:
    reason: The conversion to SPIR-V has no atomics on an OpenCL kernel's arguments of static shape.
    seen:
      - {cases: convert-gpu-to-spirv/lowering/opencl/atomic, stage: lower, symptom: &atomic failed to legalize operation 'memref.atomic_rmw'}
      - {cases: convert-parallel-loops-to-gpu/execution/outer-effect, when: opencl, stage: lower, symptom: *atomic}
  pipelines-narrow-index:
    reason: The pipelines give the width of `index` to only some of their passes, so casts between the two widths remain.
    seen:
      - {cases: gpu-lower-to-nvvm-pipeline/lowering/narrow-index/element=computed, stage: lower, symptom: "Translation failed for operation: builtin.unrealized_conversion_cast"}
      - {cases: gpu-lower-to-xevm-pipeline/lowering/narrow-index, stage: lower, symptom: "Translation failed for operation: builtin.unrealized_conversion_cast", when: spirv-target}
  nvvm-pipeline-affine-loops:
    reason: The NVVM pipeline lowers `scf` before `affine`, so the loop that an `affine.for` becomes is never lowered.
    seen: {cases: gpu-lower-to-nvvm-pipeline/lowering/affine-loop, stage: lower, symptom: Translation failed for operation}
  targets-not-built:
    reason: A build of LLVM that has only the NVPTX target cannot compile for AMD or Intel GPUs.
    seen:
      - {cases: "gpu-module-to-binary/lowering/*dialect=rocdl", stage: lower, symptom: target was not built, when: not amdgpu}
      - cases: [gpu-lower-to-xevm-pipeline/lowering, "gpu-module-to-binary/lowering/(*dialect=xevm|xevm-binary)"]
        except: "*/levels/level=subgroup"
        stage: lower
        symptom: for SPIRV without having the target built
        when: not spirv-target
  nvvm-pipeline-host-bare-pointers:
    reason: >-
      The NVVM pipeline's help says to leave `host-bare-ptr-calling-convention` off. With it, host functions still
      take descriptors.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu-lower-to-nvvm-pipeline/lowering/host-bare-pointers, stage: expect, symptom: "Couldn't match \"llvm.func @scale"}
  nvvm-pipeline-host-bare-pointers-alone:
    reason: >-
      The NVVM pipeline's help says to leave `host-bare-ptr-calling-convention` off. With that option alone, a launch
      passes one pointer for a memref, and its kernel takes five arguments for it.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu-lower-to-nvvm-pipeline/lowering/host-bare-pointers-alone, stage: expect, symptom: "Couldn't match \"gpu.launch_func"}
