format: 1
name: gpu.create_dn_tensor
extends: [sparse, sparse-program]
summary: Describes a dense vector or matrix to the sparse products.
description: |
  With one size the tensor is a vector. With two it is a matrix of that many rows and columns, stored row by row with
  no gaps. The sizes come from `dims` alone: the memref gives only the storage and the element type, and may have any
  shape.

  The handle refers to the memref and does not copy it, so a product's result appears there. Release the handle with
  `gpu.destroy_dn_tensor`.
syntax: "%dnTensor, %token = gpu.create_dn_tensor async [%after, ...] %memref, %size, ... : index, ... into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $memref `,` $dims attr-dict `:` type($dims)
  `into` type($memref)
see: [gpu.destroy_dn_tensor, gpu.spmv, gpu.spmm, gpu.sddmm, "!gpu.sparse.dntensor_handle"]

operands:
  memref: {is: AnyMemRef, type: "{{ type }}", doc: The elements.}
  dims: {is: Index, count: variadic, type: index, value: "{{ dims }}", doc: "The length of a vector, or the rows and columns of a matrix."}
results:
  dnTensor: {is: GPU_SparseDnTensorHandle, type: "!gpu.sparse.dntensor_handle", doc: The new tensor.}
  asyncToken: {}
traits: [AttrSizedOperandSegments]

form: "{{ head }} %memref, {{ dims }} : {{ ['index'] * dims | length }} into {{ type }}"
parameters:
  dims: {vector: ["%length"], three: ["%rows", "%columns", "%length"], matrix: ["%rows", "%columns"]}
  element: [f32, i64, complex<f64>]
  shape: {dynamic: "?", static: 4x6}
let:
  type: "memref<{{ shape }}x{{ element }}>"
  memrefs: [memref]
  gives: [["%dnTensor", "!gpu.sparse.dntensor_handle"]]

examples:
  no-sizes:
    doc: The verifier takes a tensor with no sizes, so it must print as something that parses.
    vary: &none {dims: {none: []}}
    form: &generic >-
      %dnTensor, %token = "gpu.create_dn_tensor"(%first, %memref) <{operandSegmentSizes = array<i32: 1, 1, 0>}>
      : (!gpu.async.token, memref<?xf32>) -> (!gpu.sparse.dntensor_handle, !gpu.async.token)
    prints: "%memref ... into memref<?xf32>"

rules:
  size-types:
    text: There is one type for each size.
    error: number of operands and types do not match
    edits:
      too-few: {given: {dims: matrix}, replace: "index, index into", with: index into}
      too-many: {replace: index into, with: "index, index into"}
  row-major:
    text: Element `(r, c)` of a matrix is element `r * columns + c` of the storage.
  one-library:
    text: A matrix that is multiplied with a 2:4 matrix must not be used in any other kind of product.
    undefined: true
  fits:
    text: The memref must be contiguous, large enough, and on the device while the tensor lives.
    undefined: true

lowering:
  host:
    doc: The runtime gets the sizes, the storage and a number for the element type.
    vary:
      - dims: matrix
      - element:
          [f32, f64, f16, bf16, i8, i16, i32, complex<f32>, complex<f64>, complex<f16>, complex<bf16>, complex<i8>,
           complex<i16>, complex<i32>]
    expect: |
      {{ inputs }}
      %data = llvm.extractvalue %memref[..]
      %element = llvm.mlir.constant({{ type_code[element] }} : i32)
      %dnTensor = llvm.call @mgpuCreateDn{{ "Vec" if dims | length == 1 else "Mat" }}({{ dims }}, %data, %element, %stream)
      llvm.call @use(%dnTensor, %stream)
  no-sizes: {routes: host, vary: *none, form: *generic}
  first-element:
    doc: The storage starts at the memref's aligned pointer, which need not be where its allocation starts.
    routes: host
    context: host-calls
    before: "%first = gpu.wait async"
    expect: |
      {{ inputs }}
      llvm.extractvalue %memref[1]
  beside-2to4:
    doc: A matrix that meets a 2:4 matrix is described to the library for those, in storage on the stack.
    routes: host
    vary: {dims: matrix, element: f16}
    after: |
      %start = gpu.wait async
      %A, %made = {{ creation["2to4"] }}
      %done = gpu.spmm async [%made] %A, %dnTensor, %dnTensor, %array, %array, %array : memref<?xi32>, memref<?xi32>, memref<?xi32> into f16
    expect: |
      %element = llvm.mlir.constant(2 : i32)
      %bytes = llvm.mlir.constant(11032 : index)
      %storage = llvm.alloca %bytes x i8 {alignment = 16 : i64}
      %dnTensor = llvm.bitcast %storage
      llvm.call @mgpuCreateCuSparseLtDnMat(%dnTensor, %rows, %columns, %_, %element, %first)
      llvm.call @mgpuCuSparseLtSpMM(%_, %dnTensor, %dnTensor,

execution:
  product:
    doc: Matrices of one column, of as many columns as rows, and of more are multiplied with a sparse one.
    proves: row-major
    covers: [gpu.spmm, gpu.destroy_dn_tensor]
    vary: {depth: [1, 5, 33]}
    let: {product: spmm, layout: csr}
