format: 1
name: gpu.num_subgroups
extends: [query, subgroup-query]
summary: How many subgroups the block has.
description: |
  A subgroup that is only partly filled counts as one. Use it as the step of a loop that the subgroups share, or as
  the number of partial results to combine.

  The execution cases expect as few subgroups as will hold the block, though the dialect lets a device use more.
  Without `upper_bound`, the compiler assumes at most 2³² − 1.
syntax: "%count = gpu.num_subgroups [upper_bound N] : index"
see: [gpu.subgroup_id, gpu.subgroup_size]
changes:
  20: The conversion to LLVM-SPV lowers it.
results:
  result: {is: Index, type: index, doc: The number of subgroups.}

let:
  least: 1
  size: "{{ subgroups }}"
  builtin: NumSubgroups
  function: _Z18get_num_sub_groups
execution:
  launch: {reference: ids.num_subgroups}
