# What the sweeps meet: damaged forms, and every example through every pass (--thorough).
# Without assertions, the compiler runs on past a failed one, so the outcome there is not defined.
format: 1
defects:
  cluster-range-without-clusters:
    title: Range analysis of a cluster id or size crashes in a `gpu.launch` that has no clusters
    right: The range is the op's default one.
    actual: The analysis reads the launch's cluster size, which is absent.
    releases: [22]
    seen:
      cases: gpu.(cluster_block_id|cluster_dim_blocks)/lowering/through/int-range-optimizations/nested-launch
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*`value' failed
also:
  launch-one-id:
    - cases: &short gpu.launch/invalid/malformed/(blocks=shorter|clusters=empty|clusters=shorter|threads=empty|threads=shorter)
      when: assertions
      stage: survive
      symptom: crash.*Ptr >= BufStart
    - {cases: *short, when: not assertions, stage: survive, symptom: crash, erratic: true}
  launch-empty-region:
    cases: gpu.launch/invalid/malformed/region=no-block
    stage: survive
    symptom: crash.*(begin <= end|SIGSEGV)
  launch-token-type-missing:
    cases: gpu.launch/invalid/malformed/without=async
    when: not release-24
    stage: survive
    symptom: crash.*(null types|SIGSEGV)
  negative-attribution-count:
    - {cases: gpu.func/invalid/malformed/workgroup_attributions=negative, stage: survive, symptom: crash, erratic: true}
    - {cases: gpu.launch/invalid/malformed/workgroup_attributions=negative, stage: survive, symptom: crash, erratic: true}
  warp-no-terminator:
    - cases: &open gpu.warp_execute_on_lane_0/invalid/malformed/region=no-terminator
      when: assertions
      stage: survive
      symptom: crash.*mightHaveTerminator
    - {cases: *open, when: not assertions, stage: survive, symptom: crash, erratic: true}
  sparse-element-type:
    - cases: &wide gpu.(create_|sddmm|sp)*/lowering/through/(gpu-to-llvm|gpu-lower-to-nvvm-pipeline)/*host/(element|compute)=i64
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*UNREACHABLE.*GPUToLLVMConversion
    - {cases: *wide, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
  sparse-list-length:
    - cases: &long
        - gpu.create_dn_tensor/lowering/through/(gpu-to-llvm|gpu-lower-to-nvvm-pipeline)/*host/dims=three
        - gpu.spmm_buffer_size/lowering/through/(gpu-to-llvm|gpu-lower-to-nvvm-pipeline)/*host/count=3
      when: [thorough, assertions]
      stage: survive
      symptom: "crash.*(Only 1D and 2D|incorrect # of replacement values)"
    - {cases: *long, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
  memset-non-scalar:
    - cases: &complex gpu.memset/lowering/through/(gpu-to-llvm|gpu-lower-to-nvvm-pipeline)/*host/element=complex<f32>
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*only integers and floats have a bitwidth
    - {cases: *complex, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
  alloc-memory-space:
    - cases:
        - gpu.alloc/lowering/through/gpu-to-llvm/*host/memory=numbered-space
        - gpu.dealloc/lowering/through/(gpu-to-llvm|gpu-lower-to-nvvm-pipeline)/*host/type=numbered-space
      when: thorough
      stage: survive
      symptom: operand type mismatch|Type mismatch
    - cases: gpu.alloc/lowering/through/gpu-lower-to-nvvm-pipeline/*host/memory=numbered-space
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*incorrect fold result type
  async-region-result-segments:
    cases: gpu.spmm_buffer_size/lowering/through/(gpu-async-region|gpu-lower-to-xevm-pipeline)/*host/order=blocking*
    when: thorough
    stage: survive
    symptom: does not match with the total size
  launch-lowered-before-kernel:
    cases: gpu.launch_func/lowering/through/gpu-to-llvm/host/passed=several
    when: thorough
    stage: survive
    symptom: kernel operands but expected
  all-reduce-in-structured-op:
    cases: gpu.all_reduce/lowering/through/convert-gpu-to-(nvvm|rocdl)/nested-launch
    except: "*uniform=no*"
    when: thorough
    stage: survive
    symptom: "'scf.if' op expects region #0 to have 0 or 1 blocks"
  shuffle-wide-nvvm:
    - cases:
        - gpu.(shuffle|all_reduce)/lowering/through/convert-gpu-to-nvvm/kernel/*type=(i1|i8|i16|i128|f16|bf16|vector<*)
      when: thorough
      stage: survive
      symptom: "'nvvm.shfl.sync' op operand #1 must be"
    - cases: &narrow
        - gpu.(shuffle|all_reduce)/lowering/through/gpu-lower-to-nvvm-pipeline/kernel/*type=(i1|i8|i16|i128|f16|bf16|vector<*)
        - gpu.all_reduce/lowering/through/gpu-lower-to-nvvm-pipeline/nested-launch/type=(i8|f16|bf16)
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*bad signature
    - {cases: *narrow, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
  printf-wide-values:
    - cases: &quad gpu.printf/lowering/through/gpu-lower-to-nvvm-pipeline/*/types=f128
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*Invalid cast
    - {cases: *quad, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
  broadcast-matrix-rocdl:
    - cases: &matrix gpu.subgroup_broadcast/lowering/through/convert-gpu-to-rocdl/kernel/type=vector<2x2xf32>
      when: [thorough, assertions]
      stage: survive
      symptom: crash.*argument of incompatible type
    - {cases: *matrix, when: [thorough, not assertions], stage: survive, symptom: crash, erratic: true}
