format: 1
title: SPIR-V for OpenCL
doc: OpenCL devices, through the SPIR-V dialect to a kernel.
let:
  options: ""
  version: v1.3
  capabilities: >-
    Kernel, Addresses, SubgroupDispatch, Float16, Float16Buffer, Float64, Int8, Int16, Int64, Vector16, Groups,
    GroupNonUniform, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle,
    GroupNonUniformShuffleRelative, GroupNonUniformClustered, GroupNonUniformRotateKHR
  extensions: SPV_KHR_subgroup_rotate
  target: >-
    #spirv.target_env<#spirv.vce<{{ version }}, [{{ capabilities }}], [{{ extensions }}]>, api=OpenCL,
    #spirv.resource_limits<subgroup_size = {{ subgroup_size }}>>
# No released pass gives a kernel its target, its workgroup size or SPIR-V's numbered memory spaces.
prepare:
  - &target
    find: 'gpu\.module (@\w+) \{'
    # Before release 22, the conversion looks for the target only in an attribute.
    replace: 'gpu.module \1 [{{ target }}] {{ "attributes {spirv.target_env = " ~ target ~ "} " if release < 22 }}{'
  - find: '(?m) kernel \{$'
    replace: " kernel attributes {known_block_size = array<i32: {{ subgroup_size }}, 1, 1>} {"
  - &abi
    find: '(?m)^(?!.*entry_point_abi)(.*known_block_size = array<i32: ([^>]*)>)'
    replace: '\1, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [\2], subgroup_size = {{ subgroup_size }}>'
  - &workgroup {find: '#gpu\.address_space<workgroup>', replace: "3"}
  - &private {find: '#gpu\.address_space<private>', replace: "6"}
  - &global {find: ', #gpu\.address_space<global>'}
lower: &lower convert-gpu-to-spirv{use-64bit-index=true{{ options | between(" ") }}}
assemble:
  abi: &interface {passes: "gpu.module(spirv.module(spirv-lower-abi-attrs, spirv-update-vce))"}
  assemble: &serialize [{passes: gpu-module-to-binary}, {tool: object}]
  validate: &validate {tool: spirv-val, arguments: [--target-env, spv1.6, "-"]}
execute:
  lacks: [host, cluster, sparse, sparse-2to4, dynamic-shared-memory]
  launch:
    stage: outline
    launch: 'gpu\.launch_func +@\w+::@(?P<kernel>\w+) blocks in \((?P<grid>[^)]*)\) threads in \((?P<block>[^)]*)\) *(args\((?P<arguments>.*)\))?'
    constant: '(?P<name>%[\w-]+) = arith\.constant (?P<value>\d+) : index'
  stages:
    outline:
      - find: '(?ms)^( *)module attributes \{transform\.with_named_sequence\} \{$.*?^\1\}$'
      - passes: lower-affine, gpu-launch-sink-index-computations, gpu-kernel-outlining
    prepare: [*target, *abi, *workgroup, *private, *global]
    lower: {passes: *lower}
    abi: *interface
    assemble: *serialize
    validate: *validate
