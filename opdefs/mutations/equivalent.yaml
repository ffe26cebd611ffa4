format: 1

equivalent:
  copied-attributes:
    reason: >-
      The conversion copies these from the `gpu.func`. SPIR-V has no counterpart, so the serialized module is the
      same whatever they hold. The workgroup size comes from `spirv.entry_point_abi`, which is checked.
    faults: number/gpu.func/(vulkan|opencl)/spirv.func/(known_*_size|workgroup_attributions).*
  original-module:
    reason: The conversion works on a copy, and this barrier is in the original, which is never serialized.
    faults: drop/gpu.barrier/vulkan/gpu.barrier
  timing:
    reason: The number says how long the compiler took.
    faults: number/*/gpu.binary/objects.*:LLVMIRToISATimeInMs
  cache-hint:
    reason: "`nontemporal` is a hint to the cache, and changes no value."
    faults: number/transform.apply_patterns.gpu.gpu_rewrite_patterns/memref.(load|store)/nontemporal.0
  needless-bounds-check:
    reason: The read is in bounds, so it gives the same vector when it is no longer promised to be.
    faults: number/convert-vector-to-gpu/vector.transfer_read/in_bounds.*
  unreached-modulus:
    reason: The program's own `i mod 80` becomes `i mod 81`, and `i` is at most 39.
    faults: number/convert-affine-for-to-gpu/affine.apply/map.0
  spare-room:
    reason: The stack has room for two structures of arguments, and only the first is used.
    faults: number/gpu.printf/nvvm/llvm.alloca#0/value.0
  scratch-start:
    reason: >-
      The library gets the aligned pointer of its scratch memory in place of the allocated one. The whole of the
      memref lies after either.
    faults: number/gpu.(sddmm|spmm|spmv|spgemm_work_estimation_or_compute)/host/llvm.extractvalue/position.0
  two-zeros:
    reason: The first index picks the only member of a structure, so the exchange verifies only where both are 0.
    faults: operands/gpu.subgroup_mma_(load|store)_matrix/vulkan/spirv.AccessChain/1,2
  refused-either-way:
    reason: >-
      The compiler's own module is invalid, because it gives this instruction workgroup scope. The validator
      refuses it with or without the fault.
    faults: neighbour/gpu.all_reduce/(vulkan|opencl)/spirv.GroupNonUniformIAdd(>*|/group_operation:*)
  wrong-either-way:
    reason: >-
      The compiler replaces a read of the block size with a constant, which is a listed defect. The case that
      shows it fails in the same way whichever constant that is.
    faults: number/transform.gpu.map_forall_to_blocks/memref.store#2/value.0
  never-refused:
    reason: >-
      The compiler gives no such diagnostic to begin with. It crashes on a missing `chipset` and on a missing
      `gpu.yield`, and a trait that compares one name with itself holds for every op.
    faults:
      - verifier/transform.apply_conversion_patterns.gpu.gpu_to_rocdl/attribute:chipset/missing
      - verifier/gpu.warp_execute_on_lane_0/rule:ends-in-yield/error
      - verifier/gpu.subgroup_mma_elementwise/trait:AllTypesMatch
  repaired-range:
    reason: The range of `mbcnt.lo` ends one too low, which is the defect `rocdl-lane-id-range`. This fault repairs it.
    faults: number/gpu.(shuffle|all_reduce)/rocdl/rocdl.mbcnt.lo/res_attrs.1
