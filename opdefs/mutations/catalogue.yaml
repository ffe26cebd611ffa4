format: 1

# Each is searched for in a pipeline, a line break and the input.
conversions:
  nvvm: '\A.*convert-gpu-to-nvvm|apply_conversion_patterns\.gpu\.gpu_\w*to_nvvm'
  rocdl: '\A.*convert-gpu-to-rocdl|apply_conversion_patterns\.gpu\.gpu_to_rocdl'
  llvm-spv: '\A.*convert-gpu-to-llvm-spv'
  opencl: '\A.*convert-gpu-to-spirv(?s:.*)\[Kernel\b'
  vulkan: '\A.*convert-gpu-to-spirv'
  host: '\A.*(gpu-to-llvm|gpu-lower-to-\w+-pipeline)'

neighbours:
  # Dimensions and ids
  - [x, y, z]
  - [tid, ctaid, clusterid]
  - [ntid, nctaid, nclusterid]
  - [cluster.ctaid, cluster.nctaid]
  - [laneid, warpid]
  - [workitem.id, workgroup.id]
  - [workgroup.dim, grid.dim]
  - [mbcnt.lo, mbcnt.hi]
  - [gpu.thread_id, gpu.block_id, gpu.cluster_id, gpu.global_id]
  - [gpu.block_dim, gpu.grid_dim, gpu.cluster_dim, gpu.cluster_dim_blocks]
  - [gpu.lane_id, gpu.subgroup_id, gpu.subgroup_size, gpu.num_subgroups]
  - [LocalInvocationId, WorkgroupId, GlobalInvocationId]
  - [WorkgroupSize, NumWorkgroups]
  - [SubgroupLocalInvocationId, SubgroupId, SubgroupSize, NumSubgroups]
  - [_Z12get_local_idj, _Z12get_group_idj, _Z13get_global_idj]
  - [_Z14get_local_sizej, _Z14get_num_groupsj]
  - [_Z22get_sub_group_local_id, _Z16get_sub_group_id, _Z18get_sub_group_size, _Z18get_num_sub_groups]
  - [__ockl_get_local_size, __ockl_get_num_groups]
  # Collectives, barriers, scopes and storage
  - [bfly, up, down, idx]
  - [spirv.GroupNonUniformShuffleXor, spirv.GroupNonUniformShuffleUp, spirv.GroupNonUniformShuffleDown, spirv.GroupNonUniformShuffle]
  - [_Z21sub_group_shuffle_xorij, _Z20sub_group_shuffle_upij, _Z22sub_group_shuffle_downij, _Z17sub_group_shuffleij]
  - [GroupNonUniformIAdd, GroupNonUniformIMul]
  - [GroupNonUniformFAdd, GroupNonUniformFMul, GroupNonUniformFMin, GroupNonUniformFMax]
  - [GroupNonUniformSMin, GroupNonUniformSMax]
  - [GroupNonUniformUMin, GroupNonUniformUMax]
  - [GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseOr, GroupNonUniformBitwiseXor]
  - [GroupIAdd, GroupSMin, GroupSMax]
  - [GroupUMin, GroupUMax]
  - [GroupFAdd, GroupFMin, GroupFMax]
  - [Reduce, InclusiveScan]
  - [Subgroup, Workgroup]
  - [RowMajor, ColumnMajor]
  - [row, col]
  - [min, max]
  - [acquire, release]
  - [s.barrier.signal, s.barrier.wait]
  # Arithmetic
  - [llvm.add, llvm.sub, llvm.mul]
  - [llvm.and, llvm.or, llvm.xor]
  - [llvm.shl, llvm.lshr]
  - [llvm.fadd, llvm.fsub, llvm.fmul, llvm.fdiv]
  - [smin, smax]
  - [umin, umax]
  - [minnum, maxnum]
  - [minimum, maximum]
  - [minnum, minimum]
  - [maxnum, maximum]
  - [__nv_fminf, __nv_fmaxf]
  - [arith.addi, arith.subi, arith.muli]
  - [arith.addf, arith.subf, arith.mulf, arith.divf]
  - [arith.andi, arith.ori, arith.xori]
  - [arith.shli, arith.shrui]
  - [arith.minsi, arith.maxsi]
  - [arith.ceildivsi, arith.floordivsi]
  - [spirv.IAdd, spirv.ISub, spirv.IMul]
  - [spirv.FAdd, spirv.FSub, spirv.FMul, spirv.FDiv]
  - [floordiv, ceildiv, mod]
  # Signedness
  - [llvm.sext, llvm.zext]
  - [llvm.lshr, llvm.ashr]
  - [llvm.sdiv, llvm.udiv]
  - [smin, umin]
  - [smax, umax]
  - [min, umin]
  - [max, umax]
  - [arith.extsi, arith.extui]
  - [arith.index_cast, arith.index_castui]
  - [arith.shrui, arith.shrsi]
  - [arith.divsi, arith.divui]
  - [arith.minsi, arith.minui]
  - [arith.maxsi, arith.maxui]
  - [spirv.SConvert, spirv.UConvert]
  - [spirv.SDiv, spirv.UDiv]
  - [GroupNonUniformSMin, GroupNonUniformUMin]
  - [GroupNonUniformSMax, GroupNonUniformUMax]
  - [GroupSMin, GroupUMin]
  - [GroupSMax, GroupUMax]
  - [s8, u8]
  # Predicates. In LLVM and arith, 2 to 5 are signed orderings and 6 to 9 unsigned ones.
  - [predicate = 2, predicate = 6]
  - [predicate = 3, predicate = 7]
  - [predicate = 4, predicate = 8]
  - [predicate = 5, predicate = 9]
  - [spirv.SLessThan, spirv.ULessThan]
  - [spirv.SLessThan, spirv.SLessThanEqual]
  - [spirv.ULessThan, spirv.ULessThanEqual]
  - [spirv.SGreaterThanEqual, spirv.UGreaterThanEqual]
  - [spirv.SGreaterThanEqual, spirv.SGreaterThan]
  - [spirv.IEqual, spirv.INotEqual]
  # Widths
  - [elem_type = i8, elem_type = i16, elem_type = i32, elem_type = i64]
  - [elem_type = f16, elem_type = f32, elem_type = f64]
  - [mgpuMemset16, mgpuMemset32]
  - [_Z21sub_group_shuffle_xorcj, _Z21sub_group_shuffle_xorsj, _Z21sub_group_shuffle_xorij, _Z21sub_group_shuffle_xorlj]
  - [_Z21sub_group_shuffle_xorDhj, _Z21sub_group_shuffle_xorfj, _Z21sub_group_shuffle_xordj]
  # Runtime calls
  - [mgpuStreamCreate, mgpuEventCreate]
  - [mgpuStreamDestroy, mgpuEventDestroy]
  - [mgpuStreamSynchronize, mgpuEventSynchronize]
  - [mgpuStreamWaitEvent, mgpuEventRecord]
  - [mgpuMemAlloc, mgpuMemFree, mgpuMemcpy, mgpuSetDefaultDevice]
  - [mgpuMemHostRegisterMemRef, mgpuMemHostUnregisterMemRef]
  - [mgpuCreateCsr, mgpuCreateCsc, mgpuCreateCoo, mgpuCreateCooAoS, mgpuCreateBsr, mgpuCusparseLtCreate2To4SpMat]
  - [mgpuCreateDnVec, mgpuCreateDnMat, mgpuCreateCuSparseLtDnMat]
  - [mgpuDestroyDnVec, mgpuDestroyDnMat, mgpuDestroyCuSparseLtDnMat]
  - [mgpuDestroySpMat, mgpuDestroyCuSparseLtSpMat, mgpuSpGEMMDestroyDescr]
  - [mgpuSpMV, mgpuSpMM, mgpuSDDMM, mgpuCuSparseLtSpMM]
  - [mgpuSpMVBufferSize, mgpuSpMMBufferSize, mgpuSDDMMBufferSize, mgpuCuSparseLtSpMMBufferSize]
  - [mgpuSpGEMMWorkEstimation, mgpuSpGEMMCompute, mgpuSpGEMMCopy, mgpuSpGEMMCreateDescr]
  - [mgpuSetCsrPointers, mgpuSpMatGetSize]
  - [vprintf, printf]
  - [__ockl_printf_begin, __ockl_printf_append_string_n, __ockl_printf_append_args]

