format: 1
defects:
  blocks-block-dim-zeroed:
    title: Mapping to blocks replaces `gpu.block_dim` with 0
    right: The payload still reads the size of its block, which is at least 1.
    actual: On each axis where the loop's bound is 1, every `gpu.block_dim` in the launch becomes the constant 0.
    releases: [19, 20, 21, 22, 24]
    seen:
      - cases: transform.gpu.map_forall_to_blocks/lowering/block-size/axis=(y|z)
        stage: expect
        symptom: Couldn't match "memref.store|expected string not found
      - cases: transform.gpu.map_forall_to_blocks/execution/queries/query=block_dim,sizes=flat
        stage: compare
        symptom: "(?s)answers: 120 of 180 .*actual 0"
        when: device
  masked-warps-barrier:
    title: A loop nested in a predicated one is followed by a barrier that not all threads reach
    right: Every barrier that the transform adds is reached by the whole block.
    actual: >-
      The inner loop's `gpu.barrier` lands in the outer loop's `scf.if`, which is undefined behaviour. This is read
      from the IR, and was not run.
    releases: [21, 22, 24]
    seen:
      cases: transform.gpu.map_nested_forall_to_threads/lowering/nested-barrier
      stage: expect
      symptom: excluded string found
  forall-rank-four:
    title: Refusing a loop of too high a rank appends to a diagnostic that does not exist
    right: The whole message is printed, and the compiler exits normally.
    actual: >-
      The message stops after "rank >", and the compiler may crash. Only a `#gpu.memory_space` can be the fourth entry
      of such a mapping, so a build with assertions aborts on that first.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: transform.gpu.map_*/invalid/rank
      stage: refuse
      symptom: "crash: killed by SIG"
      when: not assertions
      erratic: true
  forall-memory-space:
    title: A `#gpu.memory_space` in a loop's mapping aborts the mapping transforms
    right: The loop is refused with an error.
    actual: The attribute is asked whether it is linear, which is marked unreachable.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases:
        - transform.gpu.map_*/invalid/rank
        - transform.gpu.map_forall_to_blocks/invalid/block-unit/mapping=memory-space
      stage: refuse
      symptom: crash[\s\S]*does not support linear mapping
      when: assertions
  block-dims-too-short:
    title: "`block_dims` with fewer than three sizes is read past its end"
    right: It is refused with "requires size-3 thread mapping".
    actual: The sizes are indexed before they are counted. That fails an assertion, or reads the stack.
    releases: [19, 20, 21, 22, 24]
    seen:
      - cases: &short transform.gpu.map_nested_forall_to_threads/invalid/three-sizes/block_dims=(none|4;1)
        stage: refuse
        symptom: crash[\s\S]*idx < size
        when: assertions
      - {cases: *short, stage: refuse, symptom: larger than the limits, when: not assertions, erratic: true}
  block-dims-not-positive:
    title: "`block_dims` is not checked for sizes below 1"
    right: Such a block is refused with an error.
    actual: An assertion fails. Without assertions, two negative sizes are accepted and written into the launch.
    releases: [19, 20, 21, 22]
    seen:
      - cases: transform.gpu.map_nested_forall_to_threads/invalid/positive-sizes
        stage: refuse
        symptom: crash[\s\S]*computeProduct
        when: assertions
      - cases: transform.gpu.map_nested_forall_to_threads/invalid/positive-sizes/block_dims=-4;-1;1
        stage: refuse
        symptom: &accepted Expected a refusal, but the compiler accepted it
        when: not assertions
  warp-size-not-positive:
    title: "`warp_size` is not checked for values below 1"
    right: It is refused with an error.
    actual: The compiler divides by zero, or emits a kernel that divides by the value.
    releases: [19, 20, 21, 22, 24]
    seen:
      - cases: &divides transform.gpu.map_nested_forall_to_threads/invalid/positive-warp-size/ids=x,warp_size=0
        stage: refuse
        symptom: "crash: killed by SIGFPE"
      - cases: transform.gpu.map_nested_forall_to_threads/invalid/positive-warp-size
        except: *divides
        stage: refuse
        symptom: *accepted
  blocks-mask-not-linear:
    title: A mask on three-dimensional block ids fails an assertion
    right: It is refused with "device masking is only available in linear mapping mode", as for threads.
    actual: The assertion comes before the check.
    releases: [22]
    seen:
      cases: transform.gpu.map_forall_to_blocks/invalid/linear-mask
      stage: refuse
      symptom: crash[\s\S]*masking requires linear mapping
      when: assertions
  lanes-mask-ignored:
    title: A mask on a loop of lanes aborts, or is ignored
    right: It is refused with an error.
    actual: >-
      An assertion fails. Without assertions the lowest lanes run the loop, whatever the mask says. That is read from
      the IR, and was not run.
    releases: [21, 22, 24]
    seen:
      - cases: &lanes transform.gpu.map_nested_forall_to_threads/invalid/unmasked-lanes
        stage: refuse
        symptom: crash[\s\S]*mask NYI for lanes
        when: assertions
      - {cases: *lanes, stage: refuse, symptom: *accepted, when: not assertions}
  mask-ignores-trip-count:
    title: A mask's bits are not compared with the loop's number of iterations
    right: With too few enabled units the loop is refused, and spare ones skip the body.
    actual: >-
      Only the mask guards the body. With too few bits iterations are lost, and with too many the body runs with
      induction variables past their bounds. Only the second was run.
    releases: [21, 22, 24]
    seen:
      - {cases: transform.gpu.map_*/invalid/enough-in-mask, stage: refuse, symptom: *accepted}
      - cases: &spare gpu.mask/execution/iterations/layout=spare-*
        stage: compare
        symptom: "(?s)runs: .*expected 0, actual 1"
        when: nvvm
  lanes-beyond-warp:
    title: A loop with more iterations than a warp has lanes loses the rest
    right: It is refused, as for every other unit.
    actual: >-
      The iterations are compared with the threads of the block, and only the first `warp_size` of them run. This is
      read from the IR, and was not run.
    releases: [21, 22, 24]
    seen: {cases: transform.gpu.map_nested_forall_to_threads/invalid/enough-lanes, stage: refuse, symptom: *accepted}
  nested-units-lose-iterations:
    title: Warps or threads nested in a larger unit run only in the first one
    right: Every iteration of the inner loop runs for every iteration of the outer one, or the nest is refused.
    actual: The inner loop is numbered across the whole block, so all but the first outer unit skip it.
    releases: [19, 20, 21, 22]
    seen:
      cases: transform.gpu.map_nested_forall_to_threads/execution/nested
      stage: compare
      symptom: "(?s)done: 4 of 8 .*never written"
      when: device
  inferred-grid-four-ids:
    title: No grid is inferred from linear ids past the third
    right: The grid has a block for every iteration, or the loop is refused.
    actual: >-
      An assertion fails. Without assertions the grid has only the first three bounds, and iterations are lost. The
      op's description allows three dimensions, but linear ids go up to ten and nothing refuses more.
    releases: [19, 20, 21, 22]
    seen:
      - cases: &four transform.gpu.map_forall_to_blocks/execution/inferred/ids=four-ids
        stage: apply
        symptom: crash[\s\S]*expected 3 sizes
        when: assertions
      - {cases: *four, stage: compare, symptom: "(?s)done: 4 of 6 .*never written", when: [not assertions, device]}
  inferred-grid-masked:
    title: The grid inferred for a masked loop leaves the mask out
    right: The grid reaches the blocks that the mask enables, or the loop is refused.
    actual: The grid has one block for each iteration and nothing is predicated, so some iterations run twice and others never.
    releases: [22]
    seen:
      cases: transform.gpu.map_forall_to_blocks/execution/inferred/ids=masked
      stage: compare
      symptom: "(?s)done: 3 of 6 .*never written"
      when: nvvm
  empty-forall:
    title: Mapping a loop with no iterations fails an assertion
    right: The loop is mapped, and no unit runs its body.
    actual: The product of the bounds is taken by a helper that asserts that each is positive.
    upstream: https://github.com/llvm/llvm-project/issues/130074
    releases: [22]
    seen:
      cases:
        - transform.gpu.map_nested_forall_to_threads/lowering/empty-loop
        - transform.gpu.map_forall_to_blocks/lowering/empty-loop/ids=linear_dim_0,*
      stage: lower
      symptom: crash[\s\S]*computeProduct
      when: assertions
  rocdl-patterns-no-chipset:
    title: The ROCDL pattern op crashes the verifier if it has no `chipset`
    right: The generic form is refused with "requires attribute 'chipset'".
    actual: The enclosing op's verifier runs first, and reads the missing attribute.
    releases: [21, 22, 24]
    seen:
      cases: transform.apply_conversion_patterns.gpu.gpu_to_rocdl/invalid/attribute-chipset/missing
      stage: refuse
      symptom: "crash: killed by SIGSEGV"
  shuffle-patterns-bad-chipset:
    title: The AMD shuffle patterns do not check their `chipset`
    right: A name that is no chipset is refused, as the ROCDL pattern op does.
    actual: An assertion fails. Without assertions the name is accepted.
    releases: [22]
    seen:
      - cases: &chipset transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu/invalid/known-chipset
        stage: refuse
        symptom: crash[\s\S]*expected valid chipset
        when: assertions
      - {cases: *chipset, stage: refuse, symptom: *accepted, when: not assertions}
  permlane-swap-on-rdna:
    title: Shuffles become `amdgpu.permlane_swap` on processors that lack it
    right: Only a processor that has the instruction gets it.
    actual: Versions are compared as numbers, so `gfx1030` counts as later than `gfx950`. Code generation then aborts.
    releases: [22]
    seen:
      cases: transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu/lowering/kept/chipset=gfx1030,*
      stage: lower
      symptom: excluded string found
  unroll-tile-not-positive:
    title: The tile of `unroll_vectors_subgroup_mma` is not checked for sizes below 1
    right: It is refused with an error.
    actual: An assertion fails, or the compiler divides by zero.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: transform.apply_patterns.gpu.unroll_vectors_subgroup_mma/invalid/positive-sizes
      stage: refuse
      symptom: crash(\W+killed by SIGFPE|[\s\S]*subShape must be nonnegative)

