# A matrix whose sizes count single entries, and not blocks.
extends: sparse-matrix
operands:
  rows: {is: Index, type: index, doc: The number of rows.}
  cols: {is: Index, type: index, doc: The number of columns.}
  nnz: {is: Index, type: index, doc: The number of stored entries.}
let:
  sizes: [rows, cols, nnz]
