# An op that takes part in a product: it may transpose its first factor, and it names the type that it computes in.
extends: sparse
attributes:
  modeA:
    is: GPU_TransposeModeAttr
    default: NON_TRANSPOSE
    value: "#gpu<mat_transpose_mode {{ mode_a }}>"
    doc: What is done to `A` first.
  computeType: {is: TypeAttr, value: "{{ compute }}", doc: The type in which products and sums are formed.}

parameters:
  mode_a: TransposeMode
  compute: [f32, i64, complex<f64>]
let:
  # As it prints: with a space after the brace, and not at all for the default.
  a: "{{ '{ %s}' % mode_a if mode_a != 'NON_TRANSPOSE' }}"
  scratch: "memref<?xi8>"
  constants: |
    %mode_a = llvm.mlir.constant({{ mode_code[mode_a] }} : i32)
    %compute = llvm.mlir.constant({{ type_code[compute] }} : i32)

rules:
  known-mode:
    text: A mode is `NON_TRANSPOSE`, `TRANSPOSE` or `CONJUGATE_TRANSPOSE`.
    error: TransposeMode to be one of
    rejects: {mode_a: CONJUGATE}
  compute-type:
    text: The type to compute in is written out, and is a type.
    error: invalid kind of attribute specified
    rejects: {compute: {text: '"f32"'}}

examples:
  default-mode:
    doc: The default mode may be written, and is not printed.
    let: {a: "{NON_TRANSPOSE}"}
    prints: "{{ name }} async [%first] ..%_, %_, ..."

lowering:
  host:
    doc: The runtime gets each mode and the type to compute in as a number.
    vary:
      - mode_a: all
      - compute: [f64, f16, i32, complex<f32>]
