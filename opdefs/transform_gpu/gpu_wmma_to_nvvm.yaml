format: 1
name: transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
extends: conversion-patterns
summary: Converts the subgroup matrix ops to NVIDIA's `wmma` intrinsics.
description: |
  Each `!gpu.mma_matrix` becomes a struct of the registers that one lane holds. Put
  `transform.apply_conversion_patterns.gpu.gpu_to_nvvm` beside it: that set teaches the type converter this type.
syntax: transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
see: [gpu.subgroup_mma_compute, "!gpu.mma_matrix", transform.apply_conversion_patterns.gpu.gpu_to_nvvm]
changes:
  24: The NVVM ops that it makes have another syntax, which no case checks.

let:
  companion: transform.apply_conversion_patterns.gpu.gpu_to_nvvm
  sum: f32
  types: {a: f16, b: f16, c: "{{ sum }}"}
  matrices:
    a: '!gpu.mma_matrix<16x16xf16, "AOp">'
    b: '!gpu.mma_matrix<16x16xf16, "BOp">'
    c: '!gpu.mma_matrix<16x16x{{ sum }}, "COp">'
  parameters: "%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x16x{{ sum }}>"
  product: |
    %zero = arith.constant 0 : index
    {% for matrix, type in types.items() %}
    %{{ matrix }}_tile = gpu.subgroup_mma_load_matrix %{{ matrix }}[%zero, %zero] {leadDimension = 16 : index} : memref<16x16x{{ type }}> -> {{ matrices[matrix] }}
    {% endfor %}
    %product = gpu.subgroup_mma_compute %a_tile, %b_tile, %c_tile : {{ matrices.a }}, {{ matrices.b }} -> {{ matrices.c }}
    gpu.subgroup_mma_store_matrix %product, %c[%zero, %zero] {leadDimension = 16 : index} : {{ matrices.c }}, memref<16x16x{{ sum }}>

rules:
  matrix-ops:
    text: Loads, products and stores become `nvvm.wmma` ops. Constant and element-wise matrices are built register by register.

lowering:
  product:
    until: 22
    proves: matrix-ops
    vary: {sum: [f32, f16]}
    after: "{{ companion }}"
    let: {kernel: "{{ product }}"}
    gone: [gpu.subgroup_mma, gpu.mma_matrix]
    expect: |
      {% for matrix, type in types.items() %}
      %{{ matrix }} = nvvm.wmma.load ...{eltype = #nvvm.mma_type<{{ type }}>, frag = #nvvm.mma_frag<{{ matrix }}>, k = 16 : i32, layout = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32}
      {% endfor %}
      %a_first = llvm.extractvalue %a[0]
      llvm.extractvalue %b[0]
      %c_last = llvm.extractvalue %c[{{ 7 if sum == "f32" else 3 }}]
      %product = nvvm.wmma.mma %a_first, ...%c_last {eltypeA = #nvvm.mma_type<f16>, eltypeB = #nvvm.mma_type<{{ sum }}>
      %first = llvm.extractvalue %product[0]
      nvvm.wmma.store %_, %_, %first,
  element-wise:
    proves: matrix-ops
    after: "{{ companion }}"
    let:
      parameters: "%value: f32"
      kernel: |
        %filled = gpu.subgroup_mma_constant_matrix %value : {{ matrices.c }}
        %squared = gpu.subgroup_mma_elementwise mulf %filled, %filled : ({{ matrices.c }}, {{ matrices.c }}) -> {{ matrices.c }}
    gone: gpu.subgroup_mma
    expect: |
      @kernel(%value: f32
      %filled = llvm.insertvalue %value, %_[7]
      %left = llvm.extractvalue %filled[7]
      %right = llvm.extractvalue %filled[7]
      %squared = llvm.fmul %left, %right
      llvm.insertvalue %squared, %_[7]

execution:
  product:
    proves: matrix-ops
    vary: {sum: [f32, f16]}
    routes: nvvm
    needs: "mma:16x16x16:f16:{{ sum }}"
    context: transformed-main
    passes: "{{ outline }}, transform-interpreter"
    let: {block: [32, 1, 1], applied: "{{ name }}\n{{ companion }}"}
    buffers:
      a: {type: memref<16x16xf16>, fill: patterns.small_integers}
      b: {type: memref<16x16xf16>, fill: patterns.small_integers}
      c: {type: "memref<16x16x{{ sum }}>", fill: patterns.small_integers}
    form: "{{ product }}"
    reference: patterns.multiplied
