format: 1
name: gpu.create_csr
extends: [sparse-entries, sparse-compressed]
summary: Describes a sparse matrix row by row, in compressed sparse row form.
description: |
  The entries of row `r` are those from `rowPos[r]` up to but not including `rowPos[r + 1]`. Entry `k` is in column
  `colIdxs[k]` and has the value `values[k]`. Indices count from 0. `rowPos` has `rows + 1` elements, which rise from
  0 to `nnz`, and the columns of a row rise too.

  The handle refers to the arrays and does not copy them. Release it with `gpu.destroy_sp_mat`. Every product takes
  this layout, and the product of two sparse matrices gives its result in it.
syntax: "%spmat, %token = gpu.create_csr async [%after, ...] %rows, %cols, %nnz, %rowPos, %colIdxs, %values : TYPE, TYPE, TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $rows `,` $cols `,` $nnz `,` $rowPos `,` $colIdxs `,`
  $values attr-dict `:` type($rowPos) `,` type($colIdxs) `,` type($values)
see: [gpu.create_csc, gpu.create_bsr, gpu.set_csr_pointers, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  rowPos: {is: AnyMemRef, type: "{{ positions }}", doc: "Where each row's entries start, and where the last one's end."}
  colIdxs: {is: AnyMemRef, type: "{{ indices }}", doc: The column of each entry.}
  values: {is: AnyMemRef, type: "{{ values }}", doc: The value of each entry.}
let:
  layout: csr
  function: mgpuCreateCsr
  arrays: {rowPos: "{{ positions }}", colIdxs: "{{ indices }}"}
