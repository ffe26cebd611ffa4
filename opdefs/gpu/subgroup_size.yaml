format: 1
name: gpu.subgroup_size
extends: [query, subgroup-query]
summary: How many lanes a subgroup has.
description: |
  The device and the compiler choose the size, and the launch does not. Use it in code that must run on devices
  with different sizes. Without `upper_bound`, the compiler assumes at most 128.

  In a subgroup that the block only partly fills, the result is unspecified: Vulkan gives the full size, and OpenCL
  the number of lanes that exist.
syntax: "%size = gpu.subgroup_size [upper_bound N] : index"
see: [gpu.lane_id, gpu.num_subgroups]
changes:
  20: The conversion to LLVM-SPV lowers it.
  21: The conversion to ROCDL lowers it.
results:
  result: {is: Index, type: index, doc: The number of lanes.}

let:
  least: 1
  limit: 128
  size: "{{ subgroup_size }}"
  intrinsic: {rocdl: rocdl.wavefrontsize}
  smallest: 64
  limits: '{{ "range <i32, %d, %d>" % (smallest, bound + 1) if bound }}'
  builtin: SubgroupSize
  function: _Z18get_sub_group_size
lowering:
  register:
    doc: A bound becomes a half-open range that starts at the chip's smallest wavefront.
    vary: [{bound: all}, {chip: gfx1100, smallest: 32, bound: given}]
execution:
  launch: {reference: ids.subgroup_size}
