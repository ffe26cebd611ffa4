format: 1
defects:
  spirv-attribution:
    title: The conversion to SPIR-V forgets a kernel's workgroup and private attributions
    right: Each attribution becomes a variable, or the conversion is refused.
    actual: The conversion aborts where assertions are on, and otherwise, if one is used, makes a function that fails to verify.
    upstream: https://github.com/llvm/llvm-project/pull/189744
    releases: [19, 20, 21, 22, 24]
    seen:
      - cases: gpu.func/lowering/(vulkan|opencl)/any/(workgroup|private)=*
        when: assertions
        stage: lower
        symptom: &forgotten "crash[\\s\\S]*idx < size|can only contain spirv"
      - cases: gpu.(func|launch)/execution/(workgroup-memory|private-memory|both-memories)
        when: vulkan|opencl
        stage: lower
        symptom: *forgotten
        workaround:
          name: attributions-as-allocations
          before: lower
          do:
            - &workgroup
              find: '(?m)workgroup\((%\w+) ?: (memref<[^>]*>)(?:, )?(.*\{)$'
              replace: 'workgroup(\3\n\1 = memref.alloc() : \2'
            - *workgroup
            - &private
              find: '(?m)private\((%\w+) ?: (memref<[^>]*>)(?:, )?(.*\{)$'
              replace: 'private(\3\n\1 = memref.alloca() : \2'
            - *private
  attribution-dynamic-shape:
    title: An attribution of dynamic shape aborts the conversion to LLVM
    right: The verifier or the conversion refuses it.
    actual: The conversion fails an assertion, or without assertions declares an array of 2⁶³ elements.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.func/invalid/static-attributions, stage: refuse, symptom: crash, erratic: true}
  attribution-other-space:
    title: An attribution whose memory space is not the target's own is lowered to an invalid op
    right: The pointer is cast to the memref's space, or the conversion is refused.
    actual: A pointer into one space is inserted into a descriptor for another, which fails to verify.
    releases: [19, 20, 21, 22]
    seen:
      cases: gpu.func/lowering/nvvm/unusual-attributions/(private=numbered|workgroup=default-space)
      stage: lower
      symptom: "'llvm.insertvalue' op Type mismatch"
  attribution-layout-ignored:
    title: An attribution with a padded layout gets too little memory
    right: The storage covers every element that the layout addresses, or the conversion is refused.
    actual: >-
      It has only as many elements as the shape, so the last rows lie outside it. This is read from the IR, and was
      not run.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.func/lowering/nvvm/strided-attribution, stage: expect, symptom: "excluded string found.*16 x f32"}
  negative-attribution-count:
    title: A negative `workgroup_attributions` crashes the verifier
    right: The op is refused.
    actual: The count wraps around, and the verifier reads past the block's arguments.
    upstream: https://github.com/llvm/llvm-project/pull/174409
    releases: [19, 20, 21, 22]
    seen: {cases: "gpu.(func|launch)/invalid/*/negative-count", stage: refuse, symptom: crash, erratic: true}
  launch-empty-region:
    title: A `gpu.launch` without a block crashes its verifier
    right: The op is refused.
    actual: The verifier looks for attributions in a block that does not exist.
    releases: [19, 20, 21, 22]
    upstream: https://github.com/llvm/llvm-project/pull/182086
    seen: {cases: gpu.launch/invalid/has-body/empty-region, stage: refuse, symptom: crash}
  launch-region-arguments:
    title: The verifier of `gpu.launch` checks neither the cluster's region arguments nor the types of ids
    right: A region without the 12 or 18 arguments of type `index` is refused.
    actual: >-
      An id of another type is accepted. With clusters, 12 to 17 arguments crash the verifier. The upstream report is
      of the crash alone.
    upstream: https://github.com/llvm/llvm-project/pull/198232
    releases: [19, 20, 21, 22, 24]
    seen:
      - {cases: gpu.launch/invalid/region-arguments/not-index, stage: refuse, symptom: accepted it}
      - {cases: gpu.launch/invalid/region-arguments/seventeen, stage: refuse, symptom: crash, erratic: true}
  launch-one-id:
    title: The parser of `gpu.launch` does not count the ids in a list
    right: A list of more or fewer than three ids is a parse error.
    actual: >-
      Too few abort the parser where assertions are on, and elsewhere give an unrelated error at a column that does
      not exist. A fourth is accepted.
    releases: [19, 20, 21, 22]
    upstream: https://github.com/llvm/llvm-project/issues/176426
    seen:
      - cases: gpu.launch/invalid/three-of-each/(one-block-id|two-thread-ids|no-cluster-ids)
        stage: refuse
        symptom: crash
        erratic: true
      - {cases: gpu.launch/invalid/three-of-each/four-block-ids, stage: refuse, symptom: accepted it}
  launch-token-type-missing:
    title: Without `async`, the parser of `gpu.launch` gives tokens a null type
    right: Dependencies without `async` parse, as on `gpu.launch_func`, and a result without `async` is a parse error.
    actual: The dependencies are refused as being of type `<<NULL TYPE>>`, and the result crashes the parser.
    releases: [19, 20, 21, 22, 24]
    upstream: https://github.com/llvm/llvm-project/issues/176530
    seen:
      - {cases: gpu.launch/round-trip/blocking-after, stage: custom, symptom: NULL TYPE}
      - {cases: gpu.launch/invalid/named-token/unmarked, stage: refuse, symptom: crash, erratic: true}
  launch-cluster-size:
    title: The cluster size in a `gpu.launch` becomes the number of clusters
    right: The region's cluster size arguments hold the operands that they are bound to, as `gpu.cluster_dim_blocks` does.
    actual: Outlining replaces them with `gpu.cluster_dim`, which counts the clusters in the grid.
    releases: [19, 20, 21, 22, 24]
    seen:
      - cases: gpu-kernel-outlining/lowering/ids/query=cluster_dim_blocks
        stage: expect
        symptom: Couldn't match.*gpu.cluster_dim_blocks x
      - {cases: gpu.launch/execution/clusters/checked=size, when: cuda, stage: compare, symptom: "expected 2, actual 3"}
  launch-func-cluster-unchecked:
    title: A `gpu.launch_func` verifies with a cluster that its custom form cannot spell
    right: A partial cluster is refused, as on `gpu.launch`, and so is one whose type is not the grid's.
    actual: Both verify, and print as text that does not parse.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu.launch_func/invalid/printable-cluster, stage: refuse, symptom: accepted it}
  launch-func-stream-dropped:
    title: "`gpu-to-llvm` drops the stream that a `gpu.launch_func` names"
    right: The launch stays on its stream.
    actual: >-
      It becomes a blocking launch on a new stream, which is not ordered after the work on the given one. This is read
      from the IR, and was not run.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.launch_func/lowering/host/given-stream, stage: expect, symptom: "Couldn't match \"gpu.launch_func <"}
  launch-func-i32-sizes:
    title: A `gpu.launch_func` with `i32` sizes cannot be translated to LLVM IR
    right: The sizes are widened to the type that the runtime takes.
    actual: They are passed to `mgpuLaunchKernel` as they are, which fails an assertion or gives invalid LLVM IR.
    releases: [22]
    seen:
      cases: gpu.launch_func/execution/scalars/type=i32,size=i32
      when: nvvm
      stage: assemble
      symptom: crash[\s\S]*bad signature
  dynamic-shared-overlaps-static:
    title: On NVIDIA GPUs, dynamic shared memory overlaps workgroup attributions
    right: The array is external, so that the driver places it after all static shared memory.
    actual: >-
      It has internal linkage, so PTX declares it as one static byte, and attributions are laid out inside the
      memory that the kernel takes to be dynamic.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.dynamic_shared_memory/lowering/nvvm/external, stage: assembly, symptom: "Couldn't match \".extern .shared"}
      - cases: gpu.dynamic_shared_memory/execution/beside-attribution
        when: cuda
        stage: compare
        symptom: "(flipped|mirrored): \\d+ of 37 elements are wrong"
  outline-launch-in-launch:
    title: Outlining a launch that launches another kernel leaves a dangling reference, or crashes
    right: The pass refuses, or makes a reference that resolves.
    actual: >-
      For an inner `gpu.launch`, the new kernel names a module that it cannot see. For an inner
      `gpu.launch_func`, the pass crashes.
    releases: [19, 20, 21, 22]
    upstream: https://github.com/llvm/llvm-project/issues/187942
    seen:
      - cases: gpu-kernel-outlining/invalid/no-launch-from-kernel/code=(launch|launch-in-loop)
        stage: refuse
        symptom: accepted it
      - {cases: gpu-kernel-outlining/invalid/no-launch-from-kernel/code=launch-func, stage: refuse, symptom: crash}
  outline-callee-name-clash:
    title: Outlining takes the new kernel for a callee of the same name
    right: The callee is copied, and one of the two is renamed.
    actual: The callee is not copied, and the call names the kernel, which fails to verify.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: gpu-kernel-outlining/lowering/callee-named-like-kernel
      stage: lower
      symptom: "'example_kernel' does not reference a valid function"
  outline-layout-silent:
    title: Outlining refuses a `data-layout-str` that is no layout without a word
    right: A diagnostic names the option.
    actual: The compiler exits with a failure and prints nothing.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu-kernel-outlining/invalid/layout-is-a-spec, stage: refuse, symptom: is empty}
  binary-no-handler:
    title: A `gpu.binary` without a handler crashes the printer
    right: The handler is optional, so the op prints as it does with the default.
    actual: The printer passes on a null attribute.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu.binary/round-trip/no-handler, stage: custom, symptom: crash, erratic: true}
  select-object-signed-index:
    title: A signed or unsigned position in `#gpu.select_object` aborts the parser
    right: It is accepted, or refused with a diagnostic.
    actual: The verifier reads it as signless, which fails an assertion.
    releases: [22]
    seen:
      cases: gpu.select_object/round-trip/any-integer-type/target=(signed|unsigned)
      when: assertions
      stage: custom
      symptom: crash[\s\S]*must be signless integer

