format: 1
name: gpu.prune_2to4_spmat_flag
kind: attribute
group: Sparse operations
summary: Says whether the runtime makes a matrix 2:4 sparse before it is used.
description: |
  To prune is to clear the two entries of least magnitude in each group of four along a row, in the matrix's own
  memory. Which of two equal magnitudes is kept is unspecified. The custom form of `gpu.create_2to4_spmat` writes only
  the keyword, in braces.
syntax: "#gpu<prune_2to4_spmat_flag FLAG>"
see: [gpu.create_2to4_spmat, gpu.spmm_buffer_size]
changes:
  24: It is written `#gpu.prune_2to4_spmat_flag<...>`, in place of `#gpu<prune_2to4_spmat_flag ...>`.
enums:
  Prune2To4SpMatFlag:
    NONE: The matrix is 2:4 already, and is not changed.
    PRUNE_ONLY: The matrix is pruned.
    PRUNE_AND_CHECK: The matrix is pruned, and the runtime then confirms that it is 2:4, which makes the host wait.

context: attribute
form: "#gpu<prune_2to4_spmat_flag {{ flag }}>"
parameters:
  flag: Prune2To4SpMatFlag

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...Prune2To4SpMatFlag to be one of
    rejects: {flag: CHECK_ONLY}
