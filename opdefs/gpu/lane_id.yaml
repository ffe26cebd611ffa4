format: 1
name: gpu.lane_id
extends: [query, subgroup-query]
summary: The thread's position in its subgroup.
description: |
  Lanes are numbered from 0 to one less than `gpu.subgroup_size`. These are the numbers that `gpu.shuffle` and
  `gpu.rotate` work with. Use it to elect one lane, or to work out a lane's partner.

  The dialect does not say which threads form a subgroup. The execution cases expect what CUDA promises:
  consecutive threads, counted with x fastest. Without `upper_bound`, the compiler assumes a bound of 128.
syntax: "%lane = gpu.lane_id [upper_bound N]"
assembly_format: "(`upper_bound` $upper_bound^)? attr-dict"
see: [gpu.subgroup_size, gpu.subgroup_id, gpu.thread_id]
changes:
  20: The NVVM read has a range. The conversion to LLVM-SPV lowers it.
  21: The conversion to SPIR-V lowers it.
  22: The ROCDL ops that count lanes have ranges.
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  query: "gpu.lane_id {{ promise }}"
  least: 0
  limit: 128
  size: "{{ subgroup_size }}"
  intrinsic: {nvvm: nvvm.read.ptx.sreg.laneid}
  limits: '{{ "range <i32, 0, %d>" % (bound or 32) if ranged }}'
  builtin: SubgroupLocalInvocationId
  function: _Z22get_sub_group_local_id
lowering:
  rocdl:
    doc: A lane counts the set bits below its own in a full mask, one half at a time.
    expect: |
      %zero = llvm.mlir.constant(0 : i32)
      %full = llvm.mlir.constant(-1 : i32)
      %low = rocdl.mbcnt.lo %full, %zero
      %word = rocdl.mbcnt.hi %full, %low ...constant_range<i32, 0, 64>
      %value = llvm.sext %word : i32 to i64
      llvm.store %value, %_ : i64
    assembly: |
      v_mbcnt_lo_u32_b32
      v_mbcnt_hi_u32_b32
  low-half:
    doc: The first count is 32 in lanes 32 to 63, so its range must not end before that.
    routes: rocdl
    expect: [rocdl.mbcnt.lo, "not constant_range<i32, 0, 32>"]
execution:
  launch: {reference: ids.lane_id}
