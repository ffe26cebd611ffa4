format: 1
name: gpu.spmv
extends: spmv-operands
summary: Adds the product of a sparse matrix and a dense vector to another vector.
description: |
  It computes `y += op(A) x`, where `op` is the mode. `y` is read as well as written, so clear it first for a plain
  product. An entry that `A` does not store adds nothing, even where `x` holds an infinity or a NaN.

  Integers are exact. Floats are summed in an unspecified order, so a sum of `n` terms may be off by about `n`
  roundings of the sum of their magnitudes. Which layouts, modes and types go together is up to the library.
syntax: "%token = gpu.spmv async [%after, ...] %spmatA{MODE}, %dnX, %dnY, %buffer : BUFFER_TYPE into TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmatA (`{` $modeA^ `}`)? `,` $dnX `,` $dnY `,`
  $buffer attr-dict `:` type($buffer) `into` $computeType
see: [gpu.spmv_buffer_size, gpu.spmm, gpu.create_csr, gpu.create_dn_tensor, gpu.mat_transpose_mode]

operands:
  buffer: {is: AnyMemRef, type: "{{ scratch }}", doc: Scratch memory of the size that `gpu.spmv_buffer_size` gave.}

form: "{{ head }} {{ operands }}, %buffer : {{ scratch }} into {{ compute }}"
let:
  memrefs: [buffer]

rules:
  accumulates:
    text: "`op(A) x` is added to `y`, and `A` and `x` stay as they are."
  sizes-agree:
    text: "`x` must be as long as `op(A)` is wide, and `y` as long as it is high. They must not overlap."
    undefined: true

lowering:
  host:
    expect: |
      {{ inputs }}
      {{ constants }}
      %scratch = llvm.extractvalue %buffer[..]
      llvm.call @mgpuSpMV(%mode_a, %spmatA, %dnX, %dnY, %compute, %scratch, %stream)
      llvm.call @use(%stream)

execution:
  product:
    proves: accumulates
    vary:
      - {layout: [csr, csc, coo, coo_aos], mode_a: TRANSPOSE}
      - {element: f16, accumulator: f32}
      - {element: i8, accumulator: i32}
      - x_fill: {special: [1, inf, 2, 3, nan]}
  complex:
    doc: Complex numbers tell the two transposes apart. They reach the op through a second view of the same bytes.
    proves: accumulates
    vary: {mode_a: all}
    needs: sparse
    context: main
    let:
      size: [6, 6, 15]
      lengths: {values: 15, x: 6, y: 6}
    buffers:
      outer: {type: memref<7xi32>, fill: sparse.outer_indices}
      inner: {type: memref<15xi32>, fill: sparse.inner_indices}
      values: {type: memref<15x2xf32>, fill: sparse.small_integers}
      x: {type: memref<6x2xf32>, fill: sparse.small_integers}
      y: {type: memref<6x2xf32>, fill: count}
    form: |
      %c0 = arith.constant 0 : index
      %c6 = arith.constant 6 : index
      %c15 = arith.constant 15 : index
      {% for array, length in lengths.items() %}
      %{{ array }}_bytes = gpu.alloc host_shared () : memref<{{ 8 * length }}xi8>
      %{{ array }}_pairs = memref.view %{{ array }}_bytes[%c0][] : memref<{{ 8 * length }}xi8> to memref<{{ length }}x2xf32>
      %{{ array }}_complex = memref.view %{{ array }}_bytes[%c0][] : memref<{{ 8 * length }}xi8> to memref<{{ length }}xcomplex<f32>>
      {% endfor %}
      %t0 = gpu.wait async
      %t1 = gpu.memcpy async [%t0] %values_pairs, %values : memref<15x2xf32>, memref<15x2xf32>
      %t2 = gpu.memcpy async [%t1] %x_pairs, %x : memref<6x2xf32>, memref<6x2xf32>
      %t3 = gpu.memcpy async [%t2] %y_pairs, %y : memref<6x2xf32>, memref<6x2xf32>
      %A, %t4 = gpu.create_csr async [%t3] %c6, %c6, %c15, %outer, %inner, %values_complex : memref<7xi32>, memref<15xi32>, memref<15xcomplex<f32>>
      %X, %t5 = gpu.create_dn_tensor async [%t4] %x_complex, %c6 : index into memref<6xcomplex<f32>>
      %Y, %t6 = gpu.create_dn_tensor async [%t5] %y_complex, %c6 : index into memref<6xcomplex<f32>>
      %bytes, %t7 = gpu.spmv_buffer_size async [%t6] %A{{ a }}, %X, %Y into complex<f32>
      %scratch, %t8 = gpu.alloc async [%t7] (%bytes) : memref<?xi8>
      %t9 = gpu.spmv async [%t8] %A{{ a }}, %X, %Y, %scratch : memref<?xi8> into complex<f32>
      %t10 = gpu.memcpy async [%t9] %y, %y_pairs : memref<6x2xf32>, memref<6x2xf32>
      %t11 = gpu.destroy_sp_mat async [%t10] %A
      %t12 = gpu.destroy_dn_tensor async [%t11] %X
      %t13 = gpu.destroy_dn_tensor async [%t12] %Y
      %t14 = gpu.dealloc async [%t13] %scratch : memref<?xi8>
      {% for array, length in lengths.items() %}
      %t{{ 14 + loop.index }} = gpu.dealloc async [%t{{ 13 + loop.index }}] %{{ array }}_bytes : memref<{{ 8 * length }}xi8>
      {% endfor %}
      gpu.wait [%t17]
    reference: sparse.multiply_complex
