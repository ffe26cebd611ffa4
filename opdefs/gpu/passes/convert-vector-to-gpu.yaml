format: 1
name: convert-vector-to-gpu
kind: pass
group: Conversions
summary: Turns matrix products on vectors into operations that a subgroup does together.
description: |
  It starts at each `vector.contract` that is a matrix product, and gathers the ops that make its operands or use its result:
  transfers from and to memrefs, splats, element-wise arithmetic and `scf.for`. If every one has a counterpart on
  `!gpu.mma_matrix`, the whole chain is rewritten, and otherwise none of it is. A transpose is folded into the load. The old
  ops are left for `canonicalize` to remove.

  Every lane of a subgroup must run the chain with the same operands. The pass does not check that the device has the
  shape, so unroll the vectors to one that it has first.
syntax: "convert-vector-to-gpu{use-nvgpu=BOOL}"
see: [gpu.subgroup_mma_load_matrix, gpu.subgroup_mma_compute, gpu.subgroup_mma_elementwise, gpu.subgroup_mma_store_matrix]
options:
  use-nvgpu: {type: bool, default: "false", doc: "Makes `nvgpu.mma.sync` on each lane's own fragments, and no `gpu` matrices."}

passes: 'convert-vector-to-gpu{{ options | between("{", "}") }}'
let:
  options: ""
  n: "{{ 16 if subgroup_size >= 32 else 8 }}"
  tile: vector<{{ n }}x{{ n }}xf16>
  memory: memref<{{ n }}x{{ n }}xf16>
  whole: "in_bounds = [true, true]"
  layout: mk,kn
  kind: add
  constants: |
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0.0 : f16
  read_a: "%left = vector.transfer_read %a[%c0, %c0], %zero { {{- whole }}} : {{ memory }}, {{ tile }}"
  read_b: "%right = vector.transfer_read %b[%c0, %c0], %zero { {{- whole }}} : {{ memory }}, {{ tile }}"
  read_c: "%start = vector.transfer_read %c[%c0, %c0], %zero { {{- whole }}} : {{ memory }}, {{ tile }}"
  contract: >-
    vector.contract {indexing_maps = [{% for axes in (layout ~ ",mn").split(",") %}affine_map<(m, n, k) -> ({{ axes | list }})>{{ ", " if not loop.last }}{% endfor %}],
    iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<{{ kind }}>}
  multiply: "%result = {{ contract }} %left, %right, %start : {{ tile }}, {{ tile }} into {{ tile }}"
  write: "vector.transfer_write %result, %c[%c0, %c0] { {{- whole }}} : {{ tile }}, {{ memory }}"
  chain: "{{ [constants, read_a, read_b, read_c, multiply, write] | map('trim') | join('\n') }}"
  matrix: "!gpu.mma_matrix<16x16xf16"
context: host
values: {count: index, scalar: f16, a: "{{ memory }}", b: "{{ memory }}", c: "{{ memory }}"}
form: "{{ chain }}"

rules:
  same-result:
    text: The subgroup computes what the vector ops did, but for the order of the sums.

