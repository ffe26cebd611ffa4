format: 1
name: gpu.spmat_get_size
extends: sparse
summary: Gives a sparse matrix's rows, columns and count of stored entries.
description: |
  The results are the sizes that the matrix was made with, unless it is the result of a product of two sparse
  matrices. Then, once the `COMPUTE` step of `gpu.spgemm_work_estimation_or_compute` has run, `nnz` is the product's
  count of entries. That is how a program learns how long the result's arrays must be.
syntax: "%rows, %cols, %nnz, %token = gpu.spmat_get_size async [%after, ...] %spmat"
assembly_format: "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmat attr-dict"
see: [gpu.spgemm_work_estimation_or_compute, gpu.set_csr_pointers, "!gpu.sparse.spmat_handle"]

operands:
  spmat: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The matrix.}
results:
  rows: {is: Index, type: index, doc: Its number of rows.}
  cols: {is: Index, type: index, doc: Its number of columns.}
  nnz: {is: Index, type: index, doc: Its number of stored entries.}
  asyncToken: {}

form: "{{ head }} %spmat"
let:
  gives: [["%rows", index], ["%cols", index], ["%nnz", index]]

rules:
  as-made:
    text: A matrix that no product has written has the sizes that it was made with.
  not-2to4:
    text: The matrix must not come from `gpu.create_2to4_spmat`.
    undefined: true

lowering:
  host:
    doc: The runtime stores the three numbers on the stack.
    expect: |
      {{ inputs }}
      %three = llvm.mlir.constant(3 : index)
      %sizes = llvm.alloca %three x i64 {alignment = 16 : i64}
      {% for size in ["rows", "cols", "nnz"] %}
      %{{ size }}_slot = llvm.mlir.constant({{ loop.index0 }} : index)
      %{{ size }}_at = llvm.getelementptr %sizes[%{{ size }}_slot]
      {% endfor %}
      llvm.call @mgpuSpMatGetSize(%spmat, %rows_at, %cols_at, %nnz_at, %stream)
      %rows = llvm.load %rows_at
      %cols = llvm.load %cols_at
      %nnz = llvm.load %nnz_at
      llvm.call @use(%rows, %cols, %nnz, %stream)

execution:
  as-made:
    proves: as-made
    covers: gpu.destroy_sp_mat
    vary:
      - layout: [csr, csc, coo]
      - size: {empty: [7, 5, 0], wide: [7, 5000000000, 13]}
    needs: sparse
    context: main
    let: {layout: csr, size: [7, 5, 13]}
    buffers:
      indices: {type: memref<13xi64>, fill: 0}
      values: {type: memref<13xf32>, fill: 0}
      sizes: {type: memref<3xi64>, on_host: true}
    form: |
      {% for number in ([0, 1, 2] + size) | unique %}
      %c{{ number }} = arith.constant {{ number }} : index
      {% endfor %}
      %t0 = gpu.wait async
      %A, %t1 = gpu.create_{{ layout }} async [%t0] %c{{ size | join(", %c") }}, %indices, %indices, %values : memref<13xi64>, memref<13xi64>, memref<13xf32>
      %size:3, %t2 = gpu.spmat_get_size async [%t1] %A
      %t3 = gpu.destroy_sp_mat async [%t2] %A
      gpu.wait [%t3]
      {% for which in range(3) %}
      %word{{ which }} = arith.index_cast %size#{{ which }} : index to i64
      memref.store %word{{ which }}, %sizes[%c{{ which }}] : memref<3xi64>
      {% endfor %}
    reference: sparse.sizes
