format: 1
name: gpu.subgroup_mma_compute
extends: mma
summary: Multiplies two matrices and adds a third, across a subgroup.
description: |
  The result is `A × B + C`, worked out on tensor cores or as a cooperative matrix product. A large product is a loop
  of these over tiles, with the result of one as `C` of the next. The verifier takes any shapes that fit together,
  and each device has only a few of them.

  Integer factors are extended as their types say, and the result is exact where it fits an `i32`. For floats the
  order of the sum and its rounding are unspecified. The cases allow an error of `K + 1` times the accumulator's
  epsilon, relative to `|A| × |B| + |C|`. NVVM cuts `f32` factors to 10 bits of fraction, which adds 2⁻⁹.

  `a_transpose` and `b_transpose` transpose nothing. They record that the factor was loaded with `transpose`, which
  NVVM's instruction has to be told. SPIR-V ignores them.
syntax: "%d = gpu.subgroup_mma_compute %a, %b, %c [{a_transpose, b_transpose}] : A_TYPE, B_TYPE -> C_TYPE"
assembly_format: "$opA`,` $opB`,` $opC attr-dict `:` type($opA)`,` type($opB) `->` type($res)"
see: ["!gpu.mma_matrix", gpu.subgroup_mma_load_matrix, gpu.subgroup_mma_elementwise]
changes:
  22: The matrices may hold `f64`.
  24: "`a_transpose` and `b_transpose` are keywords, with no braces."

operands:
  opA: {is: MMAFactor, type: "{{ left }}", doc: "The left factor, M by K."}
  opB: {is: MMAFactor, type: "{{ right }}", doc: "The right factor, K by N."}
  opC: {is: MMAAccumulator, type: "{{ addend }}", doc: "What the product is added to, M by N."}
results:
  res: {is: GPU_MMAMatrix, type: "{{ addend }}", doc: The sum.}
attributes:
  a_transpose: {is: UnitAttr, optional: true, value: "{{ 'unit' if 'a' in flipped }}", doc: A was loaded with `transpose`.}
  b_transpose: {is: UnitAttr, optional: true, value: "{{ 'unit' if 'b' in flipped }}", doc: B was loaded with `transpose`.}
traits: [Pure, "AllTypesMatch<opC, res>"]

before: "{{ operands if route }}"
form: "{{ compute }}"
keep: "{{ finish }}"
parameters:
  flipped: {none: [], a: [a], b: [b], both: [a, b]}
let:
  left: "{{ matrix.A }}"
  right: '!gpu.mma_matrix<{{ k }}x{{ n }}x{{ right_input }}, "BOp">'
  right_input: "{{ input }}"
  addend: "{{ matrix.C }}"
  flags: "{{ flipped | join('_transpose, ') | between('{', '_transpose}') }}"
  compute: "%res = gpu.subgroup_mma_compute %opA, %opB, %opC {{ flags }} : {{ left }}, {{ right }} -> {{ addend }}"
  leads: ["{{ m if 'a' in flipped else k }}", "{{ k if 'b' in flipped else n }}"]
  operands: |
    {{ zero }}
    %opA = gpu.subgroup_mma_load_matrix %a[%zero, %zero] {leadDimension = {{ leads[0] }} : index{{ ", transpose" if "a" in flipped }}} : {{ memory.A }} -> {{ left }}
    %opB = gpu.subgroup_mma_load_matrix %b[%zero, %zero] {leadDimension = {{ leads[1] }} : index{{ ", transpose" if "b" in flipped }}} : {{ memory.B }} -> {{ right }}
    %opC = {{ load.C }}

examples:
  mixed:
    doc: The verifier does not relate the three element types.
    let: {right_input: ui8}

rules:
  operand-order:
    text: The operands are an `AOp`, a `BOp` and a `COp`, in that order.
    error: operands must be in the order AOp, BOp, COp
    rejects:
      - left: {b: '!gpu.mma_matrix<16x16xf16, "BOp">'}
      - right: {c: '!gpu.mma_matrix<16x16xf16, "COp">'}
      - addend: {a: '!gpu.mma_matrix<16x16xf32, "AOp">'}
  shapes-fit:
    text: The shapes are M by K, K by N and M by N.
    error: operand shapes do not satisfy matmul constraints
    rejects:
      - left: {other-m: '!gpu.mma_matrix<8x16xf16, "AOp">', other-k: '!gpu.mma_matrix<16x8xf16, "AOp">'}
      - right: {other-n: '!gpu.mma_matrix<16x8xf16, "BOp">'}
    accepts: {tile: 3x5x7:f16:f32}
  same-type-as-accumulator:
    text: The result has the type of `opC`.
    error: all of {opC, res} have same type
    edits:
      narrower: {generic: true, replace: "-> {{ addend }}", with: '-> !gpu.mma_matrix<16x16xf16, "COp">'}
  product:
    text: The result is `A × B + C`, within the stated error.
  layouts-agree:
    text: A factor must be marked as transposed exactly when it was loaded so.
    undefined: true