unsupported:
  spirv-only-kernels:
    reason: The conversion to SPIR-V takes only kernels, and no other function.
    seen:
      - cases:
          - gpu.func/lowering/(vulkan|opencl)/any/role=*
          - gpu.return/lowering/(vulkan|opencl)/any/returned=*
        stage: lower
        symptom: failed to legalize operation 'gpu.func'
      - {cases: gpu.func/execution/helper, when: vulkan|opencl, stage: lower, symptom: failed to legalize operation 'func.func'}
  spirv-unranked-argument:
    reason: SPIR-V has no unranked memrefs.
    seen: {cases: gpu.func/lowering/(vulkan|opencl)/any/inputs=unranked, stage: lower, symptom: failed to legalize operation 'gpu.func'}
  vulkan-vector-argument:
    reason: A vector argument needs a storage class to become a binding, and only scalars may be given one.
    seen:
      cases: gpu.func/lowering/vulkan/any/inputs=vector
      stage: abi
      symptom: failed to legalize operation 'spirv.func'
  dynamic-shared-memory-routes:
    reason: >-
      Only NVVM and ROCDL have a pattern for `gpu.dynamic_shared_memory`. The op also refuses the numbered memory
      space that the conversion to SPIR-V needs.
    seen:
      - {cases: gpu.dynamic_shared_memory/lowering/llvm-spv, stage: lower, symptom: "excluded string found.*gpu.dynamic_shared_memory"}
      - {cases: gpu.dynamic_shared_memory/lowering/(vulkan|opencl), stage: lower, symptom: address space must be}
  launch-func-dependencies:
    reason: "`gpu-to-llvm` takes an `async` launch with at most one dependency, and a blocking one with none."
    seen: {cases: gpu.launch_func/lowering/host/other-dependencies, stage: lower, symptom: failed to legalize operation 'gpu.launch_func'}
  launch-func-nested-unchecked:
    reason: >-
      By design, the verifier checks a `gpu.launch_func` against its kernel only if it stands directly in a function's
      body. One inside a loop or a conditional is accepted whatever it names.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: "gpu.launch_func/invalid/*/place=loop,*", stage: refuse, symptom: accepted it}

also:
  spirv-empty-loop-result:
    - cases: gpu.func/execution/counted-loop/least=0,step=1
      when: vulkan|opencl
      stage: compare
      symptom: 1 of 45 elements are wrong\s+\[0\]
