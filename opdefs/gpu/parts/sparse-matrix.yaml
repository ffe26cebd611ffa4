# An op that makes a matrix from arrays of indices and an array of values.
extends: [sparse, sparse-program]
results:
  spmat: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The new matrix.}
  asyncToken: {}

# An heir lists its `sizes` and its `arrays` of indices, and names the runtime's `function`.
form: >-
  {{ head }} {% for operand in sizes + memrefs %}%{{ operand }}{{ ", " if not loop.last }}{% endfor %} :
  {% for type in arrays.values() %}{{ type }}, {% endfor %}{{ values }}
parameters:
  index: [i32, index]
  element: [f32, complex<f64>, i64]
  extent: {dynamic: "?", static: 12}
let:
  position: "{{ index }}"
  positions: "memref<{{ extent }}x{{ position }}>"
  indices: "memref<{{ extent }}x{{ index }}>"
  values: "memref<{{ extent }}x{{ element }}>"
  memrefs: "{{ arrays | list + ['values'] }}"
  gives: [["%spmat", "!gpu.sparse.spmat_handle"]]
  # The types of indices that the runtime is told about.
  coded: ["{{ position }}", "{{ index }}"]

rules:
  every-array-typed:
    text: Each array's type is written out.
    error: expected ','
    edits:
      missing: {replace: "{{ indices }}, {{ values }}", with: "{{ values }}"}
  layout:
    text: The matrix has the entries that its arrays describe, and zero everywhere else.
  consistent:
    text: >-
      The arrays must be contiguous and long enough, and must be on the device while the matrix lives. Indices must
      be in range and in the order described, and no entry may be given twice.
    undefined: true

lowering:
  host:
    doc: The runtime gets the sizes, the arrays and a number for each type.
    vary:
      - index: [i16, i32, i64, index]
      - element: [f64, f16, i8, complex<f32>]
    expect: |
      {{ inputs }}
      {% for memref in memrefs %}
      %{{ memref }}_data = llvm.extractvalue %{{ memref }}[..]
      {% endfor %}
      {% for type in coded %}
      %code{{ loop.index }} = llvm.mlir.constant({{ index_code[type] }} : i32)
      {% endfor %}
      %element = llvm.mlir.constant({{ type_code[element] }} : i32)
      %spmat = llvm.call @{{ function }}({% for size in sizes %}%{{ size }}, {% endfor %}{% for memref in memrefs %}%{{ memref }}_data, {% endfor %}{% for type in coded %}%code{{ loop.index }}, {% endfor %}%element, %stream)
      llvm.call @use(%spmat, %stream)
  first-element:
    doc: An array starts at its memref's aligned pointer, which need not be where its allocation starts.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    expect: |
      {{ inputs }}
      llvm.extractvalue %values[1]
  narrow-index:
    doc: The runtime has no number for indices of 8 bits, so they must not be passed off as another width.
    routes: host
    vary: {index: i8}
    gone: "llvm.mlir.constant(3 : i32)"

execution:
  product:
    doc: The matrix is multiplied with a vector.
    proves: layout
    covers: [gpu.spmv, gpu.create_dn_tensor, gpu.destroy_sp_mat, gpu.destroy_dn_tensor]
    vary:
      - {index: [i32, i64], element: [f32, f64]}
      - size: {single: [1, 1, 1], row: [1, 9, 5], column: [9, 1, 5], full: [4, 6, 24], gaps: [13, 11, 5], large: [70, 45, 400]}
      - skipped: 4
