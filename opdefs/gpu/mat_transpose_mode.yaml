format: 1
name: gpu.mat_transpose_mode
kind: attribute
group: Sparse operations
summary: Says whether a factor of a sparse product is transposed first.
description: |
  The matrix itself is not changed. In a custom form the keyword follows its operand in braces, as in `%A{TRANSPOSE}`,
  and `NON_TRANSPOSE` may be left out. The whole attribute appears in the generic form.
syntax: "#gpu<mat_transpose_mode MODE>"
see: [gpu.spmv, gpu.spmm, gpu.sddmm, gpu.spgemm_copy]
changes:
  24: It is written `#gpu.mat_transpose_mode<...>`, in place of `#gpu<mat_transpose_mode ...>`.
enums:
  TransposeMode:
    NON_TRANSPOSE: The matrix as it is.
    TRANSPOSE: The matrix with its rows and columns exchanged.
    CONJUGATE_TRANSPOSE: The transpose, with each imaginary part negated. A library may refuse it for real numbers.

context: attribute
form: "#gpu<mat_transpose_mode {{ mode }}>"
parameters:
  mode: TransposeMode

rules:
  known-case:
    text: The keyword is one of the enum's cases, in capitals.
    error: expected ...TransposeMode to be one of
    rejects: {mode: transpose}
