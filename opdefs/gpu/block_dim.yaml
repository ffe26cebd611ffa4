format: 1
name: gpu.block_dim
extends: [query, axis-query, hinted-query]
summary: How many threads a block has along one axis.
description: |
  This is the size that the launch gave after `threads in`. It is at least 1, and the same for every thread.
  Use it as the step of a loop that the threads of a block share.

  Where the block size is known, `int-range-optimizations` replaces the op with a constant and `canonicalize`
  does not. A SPIR-V kernel gets the constant from its `spirv.entry_point_abi`. With no bound and no known size,
  the compiler assumes at most 2³² − 1.
syntax: "%size = gpu.block_dim AXIS [upper_bound N]"
see: [gpu.thread_id, gpu.grid_dim, gpu.known_block_size]
changes:
  20: A bound or a known size becomes a range on the NVVM read.
results:
  result: {is: Index, type: index, doc: The number of threads.}

let:
  least: 1
  sizes: "{{ block }}"
  intrinsic: {nvvm: "nvvm.read.ptx.sreg.ntid.{{ dimension }}", rocdl: "rocdl.workgroup.dim.{{ dimension }}"}
  function: _Z14get_local_sizej
lowering:
  spirv: null
  wide-index: null
  workgroup-size:
    doc: In a kernel, the size is a constant of the entry point.
    routes: [vulkan, opencl]
    vary: {dimension: all}
    let: {kernel_attributes: "known_block_size = array<i32: {{ block }}>"}
    expect: |
      %value = spirv.Constant {{ size }} :
      spirv.Store ..%_, %value
  open-size:
    doc: An OpenCL kernel may leave its size to the launch, and then reads the built-in.
    routes: opencl
    vary: {dimension: all}
    let: {kernel_attributes: "spirv.entry_point_abi = #spirv.entry_point_abi<>"}
    expect: |
      spirv.GlobalVariable @__builtin__WorkgroupSize__ built_in("WorkgroupSize")
      %address = spirv.mlir.addressof @__builtin__WorkgroupSize__
      %all = spirv.Load "Input" %address
      %value = spirv.CompositeExtract %all[{{ axis }} : i32]
      spirv.Store ..%_, %value : i64
  not-folded:
    doc: Canonicalization does not look at known sizes.
    passes: canonicalize
    let: {kernel_attributes: "known_block_size = array<i32: {{ block }}>"}
    expect: |
      %value = gpu.block_dim x
      memref.store %value,
execution:
  launch: {reference: ids.block_dim}
