format: 1
name: gpu.create_coo
extends: sparse-entries
summary: Describes a sparse matrix by the row and the column of each entry.
description: |
  For each `k` below `nnz`, the entry in row `rowIdxs[k]` and column `colIdxs[k]` is `values[k]`. Indices count from
  0, entries are sorted by row, and both arrays of indices have one element type.

  The handle refers to the arrays and does not copy them. Release it with `gpu.destroy_sp_mat`. This layout suits a
  matrix with many empty rows.
syntax: "%spmat, %token = gpu.create_coo async [%after, ...] %rows, %cols, %nnz, %rowIdxs, %colIdxs, %values : TYPE, TYPE, TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $rows `,` $cols `,` $nnz `,` $rowIdxs `,` $colIdxs `,`
  $values attr-dict `:` type($rowIdxs) `,` type($colIdxs) `,` type($values)
see: [gpu.create_coo_aos, gpu.create_csr, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  rowIdxs: {is: AnyMemRef, type: "{{ positions }}", doc: The row of each entry.}
  colIdxs: {is: AnyMemRef, type: "{{ indices }}", doc: The column of each entry.}
  values: {is: AnyMemRef, type: "{{ values }}", doc: The value of each entry.}
let:
  layout: coo
  function: mgpuCreateCoo
  arrays: {rowIdxs: "{{ positions }}", colIdxs: "{{ indices }}"}
  coded: ["{{ index }}"]

lowering:
  two-widths:
    doc: The runtime takes one type for both arrays of indices, so arrays that differ must not reach it.
    routes: host
    let: {position: i64}
    gone: mgpuCreateCoo
