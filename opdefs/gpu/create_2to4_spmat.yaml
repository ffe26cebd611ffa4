format: 1
name: gpu.create_2to4_spmat
extends: sparse
summary: Describes a matrix in which at most two of every four entries are not zero.
description: |
  `memref` holds the whole matrix, zeros included, row by row. In each group of four along a row, at most two entries
  may differ from zero. The tensor cores of recent NVIDIA devices skip the others, so use this for the pruned weights
  of a neural network. Only `gpu.spmm_buffer_size` and `gpu.spmm` take such a matrix.

  `pruneFlag` says whether the runtime is to make the matrix so. It prunes during `gpu.spmm_buffer_size`, and writes
  the zeros into `memref`. A library may need each size to be a multiple of 16 or 32.

  The handle refers to the memref and does not copy it. Release it with `gpu.destroy_sp_mat`, in the same function.
syntax: "%spMat, %token = gpu.create_2to4_spmat async [%after, ...] {FLAG} %rows, %cols, %memref : TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) `{` $pruneFlag `}` $rows `,` $cols `,` $memref
  attr-dict `:` type($memref)
see: [gpu.prune_2to4_spmat_flag, gpu.spmm, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  rows: {is: Index, type: index, doc: The number of rows.}
  cols: {is: Index, type: index, doc: The number of columns.}
  memref: {is: AnyMemRef, type: "{{ type }}", doc: All the entries.}
results:
  spMat: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The new matrix.}
  asyncToken: {}
attributes:
  pruneFlag:
    is: GPU_Prune2To4SpMatFlagAttr
    default: PRUNE_AND_CHECK
    value: "#gpu<prune_2to4_spmat_flag {{ prune }}>"
    doc: "Whether the runtime prunes the matrix, and checks the outcome."

form: "{{ head }} { {{ prune }}} %rows, %cols, %memref : {{ type }}"
prints: "{{ head | trim }}..{ {{ prune }}} %rows, %cols, %memref : {{ type }}"
parameters:
  prune: Prune2To4SpMatFlag
  element: [f16, i8, i64]
  shape: {dynamic: "?x?", static: 16x32, flat: 512}
let:
  type: "memref<{{ shape }}x{{ element }}>"
  memrefs: [memref]
  gives: [["%spMat", "!gpu.sparse.spmat_handle"]]

rules:
  known-flag:
    text: The flag is written out, and is `NONE`, `PRUNE_ONLY` or `PRUNE_AND_CHECK`.
    error: Prune2To4SpMatFlag to be one of
    rejects: {prune: PRUNE}
    edits:
      missing: {replace: "{ NONE}", with: "", error: "expected '{'"}
  pruned:
    text: Pruning keeps the two largest magnitudes of each group, and changes no matrix that is 2:4 already.
  structured:
    text: With `NONE`, the matrix must be 2:4 already.
    undefined: true

lowering:
  host:
    doc: The handle is storage on the stack, which the runtime fills in.
    vary: {element: [f16, bf16, f32, i8]}
    expect: |
      {{ inputs }}
      %data = llvm.extractvalue %memref[..]
      %element = llvm.mlir.constant({{ type_code[element] }} : i32)
      %bytes = llvm.mlir.constant(44104 : index)
      %storage = llvm.alloca %bytes x i8 {alignment = 16 : i64}
      %spMat = llvm.bitcast %storage
      llvm.call @mgpuCusparseLtCreate2To4SpMat(%spMat, %rows, %cols, %data, %element, %stream)
      llvm.call @use(%spMat, %stream)
  first-element:
    doc: The matrix starts at its memref's aligned pointer, which need not be where its allocation starts.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    expect: |
      {{ inputs }}
      llvm.extractvalue %memref[1]

execution:
  product:
    doc: The matrix, with none, two or three zeros in each four, is multiplied with a dense one.
    proves: pruned
    covers: [gpu.spmm, gpu.spmm_buffer_size, gpu.create_dn_tensor, gpu.destroy_sp_mat, gpu.destroy_dn_tensor]
    vary:
      - {prune: all, zeros: 2}
      - {prune: [PRUNE_ONLY, PRUNE_AND_CHECK], zeros: 0}
      - zeros: 3
      - mode_b: TRANSPOSE
      - size: {oblong: [32, 64, 48]}
    needs: [host, sparse-2to4]
    context: main
    let:
      size: [16, 32, 16]
      zeros: 2
      mode_b: NON_TRANSPOSE
      b_sizes: "{{ size[1:] if mode_b == 'NON_TRANSPOSE' else size[:0:-1] }}"
      a_type: "memref<{{ size[0] }}x{{ size[1] }}xf16>"
      b_type: "memref<{{ b_sizes | join('x') }}xf16>"
      c_type: "memref<{{ size[0] }}x{{ size[2] }}xf16>"
    buffers:
      a: {type: "{{ a_type }}", fill: sparse.groups_of_four}
      b: {type: "{{ b_type }}", fill: sparse.small_integers}
      c: {type: "{{ c_type }}", fill: sparse.small_integers}
    form: |
      {% for number in size | unique %}
      %c{{ number }} = arith.constant {{ number }} : index
      {% endfor %}
      %t0 = gpu.wait async
      %A, %t1 = gpu.create_2to4_spmat async [%t0] { {{ prune }} } %c{{ size[0] }}, %c{{ size[1] }}, %a : {{ a_type }}
      %B, %t2 = gpu.create_dn_tensor async [%t1] %b, %c{{ b_sizes | join(", %c") }} : index, index into {{ b_type }}
      %C, %t3 = gpu.create_dn_tensor async [%t2] %c, %c{{ size[0] }}, %c{{ size[2] }} : index, index into {{ c_type }}
      %bytes:3, %t4 = gpu.spmm_buffer_size async [%t3] %A, %B{ {{ mode_b }} }, %C : index, index, index into f16
      %work, %t5 = gpu.alloc async [%t4] (%bytes#0) : memref<?xi8>
      %packed, %t6 = gpu.alloc async [%t5] (%bytes#1) : memref<?xi8>
      %packing, %t7 = gpu.alloc async [%t6] (%bytes#2) : memref<?xi8>
      %t8 = gpu.spmm async [%t7] %A, %B{ {{ mode_b }} }, %C, %work, %packed, %packing : memref<?xi8>, memref<?xi8>, memref<?xi8> into f16
      %t9 = gpu.dealloc async [%t8] %work : memref<?xi8>
      %t10 = gpu.dealloc async [%t9] %packed : memref<?xi8>
      %t11 = gpu.dealloc async [%t10] %packing : memref<?xi8>
      %t12 = gpu.destroy_sp_mat async [%t11] %A
      %t13 = gpu.destroy_dn_tensor async [%t12] %B
      %t14 = gpu.destroy_dn_tensor async [%t13] %C
      gpu.wait [%t14]
    reference: sparse.multiply_2to4
