format: 1
name: gpu.create_bsr
extends: [sparse-matrix, sparse-compressed]
summary: Describes a sparse matrix of dense blocks, in block sparse row form.
description: |
  The matrix is a grid of `brows` by `bcols` blocks, each of `rBlockSize` rows and `cBlockSize` columns. `bRowPos`
  and `bColIdxs` say which blocks are stored, as the arrays of `gpu.create_csr` do for entries. `values` holds the
  `bnnz` stored blocks one after another, each row by row.

  The handle refers to the arrays and does not copy them. Release it with `gpu.destroy_sp_mat`. The layout suits a
  matrix whose entries come in clumps. A library may take only square blocks, and only some sizes.
syntax: |
  %spmat, %token = gpu.create_bsr async [%after, ...] %brows, %bcols, %bnnz, %rBlockSize, %cBlockSize,
      %bRowPos, %bColIdxs, %values : TYPE, TYPE, TYPE
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $brows `,` $bcols `,` $bnnz `,` $rBlockSize `,`
  $cBlockSize `,` $bRowPos `,` $bColIdxs `,` $values attr-dict `:` type($bRowPos) `,` type($bColIdxs) `,` type($values)
see: [gpu.create_csr, gpu.destroy_sp_mat, "!gpu.sparse.spmat_handle"]

operands:
  brows: {is: Index, type: index, doc: The number of rows of blocks.}
  bcols: {is: Index, type: index, doc: The number of columns of blocks.}
  bnnz: {is: Index, type: index, doc: The number of stored blocks.}
  rBlockSize: {is: Index, type: index, doc: The number of rows in a block.}
  cBlockSize: {is: Index, type: index, doc: The number of columns in a block.}
  bRowPos: {is: AnyMemRef, type: "{{ positions }}", doc: "Where each row of blocks starts, and where the last one ends."}
  bColIdxs: {is: AnyMemRef, type: "{{ indices }}", doc: "The column of each stored block, counted in blocks."}
  values: {is: AnyMemRef, type: "{{ values }}", doc: The entries of the stored blocks.}
let:
  layout: bsr
  function: mgpuCreateBsr
  sizes: [brows, bcols, bnnz, rBlockSize, cBlockSize]
  arrays: {bRowPos: "{{ positions }}", bColIdxs: "{{ indices }}"}

execution:
  product:
    let: {block: 2}
    vary:
      - {index: [i32, i64], element: [f32, f64]}
      - size: {single: [1, 1, 1], full: [2, 3, 6], gaps: [13, 11, 5]}
      - block: [3, 8]
      - skipped: 4
