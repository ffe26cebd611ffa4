format: 1
name: gpu.subgroup_mma_elementwise
extends: mma
summary: Applies one arithmetic operation to each element of one or two matrices.
description: |
  Each element of the result comes from the elements at the same row and column, so the way in which lanes share a
  matrix does not matter. Use it for a bias, a scale or a clamp after `gpu.subgroup_mma_compute`, without a trip
  through memory. `gpu.mma_element_wise` lists the operations.

  Integer results, negation, extension, `maxf` and `minf` are exact. Sums, differences and products of floats are
  within one unit in the last place, and quotients within three.
syntax: "%result = gpu.subgroup_mma_elementwise KIND %a[, %b] : (MATRIX[, MATRIX]) -> MATRIX"
assembly_format: "$opType $args attr-dict `:` functional-type($args, $res)"
see: [gpu.mma_element_wise, gpu.subgroup_mma_constant_matrix, "!gpu.mma_matrix"]
changes:
  22: The matrices may hold `f64`. SPIR-V has `mulf` of any two matrices.

operands:
  args: {is: GPU_MMAMatrix, count: variadic, value: "{{ args }}", type: "{{ types }}", doc: The one or two matrices.}
results:
  res: {is: GPU_MMAMatrix, type: "{{ matrix[role] }}", doc: The matrix of results.}
attributes:
  opType: {is: MMAElementWiseAttr, value: "#gpu<mma_element_wise {{ kind }}>", doc: The operation.}
traits: [Pure, "AllTypesMatch<args>"]
gaps: {"args=none": Every operation takes a matrix. The rule `arity` refuses an empty list.}

before: "{{ operands if route }}"
form: "{{ apply }}"
keep: "{{ finish }}"
values: {x: "{{ source }}", y: "{{ source }}"}
parameters:
  kind: MMAElementwiseOp
  tile:
    suited: "{{ shape }}:{{ 'f16:f32' if kind.endswith('f') else 'si8:i32' }}"
    16x16x16:f16:f16: 16x16x16:f16:f16
    8x8x4:f64:f64: 8x8x4:f64:f64
  role: [C, A]
where: "(kind != \"extf\" or (sum, role) == (\"f32\", \"C\")) and (release >= 22 or input != \"f64\")"
let:
  shape: 16x16x16
  unary: "{{ kind in ['negatef', 'negates', 'extf'] }}"
  args: "{{ ['%lhs'] if unary else ['%lhs', '%rhs'] }}"
  operand: "{{ matrix[role].replace('f32', 'f16') if kind == 'extf' else matrix[role] }}"
  types: "{{ [operand] * args | length }}"
  source: "memref<{{ extent[role] | join('x') }}x{{ 'f16' if kind == 'extf' else stored }}>"
  apply: "%res = gpu.subgroup_mma_elementwise {{ kind }} {{ args }} : ({{ types }}) -> {{ matrix[role] }}"
  splat: ""
  operands: |
    {{ zero }}
    {% for value, from in zip(args, ["%x", "%y"]) %}
    {% if value[1:] == splat %}
    %scalar = memref.load {{ from }}[%zero, %zero] : {{ source }}
    {{ value }} = gpu.subgroup_mma_constant_matrix %scalar : {{ operand }}
    {% else %}
    {{ value }} = gpu.subgroup_mma_load_matrix {{ from }}[%zero, %zero] {leadDimension = {{ extent[role][1] }} : index} : {{ source }} -> {{ operand }}
    {% endif %}
    {% endfor %}

rules:
  known-kind:
    text: The keyword is a case of `gpu.mma_element_wise`.
    error: MMAElementwiseOp to be one of
    rejects: {kind: remf}
  arity:
    text: "`negatef`, `negates` and `extf` take one matrix, and the others two."
    error: "'{{ name }}' op"
    rejects: {args: {none: [], one: ["%lhs"], three: ["%lhs", "%rhs", "%third"]}}
  same-types:
    text: The operands have one type.
    error: "'{{ name }}' op"
    rejects:
      types: {mixed: ["{{ operand }}", '!gpu.mma_matrix<16x16xf16, "COp">']}
  each-element:
    text: Each element of the result is the operation on the elements in its place.
  division:
    text: An integer divisor must not be 0, and `divs` must not divide the least integer by -1.
    undefined: true

