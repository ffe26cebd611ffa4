format: 1
defects:
  async-token-c-interface:
    title: A C wrapper for a function that takes an async value crashes gpu-to-llvm
    right: The function is left as it is, since the pass has no LLVM type for the argument.
    actual: The compiler segfaults.
    upstream: https://github.com/llvm/llvm-project/issues/216268
    releases: [19, 20, 21, 22]
    seen:
      cases: gpu-to-llvm/lowering/c-interface/type=!async.*
      stage: lower
      symptom: crash.*SIGSEGV

  memcpy-ignores-destination-layout:
    title: gpu.memcpy ignores the offset and the strides of its destination
    right: Each element goes to its place in the destination, or the op is not lowered, as for a strided source.
    actual: The elements are written side by side from the start of the underlying buffer, over other data.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.memcpy/lowering/host/offset, stage: expect, symptom: "excluded string.*mgpuMemcpy"}
      - cases: gpu.memcpy/execution/window/(offset|stride)=*
        stage: compare
        symptom: "target: .* elements are wrong"
        when: nvvm

  carried-token-taken-for-event:
    title: A token that passes through a block argument is a stream, and is awaited as an event
    right: The token is awaited as what it is, or an event is recorded for it before the branch.
    actual: The stream's pointer is given to mgpuEventSynchronize and mgpuEventDestroy.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.wait/lowering/host/carried, stage: expect, symptom: "excluded string.*llvm.cond_br"}
      - {cases: gpu.wait/execution/loop, stage: run, symptom: mgpuEventSynchronize, when: nvvm}

  yielded-token-not-recorded:
    title: A token leaves an async.execute as a stream, and is awaited as an event
    right: An event is recorded on the stream and yielded, and the stream is destroyed.
    actual: >-
      Two patterns tie for the yield, and the winner differs between builds and inputs. If the wrong one wins, the
      stream itself is yielded, and its pointer is given to mgpuEventSynchronize. This is read from the IR, and was
      not run.
    upstream: https://github.com/llvm/llvm-project/pull/190717
    releases: [22]
    seen:
      cases: gpu-to-llvm/lowering/yielded-token
      stage: expect
      symptom: Couldn't match.*mgpuEventCreate
      erratic: true

  alloc-memory-space:
    title: gpu.alloc and gpu.dealloc in a numbered memory space lower to invalid IR
    right: The pointer is cast between address spaces, as it is for gpu.memcpy and gpu.memset.
    actual: The cast is missing, and the output fails the verifier.
    upstream: https://github.com/llvm/llvm-project/pull/191661
    releases: [19, 20, 21, 22]
    seen:
      cases: gpu.(alloc|dealloc)/lowering/host/any/*=numbered-space
      stage: lower
      symptom: (Type mismatch|operand type mismatch).*ptr<1>

  alloc-negative-dimension:
    title: Canonicalizing memref.dim of a gpu.alloc crashes on a negative index
    right: The op is left alone, as it is for an index that is too large.
    actual: The pattern reads outside the type's shape, and the compiler aborts or segfaults.
    upstream: https://github.com/llvm/llvm-project/issues/205073
    releases: [19, 20, 21, 22]
    seen:
      - {cases: &negative "gpu.alloc/lowering/size-out-of-range/*dimension=-1", stage: lower, symptom: "crash[^$]*invalid index for shaped type", when: assertions}
      - {cases: *negative, stage: lower, symptom: crash, when: not assertions, erratic: true}

  memset-non-scalar:
    title: gpu.memset of a complex or vector value crashes gpu-to-llvm
    right: The op is left as it is, like one of any other type that the runtime cannot fill with.
    actual: The conversion asks for the type's bit width before it checks the type, and aborts or segfaults.
    releases: [19, 20, 21, 22]
    seen:
      - cases: &non-scalar ["gpu.memset/lowering/host/any/element=complex<f32>", gpu.memset/lowering/host/vector-value]
        stage: lower
        symptom: crash[^$]*only integers and floats have a bitwidth
        when: assertions
      - {cases: *non-scalar, stage: lower, symptom: crash, when: not assertions, erratic: true}

  bare-pointer-unranked-argument:
    title: An unranked memref in a launch crashes gpu-to-llvm under bare pointers
    right: The launch is left as it is, or refused with an error.
    actual: The conversion reaches code that is marked unreachable.
    upstream: https://github.com/llvm/llvm-project/pull/185062
    releases: [22]
    seen:
      - {cases: gpu-to-llvm/lowering/bare-unranked, stage: lower, symptom: "crash[^$]*Unranked memrefs are not supported", when: assertions}
      - {cases: gpu-to-llvm/lowering/bare-unranked, stage: lower, symptom: crash, when: not assertions, erratic: true}

  launch-lowered-before-kernel:
    title: gpu-to-llvm makes invalid IR of a launch whose kernel is still a gpu.func
    right: The launch is left until its kernel is lowered, or the pass says that the kernel must be lowered first.
    actual: The launch's memrefs are taken apart and the kernel's are not, so the output fails the verifier.
    releases: [19, 20, 21, 22]
    seen: {cases: gpu-to-llvm/lowering/kernel-not-lowered, stage: lower, symptom: got 7 kernel operands but expected 1}

  async-region-result-segments:
    title: gpu-async-region makes an invalid gpu.spmm_buffer_size
    right: The op gains a token, as every other host op does.
    actual: The token is added and resultSegmentSizes is not updated, so the output fails the verifier.
    releases: [19, 20, 21, 22, 24]
    seen: {cases: gpu.spmm_buffer_size/lowering/made-async, stage: lower, symptom: "result count \\(2\\) does not match"}

  sparse-allocated-pointer:
    title: Sparse ops read a memref from the start of its allocation
    right: An array starts at the memref's first element, which is its aligned pointer plus its offset.
    actual: The runtime gets the allocated pointer, so a view or an aligned allocation gives wrong results.
    releases: [19, 20, 21, 22]
    seen:
      - cases: gpu.(create_*|set_csr_pointers)/lowering/host/first-element
        stage: expect
        symptom: Couldn't match "llvm.extractvalue
      - cases: gpu.create_*/execution/product/skipped=4
        stage: compare
        symptom: "y: .* elements are wrong"
        when: nvvm

  sparse-index-width:
    title: Sparse indices of a type that the runtime cannot be told are passed off as another
    right: The op is not lowered.
    actual: >-
      Indices of 8 bits are declared to have 64. The rows of a COO matrix are declared to have the type of its
      columns, whatever their own. This is read from the IR, and was not run.
    releases: [19, 20, 21, 22]
    seen:
      cases: [gpu.create_*/lowering/host/narrow-index, gpu.create_coo/lowering/host/two-widths]
      stage: lower
      symptom: "excluded string.*(constant\\(3 : i32\\)|mgpuCreateCoo)"

  sparse-element-type:
    title: A sparse op of a type that the library lacks crashes gpu-to-llvm
    right: The op is left as it is, or refused with an error.
    actual: The conversion reaches code that is marked unreachable. Without assertions it passes some other type's number.
    releases: [22]
    seen:
      - cases: &unnumbered
          - gpu.(create_*|sp*|sddmm*)/lowering/host/any/(element|compute)=i64
          - gpu.spmm_buffer_size/lowering/host/structured-any/compute=f32
        stage: lower
        symptom: crash[^$]*unsupported (element )?type
        when: assertions
      - {cases: *unnumbered, stage: lower, symptom: crash, when: not assertions, erratic: true}

  sparse-handle-origin:
    title: A sparse handle that is a function's argument crashes gpu-to-llvm
    right: The op is lowered, or left as it is.
    actual: The conversion looks for the op that made the handle, finds none, and segfaults.
    releases: [19, 20, 21, 22]
    seen:
      cases: gpu.(destroy_*|spmm|spmm_buffer_size)/lowering/host/passed-handle
      stage: lower
      symptom: crash.*SIGSEGV

  sparse-list-length:
    title: A count of sizes or buffers that the library cannot take crashes gpu-to-llvm
    right: The verifier refuses the op, or the conversion leaves it as it is.
    actual: The conversion assumes the count, and aborts, segfaults or drops values.
    releases: [19, 20, 21, 22]
    seen:
      - cases: &miscounted
          - gpu.create_dn_tensor/lowering/host/(any/dims=three|no-sizes)
          - gpu.spmm*/lowering/host/(no-buffers|structured-any/count=1)
          - gpu.spmm_buffer_size/lowering/host/any/count=3
        stage: lower
        symptom: "crash[^$]*(Only 1D and 2D tensors|expected non-empty range|idx < size|of replacement values)"
        when: assertions
      - {cases: *miscounted, stage: lower, symptom: crash, when: not assertions, erratic: true}

  sparse-empty-list-prints:
    title: A sparse op with no sizes or no buffers prints as text that does not parse
    right: The verifier refuses the op, or its custom form parses.
    actual: The op verifies, and the parser stops at its empty list of types.
    releases: [19, 20, 21, 22, 24]
    seen:
      cases: gpu.(create_dn_tensor|spmm*)/round-trip/no-(sizes|buffers)
      stage: custom
      symptom: expected non-function type

