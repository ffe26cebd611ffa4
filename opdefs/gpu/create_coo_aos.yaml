format: 1
name: gpu.create_coo_aos
extends: sparse-entries
summary: Describes a sparse matrix by one array of pairs of row and column.
description: |
  For each `k` below `nnz`, the entry in row `idxs[2k]` and column `idxs[2k + 1]` is `values[k]`. Indices count from
  0, and entries are sorted by row. The name is short for "array of structures".

  The handle refers to the arrays. Release it with `gpu.destroy_sp_mat`. Recent releases of cuSPARSE lack this
  layout, so a runtime may refuse it, or convert the pairs here. Prefer `gpu.create_coo` where you have the choice.
syntax: "%spmat, %token = gpu.create_coo_aos async [%after, ...] %rows, %cols, %nnz, %idxs, %values : TYPE, TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $rows `,` $cols `,` $nnz `,` $idxs `,` $values
  attr-dict `:` type($idxs) `,` type($values)
see: [gpu.create_coo, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  idxs: {is: AnyMemRef, type: "{{ indices }}", doc: The row and then the column of each entry.}
  values: {is: AnyMemRef, type: "{{ values }}", doc: The value of each entry.}
let:
  layout: coo_aos
  function: mgpuCreateCooAoS
  arrays: {idxs: "{{ indices }}"}
  coded: ["{{ index }}"]