lowering:
  product:
    doc: An operand whose axes are the other way round is loaded transposed.
    vary: {layout: ["mk,kn", "km,kn", "mk,nk", "km,nk"]}
    expect:
      - |
        @example(%a: .., %b: .., %c:
        gpu.subgroup_mma_load_matrix %a[%_, %_] {leadDimension = 16 : index{{ ", transpose" if layout[0] == "k" }}} : ... {{ matrix }}, "AOp">
      - |
        @example(%a: .., %b: .., %c:
        gpu.subgroup_mma_load_matrix %b[%_, %_] {leadDimension = 16 : index{{ ", transpose" if layout[3] == "n" }}} : ... {{ matrix }}, "BOp">
      - |
        @example(%a: .., %b: .., %c:
        %start = gpu.subgroup_mma_load_matrix %c[%_, %_] {leadDimension = 16 : index} : ... {{ matrix }}, "COp">
        %result = gpu.subgroup_mma_compute %_, %_, %start
        gpu.subgroup_mma_store_matrix %result, %c[%_, %_] {leadDimension = 16 : index}
  row-stride:
    doc: The leading dimension is the memref's stride, and not its size or the vector's.
    let: {memory: "memref<20x24xf16, strided<[40, 1]>>"}
    expect: |
      gpu.subgroup_mma_load_matrix ... {leadDimension = 40 : index}
      gpu.subgroup_mma_store_matrix ... {leadDimension = 40 : index}
  splat:
    vary:
      read_c:
        constant: "%start = arith.constant dense<2.0> : {{ tile }}"
        scalar: "%start = vector.broadcast %scalar : f16 to {{ tile }}"
    expect: |
      {{ "%scalar = arith.constant 2.000000e+00 : f16" if label.read_c == "constant" }}
      %start = gpu.subgroup_mma_constant_matrix %scalar : {{ matrix }}, "COp">
      gpu.subgroup_mma_compute %_, %_, %start
  element-wise:
    vary: {op: [addf, subf, mulf, divf]}
    let:
      multiply: |
        %product = {{ contract }} %left, %right, %start : {{ tile }}, {{ tile }} into {{ tile }}
        %result = arith.{{ op }} %product, %start : {{ tile }}
    expect: |
      %product = gpu.subgroup_mma_compute %_, %_, %start
      %result = gpu.subgroup_mma_elementwise {{ op }} %product, %start
      gpu.subgroup_mma_store_matrix %result
  loop:
    doc: The loop carries a matrix.
    let:
      multiply: |
        %c1 = arith.constant 1 : index
        %result = scf.for %i = %c0 to %count step %c1 iter_args(%so_far = %start) -> {{ tile }} {
          %next = {{ contract }} %left, %right, %so_far : {{ tile }}, {{ tile }} into {{ tile }}
          scf.yield %next : {{ tile }}
        }
    passes: convert-vector-to-gpu, canonicalize
    gone: vector.
    expect: |
      %result = scf.for ... iter_args(%so_far = %_) -> ({{ matrix }}, "COp">)
      %next = gpu.subgroup_mma_compute %_, %_, %so_far
      scf.yield %next
      gpu.subgroup_mma_store_matrix %result
  integers:
    doc: The extension of each 8-bit operand gives its sign.
    vary: {sign: [s, u]}
    values: {a: memref<16x16xi8>, b: memref<16x16xi8>, c: memref<16x16xi32>}
    form: |
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0 : i8
      {% for name in ["a", "b"] %}
      %narrow_{{ name }} = vector.transfer_read %{{ name }}[%c0, %c0], %zero { {{- whole }}} : memref<16x16xi8>, vector<16x16xi8>
      %wide_{{ name }} = arith.ext{{ sign }}i %narrow_{{ name }} : vector<16x16xi8> to vector<16x16xi32>
      {% endfor %}
      %start = arith.constant dense<0> : vector<16x16xi32>
      %result = {{ contract }} %wide_a, %wide_b, %start : vector<16x16xi32>, vector<16x16xi32> into vector<16x16xi32>
      vector.transfer_write %result, %c[%c0, %c0] { {{- whole }}} : vector<16x16xi32>, memref<16x16xi32>
    expect: gpu.subgroup_mma_compute ... !gpu.mma_matrix<16x16x{{ sign }}i8, "AOp">, !gpu.mma_matrix<16x16x{{ sign }}i8, "BOp"> -> !gpu.mma_matrix<16x16xi32, "COp">
  left-alone:
    doc: One op that has no counterpart keeps the whole chain on vectors.
    vary:
      - {whole: {may-be-out-of-bounds: "in_bounds = [false, true]"}, memory: {short: memref<9x16xf16>}}
      - {memory: {unknown-stride: "memref<?x?xf16>", gaps-in-rows: "memref<16x16xf16, strided<[32, 2]>>"}}
      - {kind: [mul, maximumf]}
      - read_c:
          not-a-splat: "%start = arith.constant dense<[{{ ['[' ~ ((['1.0', '2.0'] * 8) | join(', ')) ~ ']'] * 16 }}]> : {{ tile }}"
          broadcast-row: "%start = vector.broadcast %row : vector<16xf16> to {{ tile }}"
          argument: "%start = arith.addf %given, %given : {{ tile }}"
          tensor: "%start = vector.transfer_read %values[%c0, %c0], %zero { {{- whole }}} : tensor<16x16xf16>, {{ tile }}"
      - multiply:
          masked: "%result = vector.mask %mask { {{ contract }} %left, %right, %start : {{ tile }}, {{ tile }} into {{ tile }} } : vector<16x16x16xi1> -> {{ tile }}"
          in-branch: |
            %result = scf.if %condition -> {{ tile }} {
              %product = {{ contract }} %left, %right, %start : {{ tile }}, {{ tile }} into {{ tile }}
              scf.yield %product : {{ tile }}
            } else {
              scf.yield %start : {{ tile }}
            }
      - write:
          other-user: "vector.print %result : {{ tile }}"
    values: {row: vector<16xf16>, given: "{{ tile }}", values: tensor<16x16xf16>, mask: vector<16x16x16xi1>, condition: i1}
    gone: gpu.subgroup_mma_compute
    expect: vector.contract
  nvgpu:
    doc: Lanes load their fragments from workgroup memory, and each stores two pairs of the result.
    let:
      options: use-nvgpu=true
      layout: mk,nk
      memory: "memref<16x16xf16, #gpu.address_space<workgroup>>"
      read_b: "%right = vector.transfer_read %b[%c0, %c0], %zero { {{- whole }}} : {{ memory }}, vector<8x16xf16>"
      read_c: "%start = arith.constant dense<0.0> : vector<16x8xf16>"
      multiply: "%result = {{ contract }} %left, %right, %start : {{ tile }}, vector<8x16xf16> into vector<16x8xf16>"
      write: "vector.transfer_write %result, %c[%c0, %c0] { {{- whole }}} : vector<16x8xf16>, {{ memory }}"
    gone: gpu.subgroup_mma_compute
    expect: |
      @example(%a: .., %b: .., %c:
      {% for name, from, rows in [("left", "a", 16), ("right", "b", 8)] %}
      %lane = gpu.lane_id
      %row = affine.apply affine_map<()[s0] -> (s0 mod {{ rows }})>()[%lane]
      %column = affine.apply affine_map<()[s0] -> ((s0 floordiv {{ rows }}) * 8)>()[%lane]
      %{{ name }} = nvgpu.ldmatrix %{{ from }}[%row, %column] {numTiles = {{ rows // 4 }} : i32, transpose = false}
      {% endfor %}
      %result = nvgpu.mma.sync(%left, %right, %_) {mmaShape = [16, 8, 16]}
      %lane = gpu.lane_id
      {% for below in ["", " + 8"] %}
      %pair = vector.extract %result[{{ loop.index0 }}]
      %row = affine.apply affine_map<()[s0] -> (s0 floordiv 4{{ below }})>()[%lane]
      %column = affine.apply affine_map<()[s0] -> (s0 * 2 - (s0 floordiv 4) * 8)>()[%lane]
      vector.store %pair, %c[%row, %column] :
      {% endfor %}

execution:
  product:
    doc: The elements are small integers, so the result is exact.
    proves: same-result
    routes: [nvvm, vulkan]
    vary: [{layout: ["mk,kn", "km,kn", "mk,nk", "km,nk"]}]
    needs: mma:{{ n }}x{{ n }}x{{ n }}:f16:f16
    passes: convert-vector-to-gpu, canonicalize
    context: launched-kernel
    let: {version: v1.6}
    buffers:
      a: {type: "{{ memory }}", fill: passes.small}
      b: {type: "{{ memory }}", fill: passes.small}
      c: {type: "{{ memory }}", fill: passes.small}
    form: "{{ chain }}"
    reference: passes.product
  bias:
    doc: A read that repeats one row, or one column, gives the start of the sum.
    proves: same-result
    routes: [nvvm, vulkan]
    vary: {along: [row, column]}
    needs: mma:{{ n }}x{{ n }}x{{ n }}:f16:f16
    passes: convert-vector-to-gpu, canonicalize
    context: launched-kernel
    let:
      version: v1.6
      read_c: "%start = vector.transfer_read %bias[%c0], %zero { {{- whole }}, permutation_map = affine_map<(i) -> ({{ '0, i' if along == 'row' else 'i, 0' }})>} : memref<{{ n }}xf16>, {{ tile }}"
    buffers:
      a: {type: "{{ memory }}", fill: passes.small}
      b: {type: "{{ memory }}", fill: passes.small}
      bias: {type: "memref<{{ n }}xf16>", fill: count}
      c: {type: "{{ memory }}"}
    form: "{{ chain }}"
    reference: passes.biased_product