unsupported:
  spirv-population-count:
    reason: A mask is applied with `math.ctpop`, which `convert-gpu-to-spirv` does not convert.
    seen:
      - &counted-in-halves
        cases: &masked
          - gpu.mask/execution
          - transform.gpu.map_*/execution/iterations/layout=*masked*
        except: *spare
        stage: lower
        symptom: &ctpop failed to legalize operation 'math.ctpop'
        when: [vulkan|opencl, not subgroup-16]
        workaround:
          name: count-bits-in-halves
          before: lower
          do:
            find: '%(\w+) = math\.ctpop (%\w+) : i64'
            replace: |
              %shift\1 = arith.constant 32 : i64
              %upper\1 = arith.shrui \2, %shift\1 : i64
              %high\1 = arith.trunci %upper\1 : i64 to i32
              %low\1 = arith.trunci \2 : i64 to i32
              %high_count\1 = spirv.BitCount %high\1 : i32
              %low_count\1 = spirv.BitCount %low\1 : i32
              %count\1 = arith.addi %high_count\1, %low_count\1 : i32
              %\1 = arith.extui %count\1 : i32 to i64
      - {<<: *counted-in-halves, when: [vulkan|opencl, subgroup-16, not mesa-lavapipe]}
      # With subgroups of 16, lavapipe aborts on the worked-around kernels.
      - {cases: *masked, except: *spare, stage: lower, symptom: *ctpop, when: [mesa-lavapipe, subgroup-16]}
      - cases: [*spare, transform.gpu.map_forall_to_blocks/execution/inferred/ids=masked]
        stage: lower
        symptom: *ctpop
        when: vulkan|opencl
