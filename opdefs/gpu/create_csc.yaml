format: 1
name: gpu.create_csc
extends: [sparse-entries, sparse-compressed]
summary: Describes a sparse matrix column by column, in compressed sparse column form.
description: |
  The entries of column `c` are those from `colPos[c]` up to but not including `colPos[c + 1]`. Entry `k` is in row
  `rowIdxs[k]` and has the value `values[k]`. Indices count from 0. `colPos` has `cols + 1` elements, which rise from
  0 to `nnz`, and the rows of a column rise too. Given to `gpu.create_csr`, the same arrays describe the transpose.

  The handle refers to the arrays and does not copy them. Release it with `gpu.destroy_sp_mat`.
syntax: "%spmat, %token = gpu.create_csc async [%after, ...] %rows, %cols, %nnz, %colPos, %rowIdxs, %values : TYPE, TYPE, TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $rows `,` $cols `,` $nnz `,` $colPos `,` $rowIdxs `,`
  $values attr-dict `:` type($colPos) `,` type($rowIdxs) `,` type($values)
see: [gpu.create_csr, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  colPos: {is: AnyMemRef, type: "{{ positions }}", doc: "Where each column's entries start, and where the last one's end."}
  rowIdxs: {is: AnyMemRef, type: "{{ indices }}", doc: The row of each entry.}
  values: {is: AnyMemRef, type: "{{ values }}", doc: The value of each entry.}
let:
  layout: csc
  function: mgpuCreateCsc
  arrays: {colPos: "{{ positions }}", rowIdxs: "{{ indices }}"}
