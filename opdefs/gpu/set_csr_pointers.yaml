format: 1
name: gpu.set_csr_pointers
extends: [sparse, sparse-program]
summary: Points a matrix in compressed sparse row form at other arrays.
description: |
  From here on the handle refers to the three given arrays, laid out as for `gpu.create_csr`. The matrix's sizes and
  element types stay the same. Nothing is copied, and the old arrays are not freed.

  Use it to give the result of a product of two sparse matrices its arrays, once `gpu.spmat_get_size` has said how long
  they must be.
syntax: "%token = gpu.set_csr_pointers async [%after, ...] %spmat, %positions, %coordinates, %values : TYPE, TYPE, TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmat `,` $positions `,` $coordinates `,` $values
  attr-dict `:` type($positions) `,` type($coordinates) `,` type($values)
see: [gpu.create_csr, gpu.spmat_get_size, gpu.spgemm_copy]

operands:
  spmat: {is: GPU_SparseSpMatHandle, type: "!gpu.sparse.spmat_handle", doc: The matrix.}
  positions: {is: AnyMemRef, type: "{{ types[0] }}", doc: "Where each row's entries start, and where the last one's end."}
  coordinates: {is: AnyMemRef, type: "{{ types[1] }}", doc: The column of each entry.}
  values: {is: AnyMemRef, type: "{{ types[2] }}", doc: The value of each entry.}

form: "{{ head }} %spmat, %positions, %coordinates, %values : {{ types }}"
parameters:
  types:
    dynamic: ["memref<?xi64>", "memref<?xi32>", "memref<?xf32>"]
    static: [memref<5xindex>, memref<9xindex>, memref<9xcomplex<f64>>]
let:
  layout: csr
  memrefs: [positions, coordinates, values]

rules:
  every-array-typed:
    text: Each array's type is written out.
    error: expected ','
    edits:
      missing: {replace: "{{ types }}", with: "{{ types[:2] }}"}
  redirects:
    text: Later products use the new arrays, and not the old ones.
  same-kind:
    text: The matrix must come from `gpu.create_csr`, and each array must have the element type of the one that it replaces.
    undefined: true

lowering:
  host:
    expect: |
      {{ inputs }}
      {% for memref in memrefs %}
      %{{ memref }}_data = llvm.extractvalue %{{ memref }}[..]
      {% endfor %}
      llvm.call @mgpuSetCsrPointers(%spmat, %positions_data, %coordinates_data, %values_data, %stream)
      llvm.call @use(%stream)
  first-element:
    doc: An array starts at its memref's aligned pointer, which need not be where its allocation starts.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    expect: |
      {{ inputs }}
      llvm.extractvalue %values[1]

execution:
  product:
    doc: A matrix is made on arrays of zeros, pointed at the real ones, and multiplied with a vector.
    proves: redirects
    buffers:
      no_indices: {type: memref<13xi32>, fill: 0}
      no_values: {type: memref<13xf32>, fill: 0}
    let:
      matrix: |
        %S, %made = gpu.create_csr async [%t0] %c7, %c5, %c13, %no_indices, %no_indices, %no_values : memref<13xi32>, memref<13xi32>, memref<13xf32>
        %t1 = gpu.set_csr_pointers async [%made] %S, %outer, %inner, %values : {{ outer_type }}, {{ inner_type }}, {{ values_type }}
