format: 1
name: gpu.subgroup_id
extends: [query, subgroup-query]
summary: The subgroup's position in its block.
description: |
  Subgroups are numbered from 0 to one less than `gpu.num_subgroups`, and all lanes of one read the same number.
  Use it to give each subgroup a tile, or a slot for its partial result.

  The dialect does not say which threads form a subgroup. The execution cases expect consecutive threads, counted
  with x fastest. Without `upper_bound`, the compiler assumes a bound of 2³² − 1.
syntax: "%id = gpu.subgroup_id [upper_bound N] : index"
see: [gpu.num_subgroups, gpu.lane_id]
changes:
  20: The conversion to LLVM-SPV lowers it.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  size: "{{ subgroups }}"
  builtin: SubgroupId
  function: _Z16get_sub_group_id
execution:
  launch: {reference: ids.subgroup_id}
