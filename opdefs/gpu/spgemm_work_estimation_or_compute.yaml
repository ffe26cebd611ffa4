format: 1
name: gpu.spgemm_work_estimation_or_compute
extends: spgemm-operands
summary: Plans or computes the product of two sparse matrices, or says how much memory that needs.
description: |
  The count of entries in `C = op(A) op(B)` is known only once it is computed, so the product takes several steps:

  1. Make `C` with `gpu.create_csr` and no entries, and the state with `gpu.spgemm_create_descr`.
  2. Run this op with `WORK_ESTIMATION` and a `bufferSz` of 0. It only returns the size that it needs.
  3. Allocate that many bytes, and run it again with them.
  4. Do the same twice over with `COMPUTE` and a second buffer.
  5. Ask `gpu.spmat_get_size` for the count of entries, allocate arrays, and attach them with `gpu.set_csr_pointers`.
  6. Fill them with `gpu.spgemm_copy`. Both buffers must live until then.

  A library may take only factors from `gpu.create_csr`, and may refuse to transpose them.
syntax: |
  %bufferSzNew, %token = gpu.spgemm_work_estimation_or_compute async [%after, ...] {KIND}
      %spmatA{MODE}, %spmatB{MODE}, %spmatC, %desc, %bufferSz, %buffer : TYPE into BUFFER_TYPE
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) `{` $kind `}` $spmatA (`{` $modeA^ `}`)? `,` $spmatB
  (`{` $modeB^ `}`)? `,` $spmatC `,` $desc `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)
see: [gpu.spgemm_work_estimation_or_compute_kind, gpu.spgemm_create_descr, gpu.spgemm_copy, gpu.mat_transpose_mode]

operands:
  bufferSz: {is: Index, type: index, doc: "The buffer's size in bytes, or 0 to ask for it."}
  buffer: {is: AnyMemRef, type: "{{ scratch }}", doc: Memory for this step. It is not touched where `bufferSz` is 0.}
results:
  bufferSzNew: {is: Index, type: index, doc: The size in bytes that this step needs.}
  asyncToken: {}
attributes:
  kind:
    is: GPU_SpGEMMWorkEstimationOrComputeKindAttr
    value: "#gpu<spgemm_work_estimation_or_compute_kind {{ kind }}>"
    doc: Which step this is.

form: "{{ head }} { {{ kind }}} {{ operands }}, %bufferSz, %buffer : {{ compute }} into {{ scratch }}"
prints: "{{ head | trim }}..{ {{ kind }}} {{ operands }}, %bufferSz, %buffer : {{ compute }} into {{ scratch }}"
parameters:
  kind: SpGEMMWorkEstimationOrComputeKind
let:
  memrefs: [buffer]
  gives: [["%bufferSzNew", index]]

examples:
  default-mode:
    prints: "{ {{ kind }}} %spmatA, %spmatB, ..."

rules:
  known-kind:
    text: The kind is written out, and is `WORK_ESTIMATION` or `COMPUTE`.
    error: SpGEMMWorkEstimationOrComputeKind to be one of
    rejects: {kind: COPY}
    edits:
      missing: {replace: "{ WORK_ESTIMATION}", with: "", error: "expected '{'"}
  computes:
    text: After both steps, `C` has the sizes of the product, and neither step has left its buffer.

lowering:
  host:
    vary:
      - {kind: all, mode_a: all}
      - {kind: all, mode_b: [TRANSPOSE, CONJUGATE_TRANSPOSE]}
      - {kind: all, compute: [f64, complex<f32>]}
    expect: |
      {{ inputs }}
      {{ constants_type_first }}
      %scratch = llvm.extractvalue %buffer[..]
      %needed = llvm.call @mgpuSpGEMM{{ "Compute" if kind == "COMPUTE" else "WorkEstimation" }}(%desc, %mode_a, %mode_b, %spmatA, %spmatB, %spmatC, %compute, %bufferSz, %scratch, %stream)
      llvm.call @use(%needed, %stream)

execution:
  product:
    doc: Each step gets a buffer of exactly the size that it asked for, between guard zones.
    proves: computes
    covers: [gpu.spgemm_copy, gpu.spgemm_create_descr, gpu.spgemm_destroy_descr]
    vary:
      - {size: {large: [40, 33, 200]}, right: {large: [33, 21, 150]}}
      - {size: {column: [9, 1, 5]}, right: {row: [1, 8, 3]}}
      - {size: {row: [1, 9, 9]}, right: {column: [9, 1, 4]}}
