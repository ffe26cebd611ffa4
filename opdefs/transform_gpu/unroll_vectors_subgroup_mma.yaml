format: 1
name: transform.apply_patterns.gpu.unroll_vectors_subgroup_mma
extends: rewrite-patterns
summary: Cuts a large `vector.contract` into tiles of the size that a subgroup multiplies at once.
description: |
  Apply it before `convert-vector-to-gpu`, which makes one `gpu.subgroup_mma_compute` of each contraction whatever
  its size. The contraction's last three dimensions are cut to `m`, `n` and `k`, and any before them to 1. Reads,
  writes and element-wise ops are cut to match, so that each tile is loaded and stored on its own.

  The sum over `k` is split into steps, so a floating-point result may round differently.
syntax: "transform.apply_patterns.gpu.unroll_vectors_subgroup_mma[M, N, K]"
assembly_format: "`[` $m `,` $n `,` $k `]` attr-dict"
see: [convert-vector-to-gpu, gpu.subgroup_mma_compute]
attributes:
  m: {is: I64Attr, value: "{{ tile[0] }} : i64", doc: The rows of a tile of the result.}
  n: {is: I64Attr, value: "{{ tile[1] }} : i64", doc: Its columns.}
  k: {is: I64Attr, value: "{{ tile[2] }} : i64", doc: The length of the sum that one step covers.}

form: "{{ applied }}"
parameters:
  tile: {oblong: [16, 8, 4], cube: [16, 16, 16]}
let:
  applied: "{{ name }}[{{ tile }}]"
  whole: [32, 16, 8]
  shapes: {a: "{{ whole[0] }}x{{ whole[2] }}", b: "{{ whole[2] }}x{{ whole[1] }}", c: "{{ whole[0] }}x{{ whole[1] }}"}
  type: f16
  finish: ""
  parameters: "%a: memref<{{ shapes.a }}x{{ type }}>, %b: memref<{{ shapes.b }}x{{ type }}>, %c: memref<{{ shapes.c }}x{{ type }}>"
  kernel: |
    %zero = arith.constant 0 : index
    %pad = arith.constant 0.0 : {{ type }}
    {% for matrix, shape in shapes.items() %}
    %{{ matrix }}_whole = vector.transfer_read %{{ matrix }}[%zero, %zero], %pad {in_bounds = [true, true]} : memref<{{ shape }}x{{ type }}>, vector<{{ shape }}x{{ type }}>
    {% endfor %}
    %product = vector.contract {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]
    } %a_whole, %b_whole, %c_whole : vector<{{ shapes.a }}x{{ type }}>, vector<{{ shapes.b }}x{{ type }}> into vector<{{ shapes.c }}x{{ type }}>
    {{ finish | between("%finished = ", " %product : vector<" ~ shapes.c ~ "x" ~ type ~ ">") }}
    vector.transfer_write {{ "%finished" if finish else "%product" }}, %c[%zero, %zero] {in_bounds = [true, true]} : vector<{{ shapes.c }}x{{ type }}>, memref<{{ shapes.c }}x{{ type }}>

rules:
  three-sizes:
    text: There are three sizes.
    error: expected ','
    edits:
      two: {replace: "[16, 8, 4]", with: "[16, 8]"}
      four: {replace: "[16, 8, 4]", with: "[16, 8, 4, 2]", error: "expected ']'"}
  positive-sizes:
    text: Each size is at least 1.
    error: unroll_vectors_subgroup_mma
    rejects: {tile: {zero: [16, 0, 4]}}
  tiles:
    text: >-
      Each tile of the result is accumulated over the steps of `k`, in order. The steps are the outermost loop, then
      the rows, then the columns, so that a tile of the left operand is used up before the next.
  indivisible:
    text: A contraction whose sizes are not multiples of the tile's stays whole.