# Segment sizes, and enums that the generic form spells as numbers even where they are at their default.
bookkeeping:
  [operandSegmentSizes, resultSegmentSizes, op_bundle_sizes, visibility_, unnamed_addr, overflowFlags, noWrapFlags]

barriers: [gpu.barrier]

kernel:
  functions: [gpu.func]
  stores: [memref.store]
  nudges:
    i1: |
      ${own}_step = arith.constant true
      $new = arith.xori $old, ${own}_step : i1
    'index|i\d+': |
      ${own}_step = arith.constant 1 : $type
      $new = arith.addi $old, ${own}_step : $type
    # One part in 128 is the least that every float type can hold.
    'b?f\d+': |
      ${own}_step = arith.constant 1.0078125 : $type
      $new = arith.mulf $old, ${own}_step : $type
    'vector<\d+xi\d+>': |
      ${own}_step = arith.constant dense<1> : $type
      $new = arith.addi $old, ${own}_step : $type
    'vector<\d+xb?f\d+>': |
      ${own}_step = arith.constant dense<1.0078125> : $type
      $new = arith.mulf $old, ${own}_step : $type
  chosen: |
    ${own}_thread = gpu.thread_id x
    ${own}_first = arith.constant 0 : index
    $chosen = arith.cmpi eq, ${own}_thread, ${own}_first : index
  select: |
    $new = arith.select $chosen, $wrong, $old : $type
  skip: |
    scf.if $chosen {
    } else {
      $op
    }
