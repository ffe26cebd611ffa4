format: 1
name: "!gpu.mma_matrix"
kind: type
group: Matrix operations
summary: A small matrix that the lanes of a subgroup hold between them.
description: |
  Each lane keeps some of the elements in its registers. Which ones is unspecified, and depends on the device and on
  the matrix's part in a product, so that part belongs to the type. A value is made by
  `gpu.subgroup_mma_load_matrix` or `gpu.subgroup_mma_constant_matrix`, and can be carried through branches and loops.

  The type takes any static shape, and a target only some. NVVM has products, as M×N×K, of 16×16×16, 32×8×16 and
  8×32×16 for `f16` and bytes, 16×16×8 for `f32`, and 8×8×4 for `f64`. A Vulkan device lists its own.
syntax: '!gpu.mma_matrix<ROWSxCOLUMNSxELEMENT, "ROLE">'
see: [gpu.subgroup_mma_load_matrix, gpu.subgroup_mma_compute, gpu.subgroup_mma_store_matrix]
changes:
  22: Elements may be `f64`.
options:
  shape: {type: two integers, doc: The numbers of rows and of columns.}
  elementType: {type: type, doc: "`f16`, `f32` or `f64`; `si8` or `ui8` for factors; `i32` for their accumulator."}
  operand: {type: string, doc: "`AOp` for the left factor, `BOp` for the right one, `COp` for the accumulator."}

context: type
form: '!gpu.mma_matrix<{{ shape }}x{{ element }}, "{{ role }}">'
parameters:
  shape: [16x16, 32x8, 1x1]
  element: [f16, f32, f64, si8, ui8, i32]
  role: [AOp, BOp, COp]
where: release >= 22 or element != "f64"

rules:
  two-dimensions:
    text: The shape has two dimensions.
    error: MMAMatrixType must have exactly two dimensions
    rejects: {shape: [16, 16x16x16]}
  static-shape:
    text: Both are static.
    error: expected static shape
    rejects: {shape: {rows: "?x16", columns: "16x?"}}
  element-type:
    text: The elements are `si8`, `ui8`, 32-bit integers, `f16`, `f32` or `f64`.
    error: MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64
    rejects: {element: [i8, i16, i64, bf16, index, "vector<2xf16>"]}
    accepts: {element: [si32, ui32]}
  known-role:
    text: The role is `AOp`, `BOp` or `COp`.
    error: operand expected to be one of AOp, BOp or COp
    rejects: {role: [DOp, aop, ""]}
  well-formed:
    text: The role follows a comma, in quotes.
    error: expected
    edits:
      no-role: {replace: ', "AOp"', with: "", error: "expected ','"}
      bare-role: {replace: '"AOp"', with: AOp}
      unclosed: {replace: '"AOp">', with: '"AOp" 1>', error: "expected '>'"}
  known-name:
    text: The type's name is spelt in full.
    error: "unknown gpu type: mma"
    edits:
      shortened: {replace: mma_matrix, with: mma}
