format: 1
defects:
  spirv-mma-memory-model:
    title: A shader with cooperative matrices does not declare the Vulkan memory model
    right: The module uses the `Vulkan` memory model and requires `VulkanMemoryModel`.
    actual: It uses `GLSL450`, so every shader with a matrix op is invalid.
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.subgroup_mma_*/lowering/vulkan
        except:
          - "*/(signed|varying)"
          - "*(view=dynamic|indices=none|indices=two|kind=maxf|kind=minf|kind=muli)"
        stage: validate
        symptom: &model the VulkanMemoryModel capability must also be declared
        workaround: &declare
          name: declare-vulkan-memory-model
          before: assemble
          do:
            find: 'Logical GLSL450 (requires #spirv\.vce<v1\.\d, \[)'
            replace: 'Logical Vulkan \1VulkanMemoryModel, '
      - cases: gpu.subgroup_mma_*/execution
        except: "*kind=(maxf|minf|muli)"
        when: vulkan
        stage: validate
        symptom: *model
        workaround: *declare
  spirv-mma-signedness:
    title: A product of `si8` matrices is unsigned in SPIR-V
    right: "`spirv.KHR.CooperativeMatrixMulAdd` has the operands `ASigned` and `BSigned`."
    actual: It has neither, so a device takes the negative elements as 128 to 255.
    upstream: https://github.com/llvm/llvm-project/pull/197932
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.subgroup_mma_compute/lowering/vulkan/signed, stage: expect, symptom: "Couldn't match.*ASigned"}
      - &signed-product
        cases: gpu.subgroup_mma_compute/execution/product/tile=*:si8:i32
        when: [vulkan, not subgroup-16]
        stage: compare
        symptom: "d: .* elements are wrong"
      - {<<: *signed-product, when: [vulkan, subgroup-16, not mesa-lavapipe]}
  spirv-mma-dynamic-memref:
    title: A matrix load or store on a memref with dynamic strides crashes the conversion to SPIR-V
    right: The op is lowered, or the conversion is refused.
    actual: A segmentation fault.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: gpu.subgroup_mma_(load|store)_matrix/lowering/vulkan/any/view=dynamic
      stage: lower
      symptom: crash.*SIGSEGV
  spirv-mma-element-indices:
    title: Access to a lane's element with no index, or two, is lowered to an invalid SPIR-V op
    right: The verifier or the conversion refuses the op, or the indices are made into one.
    actual: They are passed on to `spirv.CompositeExtract` or `spirv.CompositeInsert`, which fails to verify.
    releases: [21, 22, 24]
    seen:
      cases: gpu.subgroup_mma_(extract|insert)_thread_local/lowering/vulkan/any/*indices=(none|two)
      stage: lower
      symptom: expected at least one index|cannot extract from non-composite type
  nvvm-mma-elementwise-kinds:
    title: Nine of the fourteen element-wise operations crash the conversion to NVVM
    right: They are lowered, or the conversion is refused.
    actual: All but `addf`, `mulf`, `divf`, `maxf` and `minf` reach code that is marked unreachable.
    upstream: https://github.com/llvm/llvm-project/pull/221288
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.subgroup_mma_elementwise/lowering/nvvm/any/kind=(subf|negatef|extf|addi|subi|muli|divs|divu|negates)
        when: assertions
        stage: lower
        symptom: &unreachable crash(?s:.*)unknown op
      - cases: gpu.subgroup_mma_elementwise/lowering/nvvm/any/kind=(subf|negatef|extf|addi|subi|muli|divs|divu|negates)
        when: not assertions
        stage: lower
        symptom: crash
        erratic: true
      - cases: gpu.subgroup_mma_elementwise/execution/*kind=(subf|negatef|extf|addi|subi|muli|divs|divu|negates)
        when: [nvvm, assertions]
        stage: lower
        symptom: *unreachable
      - cases: gpu.subgroup_mma_elementwise/execution/*kind=(subf|negatef|extf|addi|subi|muli|divs|divu|negates)
        when: [nvvm, not assertions]
        stage: lower
        symptom: crash
        erratic: true
  nvvm-mma-half-extremum:
    title: The element-wise `maxf` and `minf` of `f16` matrices crash the compiler on the way to PTX
    right: The NaN that they may give is made as a pair, like the registers that it is selected into.
    actual: A scalar constant is given a vector type, and the translation to LLVM IR crashes on it.
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.subgroup_mma_elementwise/lowering/nvvm/halves/kind=(maxf|minf)
        stage: assemble
        symptom: &scalar-nan crash(?s:.*)(dyn_cast on a non-existent value|FloatAttr does not match)
      - cases: gpu.subgroup_mma_elementwise/execution/each/tile=16x16x16:f16:f16,kind=maxf
        when: nvvm
        stage: lower
        symptom: *scalar-nan
  nvvm-mma-packed-constant:
    title: A constant factor of bytes or of `f32` is lowered to an invalid op
    right: The value is packed or cast into the `i32` registers that hold such a factor.
    actual: It is inserted as it is, and `llvm.insertvalue` fails to verify.
    releases: [19, 20, 21, 22]
    seen:
      cases: gpu.subgroup_mma_constant_matrix/lowering/nvvm/packed
      stage: lower
      symptom: "'llvm.insertvalue' op Type mismatch"
  nvvm-mma-one-register:
    title: A factor of bytes that fills one register cannot be translated to LLVM IR
    right: The 8×16 `AOp` and the 16×8 `BOp` of bytes are loaded like the other shapes.
    actual: NVVM gives them a struct of one `i32`, where the intrinsic returns a bare `i32`, and the translation crashes.
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.subgroup_mma_(compute|load_matrix)/lowering/nvvm/*tile=8x32x16:(s|u)i8:i32
        except: "*role=C*"
        stage: assemble
        symptom: &bare crash(?s:.*)(Invalid GetElementPtrInst indices|SIGSEGV)
      - cases:
          - gpu.subgroup_mma_compute/execution/product/tile=(8x32x16|32x8x16):(s|u)i8:i32
          - gpu.subgroup_mma_load_matrix/execution/window/role=(A|B)*tile=8x32x16:ui8:i32
        when: nvvm
        stage: lower
        symptom: *bare
  mma-index-count:
    title: A matrix load or store verifies with the wrong number of indices
    right: The verifier asks for one index for each dimension of the memref.
    actual: It takes any number, and NVVM then computes an address from what there is, or aborts where assertions are on.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: gpu.subgroup_mma_(load|store)_matrix/invalid/index-count
      stage: refuse
      symptom: &accepted the compiler accepted it
  mma-elementwise-operands:
    title: An element-wise matrix op verifies with any number of operands, of any matrix types
    right: The verifier checks their number against the operation, and that they have one type.
    actual: It checks neither, since `AllTypesMatch` of a single group compares nothing.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu.subgroup_mma_elementwise/invalid/(arity|same-types), stage: refuse, symptom: *accepted}
  mma-insert-result-type:
    title: An insertion into a matrix verifies with a result of another type
    right: The verifier asks that the result has the type of the matrix.
    actual: It takes any matrix type. The conversion to SPIR-V then makes a function that fails to verify.
    releases: [21, 22, 24]
    seen: {cases: gpu.subgroup_mma_insert_thread_local/invalid/result-type, stage: refuse, symptom: *accepted}
  mma-role-silent-refusal:
    title: A matrix type whose role is not in quotes is refused without a word
    right: The parser reports that it expected a string.
    actual: It fails with no diagnostic.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: "!gpu.mma_matrix/invalid/well-formed/bare-role", stage: refuse, symptom: is empty}

unsupported:
  mma-routes:
    reason: Only NVVM and SPIR-V for Vulkan have the matrix ops.
    seen:
      - cases: gpu.subgroup_mma_*/lowering/(rocdl|opencl)
        stage: lower
        symptom: &refused failed to legalize operation 'gpu.subgroup_mma_
      - cases: gpu.subgroup_mma_*/lowering/llvm-spv
        stage: lower
        symptom: excluded string found.*gpu.subgroup_mma_
  nvvm-mma-tiles:
    reason: Tensor cores have a fixed list of shapes, and take factors of one type.
    seen:
      cases:
        - gpu.subgroup_mma_*/lowering/nvvm/any/tile=8x8x8:f16:f32
        - gpu.subgroup_mma_compute/lowering/nvvm/mixed
      stage: lower
      symptom: *refused
  nvvm-mma-elements:
    reason: The conversion to NVVM has no pattern for access to a lane's elements.
    seen:
      - cases: gpu.subgroup_mma_*_thread_local/lowering/nvvm
        except: "*/tile=8x8x8:f16:f32"
        stage: lower
        symptom: &no-access failed to legalize operation 'gpu.subgroup_mma_(extract|insert)
      - {cases: gpu.subgroup_mma_*_thread_local/execution, when: nvvm, stage: lower, symptom: *no-access}
  spirv-mma-varying-index:
    reason: The conversion to SPIR-V takes only a constant index into a lane's elements.
    seen: {cases: gpu.subgroup_mma_*_thread_local/lowering/vulkan/varying, stage: lower, symptom: *no-access}
  spirv-mma-elementwise-kinds:
    reason: The conversion to SPIR-V has no pattern for `maxf`, `minf` or `muli`.
    seen:
      - cases: gpu.subgroup_mma_elementwise/lowering/vulkan/*kind=(maxf|minf|muli)
        stage: lower
        symptom: &no-kind failed to legalize operation 'gpu.subgroup_mma_elementwise'
      - {cases: gpu.subgroup_mma_elementwise/execution/*kind=(maxf|minf|muli), when: vulkan, stage: lower, symptom: *no-kind}
  nvvm-pipeline-mma-loop:
    reason: >-
      `gpu-lower-to-nvvm-pipeline` starts with `convert-nvgpu-to-nvvm`, which refuses an `scf.for` that carries a
      matrix. Run `convert-scf-to-cf` before it.
    seen:
      cases: gpu.subgroup_mma_compute/execution/tiled/*loop=scf
      when: nvvm
      stage: lower
      symptom: failed to legalize operation 'scf.for'
  lavapipe-wide-mma:
    reason: With subgroups of 16, lavapipe reports 8×8 matrices, but crashes or reads and writes past them.
    seen:
      - {cases: gpu.subgroup_mma_*/execution/*8x8x8*, when: [mesa-lavapipe, subgroup-16], stage: run, symptom: crash, erratic: true}
      - {cases: gpu.subgroup_mma_*/execution/*8x8x8*, when: [mesa-lavapipe, subgroup-16], stage: compare, symptom: wrong|guard zone, erratic: true}
