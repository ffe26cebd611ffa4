format: 1
defects:
  spirv-subgroup-capability:
    title: A shader that reads a subgroup built-in does not declare the capability for it
    right: The module requires `GroupNonUniform`, and SPIR-V 1.3.
    actual: "`spirv-update-vce` looks only at ops and types, so the module is invalid unless some op needs it too."
    upstream: https://github.com/llvm/llvm-project/issues/213193
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.(lane_id|subgroup_id|subgroup_size|num_subgroups)/lowering/vulkan
        stage: validate
        symptom: &capability "Decorate requires one of these capabilities: Kernel GroupNonUniform"
        workaround: &declare
          name: declare-group-non-uniform
          before: assemble
          do:
            - {find: 'requires #spirv\.vce<v1\.[0-2],', replace: "requires #spirv.vce<v1.3,"}
            - {find: '(requires #spirv\.vce<v1\.\d, \[)', replace: '\1GroupNonUniform, '}
      - cases: gpu.(lane_id|subgroup_id|subgroup_size|num_subgroups)/execution
        when: vulkan
        stage: validate
        symptom: *capability
        workaround: *declare
  upper-bound-truncated:
    title: An `upper_bound` is narrowed to a signed 32-bit number without a check
    right: A bound that fits the register becomes the end of its range, and a larger one gives no range.
    actual: >-
      NVVM and ROCDL get a range that excludes real values, so `upper_bound 4294967298` promises an id below 2, and on
      an H100 a test of `gpu.grid_dim` gives the wrong answer. Where the low bits are 0 the range is empty or invalid.
      A build with assertions aborts on some ops. It also aborts on a bound from 2³¹ to 2³² − 1, which is
      sign-extended.
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.*(_id|_dim|_dim_blocks|subgroup_size)/lowering/(nvvm|rocdl)/wide-bound
        except:
          - gpu.(block_dim|grid_dim|cluster_dim|cluster_dim_blocks)/lowering/nvvm/wide-bound/bound=4294967296
          - gpu.(lane_id|subgroup_size)
        when: not release-19
        stage: expect
        symptom: &excluded "excluded string found.*range <i32"
      - cases: gpu.(block_dim|grid_dim|cluster_dim|cluster_dim_blocks)/lowering/nvvm/wide-bound/bound=4294967296
        stage: lower
        symptom: &invalid "invalid range attribute: Lower == Upper"
      - cases: gpu.(lane_id|subgroup_size)/lowering/*/wide-bound
        when: assertions
        stage: lower
        symptom: &abort "crash(?s:.*)Value is not an N-bit unsigned value"
      - cases: gpu.(lane_id|subgroup_size)/lowering/*/wide-bound
        except: gpu.lane_id/lowering/nvvm/wide-bound/bound=4294967296
        when: not assertions
        stage: expect
        symptom: *excluded
      - cases: gpu.lane_id/lowering/nvvm/wide-bound/bound=4294967296
        when: not assertions
        stage: assemble
        symptom: "laneid' expected integer value"
      - cases: gpu.grid_dim/execution/launch/bound=wide
        when: nvvm
        stage: compare
        symptom: "greatest: 720 of 720 elements are wrong"
      - cases: gpu.*(_id|_dim|_dim_blocks|subgroup_size)/lowering/(nvvm|rocdl)/high-bound
        except: gpu.(lane_id|subgroup_size)
        when: assertions
        stage: lower
        symptom: *abort
  zero-size-invalid-range:
    title: A size that is promised to be 0 is lowered to an invalid op
    right: The promise is refused by the verifier, or the function compiles.
    actual: The input verifies, and the NVVM op gets the range from 1 to 1, which does not.
    releases: [22]
    seen:
      cases:
        - gpu.(block_dim|grid_dim|cluster_dim|cluster_dim_blocks)/lowering/nvvm/empty-bound
        - gpu.known_*_size/lowering/nvvm/empty
      stage: lower
      symptom: *invalid
  rocdl-lane-id-range:
    title: "`gpu.lane_id` is undefined in the upper half of a 64-lane wavefront"
    right: The range of `rocdl.mbcnt.lo` includes 32, which lanes 32 to 63 count.
    actual: The call is marked `noundef`, with a range that ends at 31. This is read from the IR, and was not run.
    releases: [22]
    seen: {cases: gpu.lane_id/lowering/rocdl/low-half, stage: expect, symptom: excluded string found.*constant_range}

unsupported:
  cluster-ids:
    reason: Only NVVM has clusters.
    seen:
      - cases: gpu.cluster_(id|dim|dim_blocks|block_id)/lowering/(rocdl|vulkan|opencl)
        stage: lower
        symptom: failed to legalize operation 'gpu.cluster_
      - cases: gpu.cluster_(id|dim|dim_blocks|block_id)/lowering/llvm-spv
        stage: lower
        symptom: excluded string found.*gpu.cluster_
  subgroup-id-nvvm:
    reason: The conversion to NVVM has no pattern for a subgroup's id, size or number.
    seen:
      - cases: gpu.(subgroup_id|subgroup_size|num_subgroups)/lowering/nvvm
        stage: lower
        symptom: &no-pattern failed to legalize operation 'gpu.(subgroup_id|subgroup_size|num_subgroups)'
      - cases: gpu.(subgroup_id|subgroup_size|num_subgroups)/execution
        when: nvvm
        stage: lower
        symptom: *no-pattern
  subgroup-id-rocdl:
    reason: The conversion to ROCDL has no pattern for a subgroup's id or number.
    seen:
      - {cases: gpu.(subgroup_id|num_subgroups)/lowering/rocdl, stage: lower, symptom: *no-pattern}
      - {cases: gpu.(subgroup_id|num_subgroups)/execution, when: rocdl, stage: lower, symptom: *no-pattern}
  pocl-partial-subgroup-count:
    reason: PoCL rounds the number of subgroups down, though it numbers the partial one.
    seen: {cases: gpu.num_subgroups/execution/launch/block=ragged, when: pocl-cpu, stage: compare, symptom: "expected 3, actual 2"}