lowering:
  nvvm:
    vary: {kind: [addf, mulf, divf, maxf, minf]}
    let:
      compare: {maxf: ogt, minf: olt}
    expect: |
      %lhs = nvvm.wmma.load
      %rhs = nvvm.wmma.load
      {% for at in [0, 7] %}
      %a = llvm.extractvalue %lhs[{{ at }}]
      %b = llvm.extractvalue %rhs[{{ at }}]
      {% if kind in compare %}
      %wins = llvm.fcmp "{{ compare[kind] }}" %a, %b
      %winner = llvm.select %wins, %a, %b
      %unordered = llvm.fcmp "uno" %a, %b
      %nan = llvm.mlir.constant(0x7FC00000 : f32)
      %each = llvm.select %unordered, %nan, %winner
      {% else %}
      %each = llvm.f{{ kind[:-1] }} %a, %b : f32
      {% endif %}
      %res = llvm.insertvalue %each, %_[{{ at }}]
      {% endfor %}
      %first = llvm.extractvalue %res[0]
      nvvm.wmma.store %_, %_, %first,
  halves:
    doc: Values of `f16` are worked on in pairs.
    routes: nvvm
    vary: {kind: [addf, maxf, minf]}
    let:
      tile: 16x16x16:f16:f16
      first: {addf: fadd, maxf: fcmp "ogt", minf: fcmp "olt"}
    expect: |
      %lhs = nvvm.wmma.load
      %rhs = nvvm.wmma.load
      %a = llvm.extractvalue %lhs[3]
      %b = llvm.extractvalue %rhs[3]
      llvm.{{ first[kind] }} %a, %b : vector<2xf16>
  vulkan:
    vary: {kind: all}
    where: kind in instruction
    let:
      instruction:
        {addf: FAdd, subf: FSub, mulf: FMul, divf: FDiv, negatef: FNegate, extf: FConvert,
         addi: IAdd, subi: ISub, muli: IMul, divs: SDiv, divu: UDiv, negates: SNegate}
    expect: |
      {% for value in args %}
      {{ value }} = spirv.KHR.CooperativeMatrixLoad
      {% endfor %}
      %res = spirv.{{ instruction[kind] }} {{ args }} : ...{{ cooperative }}
      spirv.KHR.CooperativeMatrixStore %_, %res,
  scaled:
    doc: A product with a constant matrix needs only the scalar.
    routes: vulkan
    vary: {kind: mulf, splat: [lhs, rhs]}
    expect:
      - |
        %scalar = spirv.Load
        %res = spirv.MatrixTimesScalar %_, %scalar : {{ cooperative }}, f32
        spirv.KHR.CooperativeMatrixStore %_, %res,
      - |
        %matrix = spirv.KHR.CooperativeMatrixLoad
        spirv.MatrixTimesScalar %matrix,

execution:
  each:
    proves: each-element
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary:
      - {shape: [8x8x8, 16x16x16], kind: all}
      - {shape: 16x16x32, kind: [addi, muli, subi, divs, divu, negates]}
      - {tile: [8x8x8:f16:f16, 16x16x16:f16:f16, 8x8x4:f64:f64], kind: [addf, divf, maxf]}
      - {shape: [8x8x8, 16x16x16], kind: mulf, splat: [lhs, rhs]}
    context: launched-kernel
    buffers:
      x: {type: "{{ source }}", fill: "{{ 'random' if splat else 'special' }}"}
      y: {type: "{{ source }}", fill: mma.second_operand}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ operands }}
      {{ apply }}
      {{ finish }}
    reference: mma.elementwise
