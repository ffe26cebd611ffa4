format: 1
name: gpu.subgroup_mma_constant_matrix
extends: mma
summary: Makes a matrix in which every element is one value.
description: |
  The value need not be known at compile time, and is copied exactly. Use it to start an accumulator at zero, or to
  scale or shift a matrix with `gpu.subgroup_mma_elementwise`. There is no form for `f64`, though matrices may hold it.
syntax: "%matrix = gpu.subgroup_mma_constant_matrix %value : MATRIX"
assembly_format: "$value attr-dict `:` type($res)"
see: ["!gpu.mma_matrix", gpu.subgroup_mma_elementwise]

operands:
  value: {is: MMAScalar, type: "{{ element }}", doc: What every element becomes.}
results:
  res: {is: GPU_MMAMatrix, type: "{{ matrix[role] }}", doc: The matrix.}
traits: [Pure, TypesMatchWith]

form: "%res = gpu.subgroup_mma_constant_matrix %value : {{ matrix[role] }}"
keep: |
  {{ zero }}
  {{ finish }}
where: element != "f64"
parameters:
  role: [C, A, B]

examples:
  bytes:
    vary: {role: A, input: [si8, ui8]}

rules:
  element-type:
    text: The value has the matrix's element type.
    error: value type matches element type of mma_matrix
    edits:
      narrower: {generic: true, replace: "16x16xf32", with: "16x16xf16"}
  splat:
    text: Every element equals the value.
  same-value:
    text: Every lane must give the same value.
    undefined: true

lowering:
  nvvm:
    doc: Each of a lane's eight registers gets the value.
    vary: {tile: [16x16x16:f16:f32, 16x16x16:si8:i32]}
    expect: |
      %filled0 = llvm.insertvalue %value, %_[0]
      {% for at in range(1, 8) %}
      %filled{{ at }} = llvm.insertvalue %value, %filled{{ at - 1 }}[{{ at }}]
      {% endfor %}
      llvm.extractvalue %filled7[0]
  pairs:
    doc: A register holds two values of `f16`.
    routes: nvvm
    vary: {tile: 16x16x16:f16:f16, role: all}
    expect: |
      %low = llvm.mlir.constant(0 : i32)
      %half = llvm.insertelement %value, %_[%low : i32]
      %high = llvm.mlir.constant(1 : i32)
      %pair = llvm.insertelement %value, %half[%high : i32]
      {% for at in range(4 if role == "C" else 8) %}
      llvm.insertvalue %pair, %_[{{ at }}]
      {% endfor %}
  packed:
    doc: These factors live in `i32` registers, whatever their own type.
    routes: nvvm
    vary: {role: A, tile: [16x16x16:si8:i32, 16x16x8:f32:f32]}
  vulkan:
    vary: [{role: all}, {tile: 16x16x16:si8:i32}]
    expect: |
      %res = spirv.CompositeConstruct %value : ({{ element }}) -> {{ cooperative }}
      spirv.KHR.CooperativeMatrix{{ "Store" if role == "C" else "MulAdd" }} ...%res,

execution:
  splat:
    proves: splat
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary:
      - tile: [8x8x8:f16:f16, 8x8x8:f16:f32, 8x8x8:si8:i32, 16x16x16:f16:f16, 16x16x16:f16:f32, 32x8x16:si8:i32]
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], role: [A, B]}
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32], number: {negative-zero: "-0.0"}}
    context: launched-kernel
    let: {number: -3}
    buffers:
      scalar: {type: "memref<1x{{ element }}>", fill: "{{ number }}"}
      a: {type: "{{ memory.A }}", fill: mma.small}
      b: {type: "{{ memory.B }}", fill: mma.small}
      c: {type: "{{ memory.C }}", fill: mma.small}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ zero }}
      %value = memref.load %scalar[%zero] : memref<1x{{ element }}>
      %res = gpu.subgroup_mma_constant_matrix %value : {{ matrix[role] }}
      {{ finish }}
    reference: mma.constant
