# What releases other than 22 get wrong, or lack. Their builds have no assertions.
format: 1
defects:
  global-id-unloaded-dialect:
    title: Converting `gpu.global_id` to NVVM or ROCDL aborts
    right: It is expanded and converted.
    actual: The expansion makes ops of the `index` dialect, which the pass does not load.
    upstream: https://github.com/llvm/llvm-project/issues/171303
    releases: [19, 20, 21]
    seen: {cases: gpu.global_id/lowering/(nvvm|rocdl), stage: lower, symptom: "crash.*Building op `index.mul`"}
  barrier-local-only-llvm-spv:
    title: A barrier does not order global memory in LLVM-SPV
    right: The call to `barrier` names both local and global memory.
    actual: It names only local memory. This is read from the IR, and was not run.
    upstream: https://github.com/llvm/llvm-project/pull/169026
    releases: [19, 20, 21]
    seen: {cases: gpu.barrier/lowering/llvm-spv/between, stage: expect, symptom: 'Actual:.*constant\(1 : i32\)'}
  spirv-capability-version:
    title: A uniform reduction declares a capability that its module's SPIR-V version lacks
    right: The module requires `Groups`, or a version that has the capability it names.
    actual: It requires `GroupNonUniformArithmetic` with a version before 1.3, and is invalid.
    releases: [19, 20, 21]
    seen:
      cases:
        - gpu.all_reduce/lowering/opencl/(spirv|any/type=*)
        - gpu.subgroup_reduce/lowering/opencl/uniform
      stage: validate
      symptom: GroupNonUniformArithmetic.* requires SPIR-V version 1.3
  spirv-argument-capability:
    title: A 64-bit integer that is only a kernel's argument does not bring the `Int64` capability
    right: The module requires a capability for each type in it.
    actual: The capability is missing, and the module is invalid.
    releases: [19, 20, 21]
    seen: {cases: gpu.func/lowering/opencl/any/inputs=several, stage: validate, symptom: requires the Int64 capability}
  spirv-unsigned-type-twice:
    title: A shader with matrices of `ui8` declares its byte type twice
    right: "`i8` and `ui8` share one `OpTypeInt`."
    actual: Each gets its own, and the module is invalid.
    releases: [19, 20, 21]
    seen:
      - cases: gpu.subgroup_mma_compute/lowering/vulkan/*:ui8:i32
        stage: validate
        symptom: &twice "Duplicate non-aggregate type declarations .* TypeInt"
      - {cases: "gpu.subgroup_mma_load_matrix/lowering/vulkan/role=*:ui8:i32", stage: validate, symptom: *twice}
      - {cases: "gpu.subgroup_mma_compute/execution/product/*:ui8:i32", when: vulkan, stage: validate, symptom: *twice}
  spirv-interface-incomplete:
    title: The entry point of a shader for SPIR-V 1.4 or later does not list its buffers
    right: From 1.4 on, the interface has every global variable that the shader uses.
    actual: The buffers are missing, so every shader with a matrix op is invalid.
    upstream: https://github.com/llvm/llvm-project/pull/118994
    releases: [19]
    seen:
      - cases: gpu.subgroup_mma_*/lowering/vulkan
        stage: validate
        symptom: &unlisted is not listed as an interface
      - {cases: [gpu.subgroup_mma_*/execution, convert-vector-to-gpu/execution], when: vulkan, stage: validate, symptom: *unlisted}
  shuffle-split-as-64-bits:
    title: A shuffle of anything but 32 bits is split as if it had 64
    right: Only a 64-bit value is split in two.
    actual: >-
      A scalar gets shifts and casts that fail to verify, and a vector crashes the compiler. The expansion of a
      `gpu.all_reduce` makes such shuffles.
    releases: [19, 20]
    seen:
      - {cases: gpu.all_reduce/lowering/(nvvm|rocdl)/*type=i8, stage: lower, symptom: &shift "'llvm.lshr' op requires the same type"}
      - cases: gpu.shuffle/lowering/(nvvm|rocdl)/*type=(i1|i8|i16|i128|16-bytes)
        when: release-20
        stage: lower
        symptom: *shift
      - cases: gpu.(all_reduce|shuffle)/lowering/(nvvm|rocdl)/*type=(f16|bf16)
        stage: assemble
        symptom: Invalid bitcast
      - cases: transform.apply_patterns.gpu.gpu_rewrite_patterns/lowering/other-shuffle/type=f16
        when: release-20
        stage: lower
        symptom: "'arith.bitcast' op .* are cast incompatible"
      - cases:
          - gpu.shuffle/lowering/(nvvm|rocdl)/*(type=vector<*|type=3-bytes|type=5-bytes)
          - transform.apply_patterns.gpu.gpu_rewrite_patterns/lowering/other-shuffle/type=vector<*
        when: release-20
        stage: lower
        symptom: crash.*SIGSEGV
  all-reduce-bf16-rocdl:
    title: A `gpu.all_reduce` of `bf16` becomes an invalid op for ROCDL
    right: The values are added as floats.
    actual: They are converted to `i16`, and given to `llvm.fadd`.
    releases: [19]
    seen: {cases: gpu.all_reduce/lowering/rocdl/any/type=bf16, stage: lower, symptom: "'llvm.fadd' op operand #0 must be floating"}
  rocdl-size-range:
    title: The range of a block's or a grid's size on AMD GPUs excludes the size itself
    right: A bound of 64 gives the range from 1 to 65, whose end is excluded.
    actual: The range ends at 63. This is read from the IR, and was not run.
    releases: [19]
    seen:
      cases: gpu.(block_dim|grid_dim)/lowering/rocdl/(high-bound|known-register|register/*bound=given)
      stage: expect
      symptom: 'Actual:.*rocdl\.\w+\.dim\.. \{range = array<i32: 1, '
  decompose-drops-offset:
    title: "`gpu-decompose-memrefs` gives an element a type that has no offset"
    right: The view of one element has a dynamic offset in its type.
    actual: The cast sets an offset that its result type says is 0. This is read from the IR, and was not run.
    releases: [19]
    seen: {cases: gpu-decompose-memrefs/lowering/load, stage: expect, symptom: 'Actual:.*strides: \[\] : memref<f32, [^ ]* to memref<f32, #'}
  alloc-named-space:
    title: A `gpu.alloc` in a `#gpu.address_space` crashes `gpu-to-llvm`
    right: The op is left as it is.
    actual: The conversion reports that it has no such space, goes on, and segfaults.
    releases: [19, 20]
    seen: {cases: gpu.alloc/lowering/host/any/memory=named-space, stage: lower, symptom: crash.*conversion of memref memory space}
  launch-attributions-unprintable:
    title: A `gpu.launch` with attributions prints as text that does not parse
    right: Each attribution prints as its name and type.
    actual: It prints as `<block argument> of type ...`.
    releases: [21]
    seen:
      - cases: gpu.launch/round-trip/(form/private=*|form/workgroup=*|private-space|workgroup-space)
        stage: custom
        symptom: &unprintable expected SSA operand.*<block argument>
      - {cases: gpu.launch/invalid/malformed/(private|workgroup)=shorter, stage: survive, symptom: *unprintable}
  xevm-no-serializer:
    title: Making a binary for `#xevm.target` crashes
    right: The module is compiled, or refused with an error.
    actual: A segmentation fault.
    releases: [21]
    seen: {cases: gpu-module-to-binary/lowering/(*dialect=xevm|xevm-binary), stage: lower, symptom: crash.*SIGSEGV}
  func-short-result-attributes:
    title: A `gpu.func` with an empty `res_attrs` and a result crashes the compiler
    right: The op is refused, or prints.
    actual: A segmentation fault.
    releases: [24]
    seen: {cases: gpu.func/invalid/malformed/res_attrs=shorter, stage: survive, symptom: crash.*SIGSEGV}
  spirv-broadcast-variable-lane:
    title: A broadcast from a lane that is no constant becomes an invalid op for SPIR-V before 1.5
    right: The conversion refuses it, or uses a shuffle.
    actual: It makes a `spirv.GroupNonUniformBroadcast` that fails to verify.
    releases: [24]
    seen:
      cases: gpu.subgroup_broadcast/lowering/(vulkan|opencl)/*source=specific_lane*
      stage: lower
      symptom: id must be the result of a constant op

unsupported:
  older-spirv-patterns:
    reason: The conversion to SPIR-V has no pattern for `gpu.lane_id`, for shuffles `up` and `down`, or for clustered reductions.
    releases: [19, 20]
    seen:
      - cases: [gpu.lane_id/lowering/(vulkan|opencl), gpu.shuffle/lowering/(vulkan|opencl)/spirv/mode=(up|down)]
        stage: lower
        symptom: &no-pattern failed to legalize operation 'gpu.(lane_id|shuffle|subgroup_reduce)'
      - cases: [gpu.lane_id/execution, "gpu.shuffle/execution/(lanes|offsets|vectors)/mode=(up|down),*"]
        when: vulkan|opencl
        stage: lower
        symptom: *no-pattern
      - cases: gpu.subgroup_reduce/lowering/(vulkan|opencl)/(spirv/*size=*|uniform-cluster)
        when: release-20
        stage: lower
        symptom: *no-pattern
      - cases: gpu.subgroup_reduce/execution/(clusters/*size=two|clusters/*size=half|clusters/*size=whole|partial/*size=4)
        when: [release-20, vulkan|opencl]
        stage: lower
        symptom: *no-pattern
  older-spirv-bf16:
    reason: SPIR-V has no `bf16`.
    releases: [19, 20]
    seen:
      cases:
        - gpu.(all_reduce|subgroup_reduce|shuffle)/lowering/(vulkan|opencl)/any/type=bf16
        - gpu.printf/lowering/(vulkan|opencl)/any/types=half
      stage: lower
      symptom: failed to legalize operation 'gpu.func'
  older-spirv-matrix-product:
    reason: The conversion to SPIR-V multiplies a matrix element-wise only by a constant matrix.
    releases: [19, 20, 21]
    seen:
      - cases: gpu.subgroup_mma_elementwise/lowering/vulkan/kind=mulf
        stage: lower
        symptom: &product failed to legalize operation 'gpu.subgroup_mma_elementwise'
      - {cases: "gpu.subgroup_mma_elementwise/execution/each/*,kind=mulf", when: vulkan, stage: lower, symptom: *product}
  older-spirv-index-dialect:
    reason: The expansion of `gpu.global_id` is in the `index` dialect, which `convert-gpu-to-spirv` does not convert.
    releases: [19, 20, 21]
    seen:
      cases: transform.apply_patterns.gpu.gpu_rewrite_patterns/execution/global-id
      when: vulkan|opencl
      stage: lower
      symptom: failed to legalize operation 'index.mul'
  oldest-spirv-patterns:
    reason: The conversion to SPIR-V has no pattern for `gpu.printf` or `vector.from_elements`.
    releases: [19]
    seen:
      - {cases: gpu.printf/lowering/opencl, stage: lower, symptom: failed to legalize operation 'gpu.printf'}
      - cases: gpu.subgroup_reduce/execution/vectors
        when: vulkan|opencl
        stage: lower
        symptom: failed to legalize operation 'vector.from_elements'
  older-rocdl-patterns:
    reason: The conversion to ROCDL has no pattern for `gpu.subgroup_size` or for a shuffle `up`, nor in 19 for one `down`.
    releases: [19, 20]
    seen:
      - cases: [gpu.subgroup_size/lowering/rocdl, gpu.shuffle/lowering/rocdl/(mode=up|below-lane-0)]
        stage: lower
        symptom: &illegal failed to legalize operation 'gpu.(subgroup_size|shuffle)'
      - {cases: gpu.shuffle/lowering/rocdl/*mode=down, when: release-19, stage: lower, symptom: *illegal}
  oldest-nvvm-cluster-size:
    reason: The conversion to NVVM has no pattern for `gpu.cluster_dim_blocks`.
    releases: [19]
    seen: {cases: gpu.cluster_dim_blocks/lowering/nvvm, stage: lower, symptom: failed to legalize operation 'gpu.cluster_dim_blocks'}
  older-llvm-spv-printf:
    reason: The conversion to LLVM-SPV has no pattern for `gpu.printf`.
    releases: [19, 20, 21]
    seen: {cases: gpu.printf/lowering/llvm-spv, stage: lower, symptom: excluded string found.*gpu.printf}
  oldest-llvm-spv-patterns:
    reason: The conversion to LLVM-SPV leaves functions and the queries about subgroups as they are.
    releases: [19]
    seen:
      - cases: gpu.(func|return|lane_id|subgroup_id|subgroup_size|num_subgroups)/lowering/llvm-spv
        stage: lower
        symptom: &left excluded string found in input \('gpu\.
      - {cases: gpu.module/lowering/llvm-spv/kept, stage: lower, symptom: *left}
      - {cases: gpu.address_space/lowering/llvm-spv, stage: expect, symptom: "Actual:.*gpu.func @put"}
  spirv-all-reduce-not-uniform:
    reason: The conversion to SPIR-V refuses a reduction of the workgroup that is not `uniform`.
    releases: [24]
    seen:
      cases: gpu.all_reduce/lowering/(vulkan|opencl)/any/uniform=no
      stage: lower
      symptom: failed to legalize operation 'gpu.all_reduce'
  older-collective-types:
    reason: >-
      These cases follow from the constraint on the value in 22. Before 21 it let scalable vectors through, and in 19
      a shuffle took no `i16`.
    releases: [19, 20]
    seen:
      - cases: gpu.subgroup_reduce/invalid/*/type=vector<[4]xf32>
        stage: refuse
        symptom: "Actual:.*requires the same type"
      - {cases: "gpu.shuffle/invalid/*/type=vector<[4]xf32>", when: release-20, stage: refuse, symptom: "Actual:.*have same type"}
      - {cases: gpu.shuffle/invalid/same-type-as-value, when: release-19, stage: refuse, symptom: "Actual:.*but got 'i16'"}
  default-targets-confused:
    reason: >-
      In conda-forge's build of 21, one of an `#nvvm.target` and a `#rocdl.target` prints as the other if both have
      only default parameters. No other build of 21 was tried, so the fault may lie in how that one was built.
    releases: [21]
    seen:
      - cases: gpu.binary/round-trip/(choice-unchecked/handler=other-target|form/objects=several*)
        stage: custom
        symptom: &confused "Couldn't match[^\\n]*#rocdl.target.*Actual:(?!.*#nvvm.*#rocdl)"
      - {cases: "gpu.binary/lowering/host/objects=several,handler=index", stage: expect, symptom: *confused}

also:
  spirv-attribution:
    - cases: gpu.func/lowering/(vulkan|opencl)/any/(workgroup|private)=*
      when: &others release-19|release-20|release-21|release-24
      stage: lower
      symptom: crash
      erratic: true
    - cases: gpu.(func|launch)/execution/(workgroup-memory|private-memory|both-memories)
      when: [*others, vulkan|opencl]
      stage: lower
      symptom: crash
      erratic: true
  forall-memory-space:
    cases: transform.gpu.map_forall_to_blocks/invalid/block-unit/mapping=memory-space
    when: *others
    stage: refuse
    symptom: crash.*SIGSEGV
  negative-attribution-count:
    cases: gpu.(func|launch)/invalid/malformed/workgroup_attributions=negative
    when: &older release-19|release-20|release-21
    stage: survive
    symptom: crash
    erratic: true
  outline-launch-in-launch:
    cases: gpu-kernel-outlining/invalid/no-launch-from-kernel/code=launch-func
    when: *older
    stage: refuse
    symptom: the compiler accepted it
  module-to-binary-unknown-format:
    cases: gpu-module-to-binary/invalid/known-format
    when: *older
    stage: refuse
    symptom: the compiler accepted it
    erratic: true
  shuffle-wide-nvvm:
    cases:
      - gpu.shuffle/lowering/nvvm/any/*type=(i1|i8|i16|i128|f16|bf16|vector*)
      - gpu.all_reduce/lowering/nvvm/any/type=(i8|f16|bf16)
    when: release-21
    stage: assemble
    symptom: Call parameter type does not match function signature
  barrier-removed-between-aliases:
    cases: gpu-eliminate-barriers/lowering/aliases/alias=(selected|yielded)
    when: release-24
    stage: expect
    symptom: Couldn't match "gpu.barrier
  upper-bound-truncated:
    - cases: gpu.(block_dim|grid_dim|cluster_dim|cluster_dim_blocks)/lowering/nvvm/wide-bound/bound=4294967296
      when: release-20|release-21
      stage: expect
      symptom: excluded string found.*range <i32
    - cases: gpu.(thread_id|block_id)/lowering/rocdl/wide-bound
      when: release-19
      stage: expect
      symptom: excluded string found.*range = array