lowering:
  tiles:
    proves: tiles
    vary: {finish: ["", arith.negf]}
    gone: [vector.extract_strided_slice, vector.insert_strided_slice]
    expect:
      - |
        @kernel(%a: .., %b: .., %c:
        {% for matrix, shape in {"a": "16x4", "b": "4x8", "c": "16x8"}.items() %}
        {% for row in (0, 1) %}{% for column in (0, 1) %}
        %{{ matrix }}{{ row }}{{ column }} = vector.transfer_read %{{ matrix }}[...vector<{{ shape }}xf16>
        {% endfor %}{% endfor %}
        {% endfor %}
        {% for k in (0, 1) %}{% for m in (0, 1) %}{% for n in (0, 1) %}
        %{{ "de"[k] }}{{ m }}{{ n }} = vector.contract ... %a{{ m }}{{ k }}, %b{{ k }}{{ n }}, %{{ "cd"[k] }}{{ m }}{{ n }} :
        {% endfor %}{% endfor %}{% endfor %}
        {% for place in ("00", "01", "10", "11") if finish %}
        %f{{ place }} = {{ finish }} %e{{ place }} : vector<16x8xf16>
        {% endfor %}
        {% for place in ("00", "01", "10", "11") %}
        vector.transfer_write %{{ "f" if finish else "e" }}{{ place }}, %c[
        {% endfor %}
      - |
        %sixteen = arith.constant 16 : index
        vector.transfer_write %_, %_[%sixteen, %_]
      - |
        %four = arith.constant 4 : index
        vector.transfer_read %_[%_, %four]
  batched:
    doc: A dimension before the last three is cut into single elements.
    proves: tiles
    let:
      parameters: "%a: vector<2x16x4xf16>, %b: vector<2x4x8xf16>, %c: vector<2x16x8xf16>, %out: memref<vector<2x16x8xf16>>"
      kernel: |
        %product = vector.contract {
          indexing_maps = [affine_map<(i, m, n, k) -> (i, m, k)>, affine_map<(i, m, n, k) -> (i, k, n)>, affine_map<(i, m, n, k) -> (i, m, n)>],
          iterator_types = ["parallel", "parallel", "parallel", "reduction"]
        } %a, %b, %c : vector<2x16x4xf16>, vector<2x4x8xf16> into vector<2x16x8xf16>
        memref.store %product, %out[] : memref<vector<2x16x8xf16>>
    expect: |
      @kernel(%a: .., %b: .., %c:
      {% for batch in (0, 1) %}
      {% for matrix in "abc" %}
      %{{ matrix }}_part = vector.extract_strided_slice %{{ matrix }} {{ "{" if release < 24 }}offsets = [{{ batch }}, 0, 0]
      {% endfor %}
      vector.contract ... %a_part, %b_part, %c_part : vector<1x16x4xf16>, vector<1x4x8xf16> into vector<1x16x8xf16>
      {% endfor %}
  indivisible:
    proves: indivisible
    let: {whole: [24, 12, 8]}
    expect: |
      %product = vector.contract ... : vector<24x8xf16>, vector<8x12xf16> into vector<24x12xf16>
      not vector.contract
      vector.transfer_write %product

execution:
  matrix-ops:
    doc: The tiles become matrix ops, which could not take the whole.
    proves: tiles
    vary: {tile: {cube: [16, 16, 16], tall: [32, 8, 16]}}
    routes: nvvm
    needs: "mma:{{ tile | join('x') }}:f16:f16"
    context: transformed-main
    passes: "{{ outline }}, transform-interpreter, convert-vector-to-gpu, canonicalize"
    let: {whole: [64, 32, 32], block: ["{{ subgroup_size }}", 1, 1]}
    buffers: &matrices
      a: {type: "memref<{{ shapes.a }}x{{ type }}>", fill: patterns.small_integers}
      b: {type: "memref<{{ shapes.b }}x{{ type }}>", fill: patterns.small_integers}
      c: {type: "memref<{{ shapes.c }}x{{ type }}>", fill: patterns.small_integers}
    form: "{{ kernel }}"
    reference: patterns.multiplied
  one-thread:
    doc: One thread works through the tiles with ordinary arithmetic.
    routes: [nvvm, rocdl, opencl]
    proves: tiles
    context: transformed-main
    passes: "{{ outline }}, transform-interpreter, convert-vector-to-scf{full-unroll=true}, transform-interpreter, canonicalize"
    let:
      tile: [2, 4, 2]
      whole: [4, 8, 6]
      type: f32
      closing: |
        } : !transform.any_op
        transform.apply_patterns to %target {
          transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
          transform.apply_patterns.vector.lower_outerproduct
          transform.apply_patterns.vector.lower_transpose
          transform.apply_patterns.vector.lower_transfer max_transfer_rank = 1
        } : !transform.any_op
    buffers: *matrices
    form: "{{ kernel }}"
    reference: patterns.multiplied