unsupported:
  host-one-dependency:
    reason: "`gpu-to-llvm` lowers this op only in the `async` form with exactly one dependency."
    seen:
      cases: gpu.(alloc|dealloc|mem*|create_*|destroy_*|sp*|sddmm*|set_csr_pointers)/lowering/host/any/order=*
      stage: lower
      symptom: &stays "GONE-NOT: excluded string found in input \\('gpu\\."
  async-shared-allocation:
    reason: Memory that is `host_shared` is allocated only in the blocking form.
    seen: {cases: gpu.alloc/lowering/host/any/shared=true, stage: lower, symptom: *stays}
  host-layouts:
    reason: The runtime allocates, fills and reads only memrefs with the default layout.
    seen:
      cases:
        - gpu.alloc/lowering/host/any/memory=(one-symbol|two-symbols)
        - gpu.memcpy/lowering/host/any/types=strided-source
        - gpu.memset/lowering/host/any/shape=strided
      stage: lower
      symptom: *stays
  host-named-address-space:
    reason: Host code has no LLVM address space for a `#gpu.address_space`.
    seen: {cases: gpu.(alloc|memcpy)/lowering/host/any/*=named-space, stage: lower, symptom: *stays}
  memset-widths:
    reason: The runtime fills only with values of 16 or 32 bits.
    seen: {cases: gpu.memset/lowering/host/any/element=(i1|i8|i64|f64|index), stage: lower, symptom: *stays}
  forked-token-destroyed-twice:
    reason: >-
      `gpu-to-llvm` assumes that a token has one use, so a fork must be written with `gpu.wait async`. It does not
      check this, and the stream that two ops share is destroyed after the first wait and used in the second.
    releases: [19, 20, 21, 22]
    seen:
      - {cases: gpu.wait/lowering/host/fork, stage: expect, symptom: "excluded string.*mgpuStreamSynchronize"}
      - cases: gpu.wait/execution/branches/start=shared,end=awaited
        stage: run
        symptom: mgpuStreamSynchronize
        when: nvvm
