format: 1
name: gpu.global_id
extends: [query, axis-query, hinted-query]
summary: The thread's position in the whole grid, along one axis.
description: |
  The result is `block_id * block_dim + thread_id` along the axis, so no two threads agree on all three axes. Use
  it where each thread handles one element. SPIR-V has a variable for it. NVVM and ROCDL work it out, at the width
  of `index`.

  Without `upper_bound`, the bound is the product of the block size and the grid size, each taken as 2³² − 1 where
  it is not known.
syntax: "%id = gpu.global_id AXIS [upper_bound N]"
see: [gpu.thread_id, gpu.block_id, gpu.block_dim]
results:
  result: {is: Index, type: index, doc: "The position, from 0."}

let:
  least: 0
  size: "{{ block[axis] * grid[axis] }}"
  # (2^32 - 1)^2, which is negative as a 64-bit literal.
  limit: -8589934591
  builtin: GlobalInvocationId
  function: _Z13get_global_idj
  # Not by gpu.global_id, which would then agree with itself however wrong it was.
  place: |
    {% for along in "xyz" %}
    %block_{{ along }} = gpu.block_id {{ along }}
    %size_{{ along }} = gpu.block_dim {{ along }}
    %thread_{{ along }} = gpu.thread_id {{ along }}
    %start_{{ along }} = arith.muli %block_{{ along }}, %size_{{ along }} : index
    %{{ along }} = arith.addi %start_{{ along }}, %thread_{{ along }} : index
    {% endfor %}
lowering:
  register: null
  narrow-index: null
  wide-bound: null
  high-bound: null
  empty-bound: null
  known-register: null
  expanded:
    doc: The product is taken after widening, so it cannot wrap at 32 bits.
    routes: [nvvm, rocdl]
    vary: {dimension: all}
    let:
      reads:
        nvvm: [sreg.ctaid, sreg.ntid, sreg.tid]
        rocdl: [workgroup.id, workgroup.dim, workitem.id]
    expect: |
      %block32 = {{ route }}..{{ reads[route][0] }}.{{ dimension }} : i32
      %block = llvm.sext %block32 : i32 to i64
      %size32 = {{ route }}..{{ reads[route][1] }}.{{ dimension }} : i32
      %size = llvm.sext %size32 : i32 to i64
      %start = llvm.mul %block, %size : i64
      %thread32 = {{ route }}..{{ reads[route][2] }}.{{ dimension }} : i32
      %thread = llvm.sext %thread32 : i32 to i64
      %value = llvm.add %thread, %start : i64
      llvm.store %value, %_ : i64
execution:
  launch: {reference: ids.global_id}
