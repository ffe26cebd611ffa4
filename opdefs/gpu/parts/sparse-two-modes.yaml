# A product of two matrices, either of which may be transposed.
extends: sparse-product
attributes:
  modeA: {}
  modeB:
    is: GPU_TransposeModeAttr
    default: NON_TRANSPOSE
    value: "#gpu<mat_transpose_mode {{ mode_b }}>"
    doc: What is done to `B` first.
  computeType: {}

parameters:
  mode_b: TransposeMode
let:
  b: "{{ '{ %s}' % mode_b if mode_b != 'NON_TRANSPOSE' }}"
  constants: |
    %mode_a = llvm.mlir.constant({{ mode_code[mode_a] }} : i32)
    %mode_b = llvm.mlir.constant({{ mode_code[mode_b] }} : i32)
    %compute = llvm.mlir.constant({{ type_code[compute] }} : i32)
  # Some lowerings make the same constants in another order.
  constants_type_first: |
    %compute = llvm.mlir.constant({{ type_code[compute] }} : i32)
    %mode_a = llvm.mlir.constant({{ mode_code[mode_a] }} : i32)
    %mode_b = llvm.mlir.constant({{ mode_code[mode_b] }} : i32)

rules:
  known-mode:
    rejects: [{mode_a: CONJUGATE}, {mode_b: CONJUGATE}]

lowering:
  host:
    vary:
      - mode_a: all
      - mode_b: [TRANSPOSE, CONJUGATE_TRANSPOSE]
      - compute: [f64, f16, i32, complex<f32>]