lowering:
  nvvm:
    vary:
      - {flipped: all}
      - tile: [16x16x16:f16:f16, 16x16x16:si8:i32, 16x16x16:ui8:i32, 32x8x16:f16:f32, 8x32x16:si8:i32, 16x16x8:f32:f32]
    let:
      factor: "{{ 'tf32' if input == 'f32' else wmma[input] }}"
      order: ["{{ 'col' if 'a' in flipped else 'row' }}", "{{ 'col' if 'b' in flipped else 'row' }}"]
    expect: |
      %A = nvvm.wmma.load ...mma_frag<a>
      %B = nvvm.wmma.load ...mma_frag<b>
      %C = nvvm.wmma.load ...mma_frag<c>
      {% for part in "ABC" %}{% for r in range(registers[part]) %}
      %{{ part }}{{ r }} = llvm.extractvalue %{{ part }}[{{ r }}]
      {% endfor %}{% endfor %}
      %res = nvvm.wmma.mma %A0{% for part in "ABC" %}{% for r in range(part == "A", registers[part]) %}, %{{ part }}{{ r }}{% endfor %}{% endfor %} {eltypeA = #nvvm.mma_type<{{ factor }}>, eltypeB = #nvvm.mma_type<{{ wmma[sum] }}>, k = {{ k }} : i32, layoutA = #nvvm.mma_layout<{{ order[0] }}>, layoutB = #nvvm.mma_layout<{{ order[1] }}>, m = {{ m }} : i32, n = {{ n }} : i32}
      %d0 = llvm.extractvalue %res[0]
      nvvm.wmma.store %_, %_, %d0,
    assembly: wmma.mma.sync.aligned.{{ order | join(".") }}.m{{ m }}n{{ n }}k{{ k }}
  doubles:
    doc: A factor of `f64` is one scalar in each lane.
    routes: nvvm
    let: {tile: 8x8x4:f64:f64}
    expect: |
      %A = nvvm.wmma.load ...mma_frag<a>
      %B = nvvm.wmma.load ...mma_frag<b>
      %c0 = llvm.extractvalue %_[0] : !llvm.struct<(f64, f64)>
      %c1 = llvm.extractvalue %_[1]
      nvvm.wmma.mma %A, %B, %c0, %c1 {eltypeA = #nvvm.mma_type<f64>
    assembly: wmma.mma.sync.aligned.row.row.m8n8k4.f64
  vulkan:
    vary: [{flipped: [none, both]}, {tile: [16x8x16:f16:f16, 16x8x32:ui8:i32]}]
    expect: |
      %A = spirv.KHR.CooperativeMatrixLoad ...MatrixA>
      %B = spirv.KHR.CooperativeMatrixLoad ...MatrixB>
      %C = spirv.KHR.CooperativeMatrixLoad ...MatrixAcc>
      %res = spirv.KHR.CooperativeMatrixMulAdd %A, %B, %C ...-> {{ cooperative }}
      spirv.KHR.CooperativeMatrixStore %_, %res,
  signed:
    doc: SPIR-V takes the sign of a factor from the instruction, and not from its type.
    routes: vulkan
    let: {tile: 16x8x32:si8:i32}
    expect: spirv.KHR.CooperativeMatrixMulAdd ...ASigned|BSigned
  mixed:
    doc: Factors of different signs.
    routes: nvvm
    let: {tile: 16x16x16:si8:i32, right_input: ui8}

execution:
  product:
    doc: Small whole numbers make the sum exact in any order. Other data shows the rounding.
    proves: product
    covers: [gpu.subgroup_mma_load_matrix, gpu.subgroup_mma_store_matrix]
    routes: [nvvm, vulkan]
    where: plausible
    needs: "mma:{{ tile }}"
    vary:
      - tile:
          - 8x8x8:f16:f16
          - 8x8x8:f16:f32
          - 8x8x8:si8:i32
          - 8x8x8:ui8:i32
          - 16x16x16:f16:f16
          - 16x16x16:f16:f32
          - 16x16x16:si8:i32
          - 16x16x16:ui8:i32
          - 32x8x16:f16:f16
          - 32x8x16:f16:f32
          - 32x8x16:si8:i32
          - 32x8x16:ui8:i32
          - 8x32x16:f16:f16
          - 8x32x16:f16:f32
          - 8x32x16:si8:i32
          - 8x32x16:ui8:i32
          - 16x16x8:f32:f32
          - 8x8x4:f64:f64
          - 16x8x16:f16:f32
          - 16x8x8:f16:f16
          - 16x16x32:si8:i32
          - 16x8x32:ui8:i32
      - {tile: [8x8x8:f16:f32, 16x16x16:f16:f32, 32x8x16:f16:f32], flipped: [a, b, both]}
      - tile: [8x8x8:f16:f16, 8x8x8:f16:f32, 16x16x16:f16:f16, 16x16x16:f16:f32, 16x16x8:f32:f32, 8x8x4:f64:f64]
        data: {fractions: random, infinite: mma.infinite}
    context: launched-kernel
    let: {data: mma.small}
    buffers:
      a: {type: "{{ memory.A }}", fill: "{{ data }}"}
      b: {type: "{{ memory.B }}", fill: "{{ 'mma.small' if data == 'mma.small' else 'random' }}"}
      c: {type: "{{ memory.C }}", fill: "{{ data }}"}
      d: {type: "{{ memory.C }}"}
    form: |
      {{ operands }}
      {{ compute }}
      {{ finish }}
    reference: mma.compute
  tiled:
    doc: >-
      Two subgroups each take a band of rows, and carry their sum through a loop over three tiles.
      The depth comes from memory, so that no compiler unrolls the loop.
    proves: product
    routes: [nvvm, vulkan]
    where: plausible and (loop == "scf" or route == "nvvm")
    needs: "mma:{{ tile }}"
    vary: {tile: [8x8x8:f16:f32, 16x16x16:f16:f32, 16x16x16:f16:f16], loop: [scf, cf]}
    passes: "{{ 'convert-scf-to-cf' if loop == 'cf' }}"
    context: launched-kernel
    let:
      block: ["{{ subgroup_size }}", 2, 1]
      whole:
        A: "memref<{{ 2 * m }}x{{ 3 * k }}xf16>"
        B: "memref<{{ 3 * k }}x{{ n }}xf16>"
        C: "memref<{{ 2 * m }}x{{ n }}x{{ sum }}>"
    buffers:
      a: {type: "{{ whole.A }}", fill: mma.small}
      b: {type: "{{ whole.B }}", fill: mma.small}
      c: {type: "{{ whole.C }}", fill: mma.small}
      d: {type: "{{ whole.C }}"}
      extent: {type: "memref<1xi32>", fill: "{{ 3 * k }}"}
    form: |
      {{ zero }}
      %height = arith.constant {{ m }} : index
      %step = arith.constant {{ k }} : index
      %loaded = memref.load %extent[%zero] : memref<1xi32>
      %depth = arith.index_cast %loaded : i32 to index
      %band = gpu.thread_id y
      %row = arith.muli %band, %height : index
      %start = gpu.subgroup_mma_load_matrix %c[%row, %zero] {leadDimension = {{ n }} : index} : {{ whole.C }} -> {{ matrix.C }}
      %total = scf.for %at = %zero to %depth step %step iter_args(%opC = %start) -> {{ matrix.C }} {
        %opA = gpu.subgroup_mma_load_matrix %a[%row, %at] {leadDimension = {{ 3 * k }} : index} : {{ whole.A }} -> {{ matrix.A }}
        %opB = gpu.subgroup_mma_load_matrix %b[%at, %zero] {leadDimension = {{ n }} : index} : {{ whole.B }} -> {{ matrix.B }}
        {{ compute }}
        scf.yield %res : {{ matrix.C }}
      }
      gpu.subgroup_mma_store_matrix %total, %d[%row, %zero] {leadDimension = {{ n }} : index} : {{ matrix.C }}, {{ whole.C }}
    reference: mma.compute
