format: 1
defects:
  shuffle-wide-nvvm:
    title: A shuffle of anything but a 32-bit or 64-bit scalar becomes an invalid NVVM op
    right: The value is widened or split into 32-bit words, as it is for ROCDL.
    actual: >-
      The conversion emits an `nvvm.shfl.sync` that fails to verify. So does the expansion of a `gpu.all_reduce`
      of such a type.
    upstream: https://github.com/llvm/llvm-project/issues/197080
    releases: [21, 22]
    seen:
      - cases:
          - gpu.shuffle/lowering/nvvm/any/*type=(i1|i8|i16|i128|f16|bf16|vector*)
          - gpu.all_reduce/lowering/nvvm/any/type=(i8|f16|bf16)
        stage: lower
        symptom: &wide "'nvvm.shfl.sync' op operand #1 must be 32-bit"
      - cases:
          - gpu.shuffle/execution/vectors
          - gpu.(shuffle|all_reduce)/execution/*type=(i8|i16|f16)
        when: nvvm
        stage: lower
        symptom: *wide
  shuffle-up-clamp-nvvm:
    title: A shuffle `up` of fewer than 32 lanes reads the wrong lanes on NVIDIA GPUs
    right: Lane `k` reads lane `k - offset` whenever that is not negative, so the clamp is 0.
    actual: The clamp is `32 - width`. A lane whose source is below that keeps its own value, with a false `valid`.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.shuffle/lowering/nvvm/clamp-up/constant_width=8, stage: assembly, symptom: 'shfl.sync.up.b32[^\n]*, 24, 255;'}
      - {cases: "gpu.shuffle/execution/widths/mode=up,*", when: cuda, stage: compare, symptom: "valid: .* are wrong"}
  shuffle-offset-wraps-nvvm:
    title: A shuffle by 32 lanes or more wraps around on NVIDIA GPUs
    right: No lane has a source, so `valid` is false.
    actual: The instruction reads five bits of the offset, so an offset of 32 gives each lane its own value as valid.
    releases: [22]
    seen: {cases: "gpu.shuffle/execution/offsets/*,offset=past", when: cuda, stage: compare, symptom: "valid: 64 of 64"}
  shuffle-bystanders-nvvm:
    title: Lanes past a shuffle's width are told that their result is valid on NVIDIA GPUs
    right: They get a false `valid`.
    actual: They execute `shfl.sync` from outside its mask, which PTX leaves undefined. An H100 reports true.
    releases: [22]
    seen: {cases: gpu.shuffle/execution/bystanders, when: cuda, stage: compare, symptom: "valid: 32 of 64", erratic: true}
  shuffle-odd-width-rocdl:
    title: A shuffle whose width is no power of two has the wrong bound on AMD GPUs
    right: A source below `width` is valid.
    actual: >-
      The bound is `(lane + width) & -width`, which at width 3 is 1 for lane 0. The expansion of `gpu.all_reduce`
      makes such shuffles for a partly filled subgroup. This is read from the IR, and was not run.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.shuffle/lowering/rocdl/odd-width, stage: expect, symptom: Couldn't match "llvm.icmp "slt"}
  shuffle-up-valid-rocdl:
    title: A shuffle `up` reports lanes below 0 as valid on AMD GPUs
    right: The first `offset` lanes get a false `valid`.
    actual: >-
      The source is compared, signed, with the upper bound alone, which a negative lane passes. This is read from the
      IR, and was not run.
    releases: [21, 22]
    seen: {cases: gpu.shuffle/lowering/rocdl/below-lane-0, stage: expect, symptom: 'llvm.icmp "sge"'}
  shuffle-always-valid-llvm-spv:
    title: A shuffle `up` or `down` is always valid in LLVM-SPV
    right: Lanes whose source is outside the subgroup get a false `valid`.
    actual: >-
      `valid` is the constant true. This is read from the IR, and was not run.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.shuffle/lowering/llvm-spv/edge-lanes, stage: expect, symptom: 'constant\(true\)'}
  spirv-lane-id-width:
    title: With 64-bit indices, shuffles and rotations that need the lane's id become invalid SPIR-V ops
    right: The id and the 32-bit offset or width are brought to one type.
    actual: An addition, a subtraction or a comparison gets an `i64` and an `i32`, and fails to verify.
    releases: [21, 22, 24]
    seen:
      - cases: [gpu.shuffle/lowering/opencl/spirv/mode=(up|down), "gpu.rotate/lowering/opencl/spirv/width=part,*"]
        stage: lower
        symptom: &mixed "'spirv.(IAdd|ISub|ULessThan)' op .* same type"
      - cases: ["gpu.shuffle/execution/(lanes|offsets|vectors)/mode=(up|down),*", gpu.rotate/execution/lanes/width=*]
        when: opencl
        stage: lower
        symptom: *mixed
  spirv-rotate-extension:
    title: A SPIR-V module declares a capability without the extension that brings it
    right: >-
      A rotation declares `SPV_KHR_subgroup_rotate`, and a uniform product `SPV_KHR_uniform_group_instructions`.
    actual: "`spirv-update-vce` adds only the capability, and the validator refuses the module."
    releases: [19, 20, 21, 22]
    seen:
      - &undeclared
        cases: gpu.rotate/lowering/(vulkan|opencl)
        except: gpu.rotate/lowering/opencl/spirv/width=part,*
        stage: validate
        symptom: GroupNonUniformRotateKHR.* requires .*extension
        workaround:
          name: declare-rotate-extension
          before: assemble
          do:
            - {find: '(requires #spirv\.vce<[^>]*\], \[)', replace: '\1SPV_KHR_subgroup_rotate, '}
            - {find: ', \]>', replace: "]>"}
      - {<<: *undeclared, cases: gpu.rotate/execution, except: [], when: vulkan}
      - {<<: *undeclared, cases: gpu.rotate/execution, except: gpu.rotate/execution/lanes/width=*, when: opencl}
      - cases: gpu.subgroup_reduce/lowering/opencl/uniform-product
        stage: validate
        symptom: "requires one of these extensions: SPV_KHR_uniform_group_instructions"
  broadcast-matrix-rocdl:
    title: A broadcast of a vector with several dimensions aborts the lowering to ROCDL
    right: It is broadcast piece by piece, or refused.
    actual: The conversion casts the converted type, an array, to a vector type.
    upstream: https://github.com/llvm/llvm-project/pull/183405
    releases: [22]
    seen: {cases: gpu.subgroup_broadcast/lowering/rocdl/any/type=vector<2x2xf32>, stage: lower, symptom: crash}
  partial-word-rocdl:
    title: A shuffle or a broadcast of more than one word, but not of whole words, loses its last bytes on AMD GPUs
    right: The last word is padded, or the conversion is refused.
    actual: >-
      The size is divided by 32 bits and rounded down. Where assertions are on, the conversion aborts. The loss is
      read from the IR, and was not run.
    upstream: https://github.com/llvm/llvm-project/issues/180461
    releases: [21, 22]
    seen:
      - cases: &five-bytes [gpu.shuffle/lowering/rocdl/odd-sizes/type=5-bytes, gpu.subgroup_broadcast/lowering/rocdl/odd-size]
        when: assertions
        stage: lower
        symptom: crash.*must be a multiple of dst
      - {cases: *five-bytes, when: not assertions, stage: expect, symptom: Couldn't match "rocdl.(ds_bpermute|readfirstlane)}
  spirv-minimumf-nan:
    title: Minimum and maximum reductions mishandle NaN and signed zeros in SPIR-V
    right: >-
      `minimumf` and `maximumf` give NaN if any value is NaN, and put -0 below +0. `minnumf` and `maxnumf` give
      NaN only if every value is.
    actual: >-
      Both sorts become the same bare `FMin` or `FMax`. The non-uniform instructions drop NaN, and the uniform
      ones leave it to the driver. Neither orders zeros.
    upstream: https://github.com/llvm/llvm-project/pull/73423
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.subgroup_reduce/execution/special/kind=(minimumf|maximumf),data=nan
        when: vulkan
        stage: compare
        symptom: expected nan
      - cases: gpu.subgroup_reduce/execution/special/kind=(minimumf|maximumf),data=zeros
        when: mesa-lavapipe
        stage: compare
        symptom: &zeros expected -?0.0, actual -?0.0
      - cases:
          - gpu.all_reduce/execution/special/kind=(minimumf|maximumf|minnumf|maxnumf),data=nan
          - gpu.subgroup_reduce/execution/special/*,data=nan,uniform=yes
        when: pocl-cpu
        stage: compare
        symptom: (expected|actual) nan
      - cases: gpu.all_reduce/execution/special/kind=(minimumf|maximumf),data=zeros
        when: pocl-cpu
        stage: compare
        symptom: *zeros
  spirv-uniform-cluster:
    title: A uniform clustered reduction loses its cluster size in SPIR-V
    right: It becomes a non-uniform instruction with the size, or is refused.
    actual: >-
      It becomes a `Groups` instruction marked `ClusteredReduce`, which has no operand for a size. This is read from
      the IR, and was not run.
    releases: [21, 22, 24]
    seen: {cases: gpu.subgroup_reduce/lowering/opencl/uniform-cluster, stage: expect, symptom: spirv.GroupIAdd <Subgroup> <ClusteredReduce>}
  spirv-all-reduce-scope:
    title: A `gpu.all_reduce` that is not uniform becomes invalid SPIR-V
    right: The whole workgroup is reduced, or the conversion is refused.
    actual: It becomes a subgroup instruction with the scope `Workgroup`, which the validator refuses.
    upstream: https://github.com/llvm/llvm-project/pull/213087
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.all_reduce/lowering/(vulkan|opencl)/any/uniform=no, stage: validate, symptom: &scope scope is limited to Subgroup}
      - {cases: gpu.all_reduce/execution/integers/uniform=no, when: vulkan|opencl, stage: validate, symptom: *scope}
  all-reduce-in-structured-op:
    title: Expanding a `gpu.all_reduce` inside an `scf` op breaks that op
    right: The expansion keeps the region a single block, or is refused.
    actual: It splits the block in which it stands, so the enclosing op fails to verify.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu.all_reduce/lowering/in-loop, stage: lower, symptom: "'scf.for' op expects region #0 to have 0 or 1 blocks"}
  spirv-barrier-global-memory:
    title: A barrier does not order global memory in SPIR-V
    right: Its memory semantics name buffers as well as workgroup memory, as the lowering to LLVM-SPV does.
    actual: >-
      They name only `WorkgroupMemory`, so a driver may let a read of a buffer miss a write before the barrier. This
      is read from the IR, and was not run.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu.barrier/lowering/(vulkan|opencl)/global-memory, stage: expect, symptom: '<AcquireRelease\|WorkgroupMemory>'}
  printf-narrow-nvvm:
    title: "`gpu.printf` prints wrong values for integers under 32 bits on NVIDIA GPUs"
    right: They are widened to `i32`, as `vprintf` expects.
    actual: They are packed at their own size, so `vprintf` reads across them and past their end.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.printf/lowering/nvvm/promotion, stage: expect, symptom: 'struct<\(i8, i16\)>'}
      - {cases: gpu.printf/execution/lines/message=narrow, when: cuda, stage: compare, symptom: printed lines}
  printf-wide-values:
    title: "`gpu.printf` of a value wider than 64 bits is lowered to an invalid cast"
    right: The conversion is refused.
    actual: The value is "extended" to 64 bits. For `i128` that fails to verify, and for `f128` it aborts LLVM.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.printf/lowering/rocdl/any/types=i128, stage: lower, symptom: integer width of the output type is smaller}
      - {cases: gpu.printf/lowering/nvvm/any/types=f128, when: assertions, stage: assemble, symptom: crash.*Invalid cast}
      - {cases: gpu.printf/lowering/nvvm/any/types=f128, when: not assertions, stage: assemble, symptom: &small too small for FPExt}
      - {cases: gpu.printf/lowering/rocdl/any/types=f128, when: [amdgpu, not assertions], stage: assemble, symptom: *small}
  warp-no-terminator:
    title: The verifier of `gpu.warp_execute_on_lane_0` aborts on a region that does not end in `gpu.yield`
    right: It reports the missing or wrong terminator.
    actual: It takes the last op to be a `gpu.yield` without looking. That fails an assertion, or gives a wrong error.
    upstream: https://github.com/llvm/llvm-project/issues/205239
    releases: [20, 21, 22]
    seen:
      - cases: &unterminated gpu.warp_execute_on_lane_0/invalid/ends-in-yield/(no|other)-terminator
        when: assertions
        stage: refuse
        symptom: crash.*(mightHaveTerminator|YieldOp)
      - {cases: *unterminated, when: not assertions, stage: refuse, symptom: same number of yield operands}

unsupported:
  collectives-llvm-spv:
    reason: Of the collectives, the conversion to LLVM-SPV has only shuffles. It leaves the others as they are.
    seen:
      cases: gpu.(rotate|subgroup_broadcast|subgroup_reduce|all_reduce|warp_execute_on_lane_0)/lowering/llvm-spv
      stage: lower
      symptom: GONE-NOT
  shuffle-part-of-subgroup:
    reason: >-
      For SPIR-V and LLVM-SPV, the width of a shuffle must be a constant that equals the subgroup size. LLVM-SPV reads
      that from the kernel's `intel_reqd_sub_group_size`, which must be there.
    seen:
      - {cases: gpu.shuffle/lowering/*/part-of-subgroup, stage: lower, symptom: &shuffle failed to legalize operation 'gpu.shuffle'}
      - {cases: gpu.shuffle/execution/(widths|bystanders), when: vulkan|opencl, stage: lower, symptom: *shuffle}
  shuffle-types-llvm-spv:
    reason: LLVM-SPV shuffles only scalars of up to 64 bits.
    seen: {cases: gpu.shuffle/lowering/llvm-spv/any/*type=(i128|vector*), stage: lower, symptom: *shuffle}
  collective-types-spirv:
    reason: SPIR-V has no 128-bit numbers, and no vectors of several dimensions.
    seen:
      cases:
        - gpu.(shuffle|subgroup_broadcast)/lowering/(vulkan|opencl)/any/type=(i128|vector<2x2xf32>)
        - gpu.printf/lowering/(vulkan|opencl)/any/types=(i128|f128)
      stage: lower
      symptom: failed to legalize operation 'gpu.func'
  rotate-nvvm-rocdl:
    reason: Only the conversion to SPIR-V has a pattern for `gpu.rotate`.
    seen:
      - {cases: gpu.rotate/lowering/(nvvm|rocdl), stage: lower, symptom: &rotate failed to legalize operation 'gpu.rotate'}
      - {cases: gpu.rotate/execution, when: nvvm|rocdl, stage: lower, symptom: *rotate}
  broadcast-only-rocdl:
    reason: Only the conversion to ROCDL has a pattern for `gpu.subgroup_broadcast`.
    seen:
      - cases: gpu.subgroup_broadcast/lowering/(nvvm|vulkan|opencl)
        except: gpu.subgroup_broadcast/lowering/(vulkan|opencl)/any/type=(i128|vector<2x2xf32>)
        stage: lower
        symptom: &broadcast failed to legalize operation 'gpu.subgroup_broadcast'
      - {cases: gpu.subgroup_broadcast/execution, when: nvvm|vulkan|opencl, stage: lower, symptom: *broadcast}
  subgroup-reduce-nvvm:
    reason: >-
      NVVM reduces only `i32`, over a whole subgroup, with `uniform` and the option `has-redux`. It has no pattern
      for `mul`, `minui` or `maxui`.
    seen:
      - cases: gpu.subgroup_reduce/lowering/nvvm
        except: gpu.subgroup_reduce/lowering/nvvm/kind=(add|minsi|maxsi|and|or|xor),uniform=yes
        stage: lower
        symptom: &reduce failed to legalize operation 'gpu.subgroup_reduce'
      - cases: gpu.subgroup_reduce/execution
        except:
          - gpu.subgroup_reduce/execution/integers/kind=(add|minsi|maxsi|and|or|xor),uniform=yes
          - gpu.subgroup_reduce/execution/partial/*,uniform=yes
          - gpu.subgroup_reduce/execution/clusters/*size=one
        when: nvvm
        stage: apply
        symptom: *reduce
  subgroup-reduce-rocdl:
    reason: The conversion to ROCDL has no pattern for `gpu.subgroup_reduce`, and no released pass expands it.
    seen:
      - {cases: gpu.subgroup_reduce/lowering/rocdl, stage: lower, symptom: *reduce}
      - {cases: gpu.subgroup_reduce/execution, when: rocdl, stage: lower, symptom: *reduce}
  reductions-spirv:
    reason: The conversion to SPIR-V has no reductions by `and`, `or`, `xor` or a region, of `i1` or vectors, or with a stride.
    seen:
      - cases:
          - gpu.subgroup_reduce/lowering/(vulkan|opencl)/*(kind=and|kind=or|kind=xor|type=i1|type=vector|lanes=strided)
          - gpu.all_reduce/lowering/(vulkan|opencl)/any/*(kind=and|kind=or|kind=xor|region=one-block)
        stage: lower
        symptom: &either failed to legalize operation 'gpu.(all|subgroup)_reduce'
      - cases:
          - gpu.(all|subgroup)_reduce/execution/integers/kind=(and|or|xor)*
          - gpu.subgroup_reduce/execution/(vectors|clusters/*stride=*)
          - gpu.all_reduce/execution/region
        when: vulkan|opencl
        stage: lower
        symptom: *either
  uniform-reductions-vulkan:
    reason: A `uniform` reduction is lowered to instructions of the `Groups` capability, which Vulkan lacks.
    seen:
      - cases: [gpu.subgroup_reduce/lowering/vulkan/any/uniform=yes, gpu.all_reduce/lowering/vulkan]
        except: gpu.all_reduce/lowering/vulkan/any/*(uniform=no|kind=and|kind=or|kind=xor|region=one-block)
        stage: lower
        symptom: *either
      - cases: [gpu.subgroup_reduce/execution/*uniform=yes, gpu.all_reduce/execution]
        except:
          - gpu.all_reduce/execution/(region|integers/uniform=no)
          - gpu.(all|subgroup)_reduce/execution/integers/kind=(and|or|xor)*
        when: vulkan
        stage: lower
        symptom: *either
  uniform-products-opencl:
    reason: A `uniform` product needs the extension `SPV_KHR_uniform_group_instructions`, which the target does not offer.
    seen:
      - {cases: gpu.all_reduce/lowering/opencl/any/kind=mul, stage: lower, symptom: *either}
      - cases: [gpu.all_reduce/execution/*kind=mul*, "gpu.subgroup_reduce/execution/*kind=mul,*uniform=yes"]
        when: opencl
        stage: lower
        symptom: *either
  all-reduce-not-uniform:
    reason: For NVVM and ROCDL, only a `uniform` reduction of the workgroup is expanded.
    seen:
      - {cases: gpu.all_reduce/lowering/(nvvm|rocdl)/any/*uniform=no*, stage: lower, symptom: *either}
      - {cases: gpu.all_reduce/execution/integers/uniform=no, when: nvvm|rocdl, stage: lower, symptom: *either}
  collectives-pocl:
    reason: PoCL lacks the built-ins for rotations, for reductions that are not uniform, and for reducing 8-bit integers.
    seen:
      - cases: gpu.subgroup_reduce/execution/(integers|floats|special|partial)
        except:
          - gpu.subgroup_reduce/execution/*(uniform=yes|type=f16)
          - gpu.subgroup_reduce/execution/integers/kind=(and|or|xor)*
          - gpu.subgroup_reduce/execution/partial/*size=*
        when: pocl-cpu
        stage: run
        symptom: Cannot find symbol \w+sub_group_non_uniform_reduce
      - {cases: gpu.all_reduce/execution/integers/*type=i8, when: pocl-cpu, stage: run, symptom: 'Cannot find symbol \w+work_group_reduce'}
  partial-subgroups-pocl:
    reason: PoCL reduces a partly filled subgroup as if it were full.
    seen:
      cases: gpu.subgroup_reduce/execution/partial/*,uniform=yes
      when: pocl-cpu
      stage: compare
      symptom: "results: .* are wrong"
      erratic: true
  warp-region-not-lowered:
    reason: No conversion has a pattern for `gpu.warp_execute_on_lane_0`, and no released pass turns it into a branch.
    seen:
      - cases: gpu.warp_execute_on_lane_0/lowering/(nvvm|rocdl|vulkan|opencl)
        stage: lower
        symptom: &warp failed to legalize operation 'gpu.warp_execute_on_lane_0'
      - {cases: gpu.warp_execute_on_lane_0/execution, stage: lower, symptom: *warp}
  printf-vulkan:
    reason: The conversion to SPIR-V prints through an OpenCL instruction, which Vulkan lacks.
    seen:
      - cases: gpu.printf/lowering/vulkan
        except: gpu.printf/lowering/vulkan/any/types=(i128|f128)
        stage: lower
        symptom: &printf failed to legalize operation 'gpu.printf'
      - {cases: gpu.printf/execution, when: vulkan, stage: lower, symptom: *printf}
  printf-rocdl-runtime:
    reason: The conversion to ROCDL prints only where its option `runtime` is given.
    seen: {cases: gpu.printf/lowering/rocdl/no-runtime, stage: lower, symptom: *printf}
