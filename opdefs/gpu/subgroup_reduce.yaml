format: 1
name: gpu.subgroup_reduce
extends: reduction
summary: Combines the values of a subgroup's lanes, and gives each lane the result.
description: |
  The lanes that execute the op together each offer `value`, and each receives their reduction. A vector is
  reduced element by element. Integers are exact. Floats are combined in an unspecified order, so sums and
  products may differ by rounding from one target to another.

  With `cluster`, the subgroup is cut into groups of `size` lanes that lie `stride` apart, and each group is
  reduced on its own. Among 8 lanes, size 2 with stride 2 gives {0, 2}, {1, 3}, {4, 6} and {5, 7}.

  Use it for the first stage of a sum or a maximum, since it needs no memory and no barrier. `gpu.all_reduce`
  reaches the whole workgroup.
syntax: "%result = gpu.subgroup_reduce KIND %value [uniform] [cluster(size = N[, stride = M])] : (TYPE) -> TYPE"
assembly_format: >-
  custom<AllReduceOperation>($op) $value (`uniform` $uniform^)?
  (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
  attr-dict `:` functional-type(operands, results)
see: [gpu.all_reduce_op, gpu.all_reduce, gpu.shuffle]
changes:
  20: Clusters were added.
  21: The conversion to SPIR-V lowers clustered reductions.
  24: It also lowers `and`, `or` and `xor`.

operands:
  value: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: What this lane offers.}
results:
  result: {is: AnyIntegerOrFloatOr1DVector, type: "{{ type }}", doc: The reduction of this lane's cluster.}
attributes:
  op: {is: GPU_AllReduceOperationAttr, value: "#gpu<all_reduce_op {{ kind }}>", doc: How two values are combined.}
  uniform:
    is: UnitAttr
    optional: true
    value: "{{ 'unit' if uniform }}"
    doc: A promise that all lanes of the subgroup execute the op together, or none does.
  cluster_size:
    is: I32Attr
    optional: true
    value: "{{ size | between('', ' : i32') }}"
    doc: The number of lanes in a cluster. Without it, the subgroup is one cluster.
  cluster_stride: {is: I32Attr, default: "1", value: "{{ stride ~ ' : i32' if release >= 20 }}", doc: The distance between a cluster's lanes.}

form: &op >-
  %result = gpu.subgroup_reduce {{ kind }} %value {{ uniform }} {{ clause }} : ({{ type }}) -> {{ type }}
parameters:
  kind: AllReduceOperation
  type: {natural: "{{ natural_type }}", i1: i1, i8: i8, i64: i64, f16: f16, bf16: bf16, f64: f64, vector: vector<4xf32>}
  uniform: {no: "", yes: uniform}
  lanes: {all: ["", 1], cluster: [4, 1], strided: [2, 2]}
where: release >= 20 or not size
let:
  size: "{{ lanes[0] }}"
  stride: "{{ lanes[1] }}"
  clause: "{{ size | between('cluster(size = ', (', stride = %s)' % stride) if stride != 1 else ')') }}"
  options: "{{ 'has-redux=1' if route == 'nvvm' }}"

examples:
  default-stride:
    doc: A stride of 1 is not printed.
    vary: {lanes: cluster}
    let: {clause: "cluster(size = 4, stride = 1)"}
    prints: "%result = gpu.subgroup_reduce add %value cluster(size = 4) : (i32) -> i32"

rules:
  kind-needed:
    text: The kind is written.
    error: "{{ 'enum values for' if release >= 24 else 'requires' }} attribute 'op'"
    rejects: {kind: ""}
  kind-fits-element:
    text: For a vector, the kind must fit the element type.
    error: "`{{ kind }}` reduction operation is not compatible with type"
    rejects: [{kind: xor, type: vector}, {kind: maxnumf, type: "vector<4xi32>"}]
    accepts: {kind: xor, type: "vector<4xi32>"}
  size-power-of-two:
    text: The cluster size is a power of two.
    since: 20
    error: cluster size {{ size % 4294967296 }} is not a power of two
    rejects: {size: [0, 3, 6, -1]}
    accepts: {size: [1, 2, 1073741824]}
  stride-power-of-two:
    text: The cluster stride is a power of two.
    error: cluster stride {{ stride % 4294967296 }} is not a power of two
    rejects: {size: 4, stride: [0, 3, -2]}
    accepts: {size: 4, stride: 1073741824}
  stride-needs-size:
    text: A stride other than 1 comes with a size.
    since: 20
    error: cluster stride can only be specified if cluster size is specified
    edits:
      generic: {generic: true, replace: cluster_stride = 1, with: cluster_stride = 2}
      custom: {given: {lanes: strided}, replace: "size = 2, ", with: "", error: expected 'size'}
  clusters:
    text: Lanes are in one cluster if they agree in `lane / (size * stride)` and in `lane mod stride`.
  active-lanes:
    text: A lane that does not execute the op, or that a partly filled subgroup lacks, contributes nothing.
  uniform-promise:
    text: With `uniform`, either every lane of the subgroup executes the op, together, or none does.
    undefined: true
  cluster-fits:
    text: "`size * stride` must not exceed the subgroup size."
    undefined: true

lowering:
  nvvm:
    doc: With `has-redux`, a uniform reduction of `i32` is one instruction over all lanes.
    vary: {kind: [add, minsi, maxsi, minui, maxui, and, or, xor], uniform: yes}
    let:
      redux: {minsi: min, maxsi: max, minui: umin, maxui: umax}
      ptx: {add: add.s32, minsi: min.s32, maxsi: max.s32, minui: min.u32, maxui: max.u32}
    expect: |
      %all = llvm.mlir.constant(-1 : i32)
      %result = nvvm.redux.sync {{ redux.get(kind, kind) }} %value, %all : i32
      llvm.store %result
    assembly: redux.sync.{{ ptx.get(kind, kind ~ ".b32") }}
  beyond-redux:
    doc: What the instruction cannot do must be done another way, or refused.
    routes: nvvm
    vary: [{options: ""}, {kind: mul}, {type: [i64, f32]}, {lanes: cluster}]
    let: {uniform: uniform}
    expect: not nvvm.redux.sync
  spirv:
    routes: [vulkan, opencl]
    vary:
      - kind: all
      - {kind: [add, mul], type: f32}
      - {kind: [add, minui, maxnumf], size: [2, 4]}
    expect: |
      {% if size %}
      %size = spirv.Constant {{ size }} : i32
      %result = spirv.GroupNonUniform{{ instruction }} <Subgroup> <ClusteredReduce> %value cluster_size(%size) : {{ type }}
      {% else %}
      %result = spirv.GroupNonUniform{{ instruction }} <Subgroup> <Reduce> %value : {{ type }}
      {% endif %}
      {{ stored }}
  uniform:
    doc: A uniform reduction uses the instructions of the `Groups` capability.
    routes: opencl
    vary:
      - {uniform: yes, kind: [add, minui, minsi, minnumf, minimumf, maxui, maxsi, maxnumf, maximumf]}
      - {uniform: yes, type: f32}
    expect: &uniform |
      %result = spirv.{{ "KHR." if kind == "mul" }}Group{{ instruction }} <Subgroup> <Reduce> %value : {{ type }}
      {{ stored }}
  uniform-product:
    doc: Uniform products come from an extension.
    routes: opencl
    vary: {type: [i32, f32]}
    let:
      kind: mul
      uniform: uniform
      capabilities: Kernel, Addresses, SubgroupDispatch, Int64, Groups, GroupUniformArithmeticKHR
      extensions: SPV_KHR_uniform_group_instructions
    expect: *uniform
  uniform-cluster:
    doc: The size of the cluster must reach the instruction, uniform or not.
    routes: opencl
    vary: {uniform: yes, lanes: cluster}
    expect: |
      %size = spirv.Constant 4 : i32
      <ClusteredReduce> %value cluster_size(%size)
  single-lane:
    doc: A cluster of one lane has nothing to combine.
    passes: canonicalize
    vary: {size: [1, 2], stride: [1, 2]}
    expect: |
      {{ "not gpu.subgroup_reduce" if size == 1 else "%result = gpu.subgroup_reduce add %value " ~ clause }}
      memref.store {{ "%value" if size == 1 else "%result" }}

execution:
  integers: &lanes
    doc: Each kind, in blocks of two subgroups, on random values and on extremes.
    proves: integers-exact
    vary:
      - {kind: [add, mul, minui, minsi, maxui, maxsi, and, or, xor], uniform: all}
      - {kind: [add, mul, minui, maxsi], type: [i8, i16, i64]}
      - {kind: [add, maxui, minsi], type: i64, uniform: yes}
    needs: [subgroup, "{{ 'clustered' if size }}"]
    context: launched-kernel
    passes: "{{ 'gpu.module(convert-scf-to-cf, convert-gpu-to-nvvm{has-redux=1})' if route == 'nvvm' }}"
    let: &launch
      op: *op
      data: ordinary
      idle: 0
      threads: "{{ 2 * subgroup_size }}"
      span: "{{ (size or subgroup_size) * stride }}"
      grid: [8, 1, 1]
      block: ["{{ threads }}", 1, 1]
      rows: "memref<8x{{ threads }}x{{ type }}>"
    buffers:
      values: {type: "{{ rows }}", fill: reduction_inputs.rows}
      results: {type: "{{ rows }}"}
    form: |
      %block = gpu.block_id x
      %thread = gpu.thread_id x
      {% if idle %}
      %zero = arith.constant 0 : index
      %period = arith.constant {{ idle }} : index
      %phase = arith.remui %thread, %period : index
      %active = arith.cmpi ne, %phase, %zero : index
      scf.if %active {
      {% endif %}
      %value = memref.load %values[%block, %thread] : {{ rows }}
      {{ op }}
      memref.store %result, %results[%block, %thread] : {{ rows }}
      {{ "}" if idle }}
    reference: reductions.subgroup
  floats:
    <<: *lanes
    doc: Each kind, on finite values.
    proves: any-order
    vary:
      - {kind: &float-kinds [add, mul, minnumf, maxnumf, minimumf, maximumf], type: f32, uniform: all}
      - {kind: [add, mul, minnumf, maximumf], type: [f16, f64]}
      - {kind: add, type: f64, uniform: yes}
  special:
    <<: *lanes
    doc: NaN, infinities and zeros, in the first lane, the last, or all.
    proves: special-floats
    vary:
      - {kind: *float-kinds, data: [nan, infinities, zeros]}
      - {kind: [minnumf, maxnumf], data: only-nan}
      - {kind: [minnumf, minimumf], data: nan, uniform: yes}
    let: {<<: *launch, type: f32}
  clusters:
    <<: *lanes
    doc: Clusters from one lane to the whole subgroup, side by side and interleaved.
    proves: clusters
    vary:
      - {kind: [add, maxnumf], size: {one: 1, two: 2, whole: "{{ subgroup_size }}"}}
      - {kind: [mul, minui, maxsi], size: {half: "{{ subgroup_size // 2 }}"}}
      - {size: 2, stride: {two: 2, half: "{{ subgroup_size // 2 }}"}}
      - {size: 2, uniform: yes}
  partial:
    <<: *lanes
    doc: The block ends inside a subgroup, or a branch leaves out every third lane.
    proves: active-lanes
    vary:
      - {threads: {one: 1, ragged: "{{ subgroup_size + 3 }}"}, kind: [add, minsi], uniform: all}
      - {threads: {ragged: "{{ subgroup_size + 3 }}"}, kind: [mul, maxnumf]}
      - {idle: 3, kind: [add, mul, minui, maxnumf]}
      - {idle: 3, size: 4}
  vectors:
    <<: *lanes
    doc: Each element of a vector is reduced on its own.
    vary: {kind: add}
    let: {<<: *launch, grid: [1, 1, 1], rows: "memref<2x{{ threads }}xi32>"}
    form: |
      %thread = gpu.thread_id x
      {% for k in range(2) %}
      %c{{ k }} = arith.constant {{ k }} : index
      %in{{ k }} = memref.load %values[%c{{ k }}, %thread] : {{ rows }}
      {% endfor %}
      %value = vector.from_elements %in0, %in1 : vector<2xi32>
      %result = gpu.subgroup_reduce {{ kind }} %value : (vector<2xi32>) -> vector<2xi32>
      {% for k in range(2) %}
      %out{{ k }} = vector.extract %result[{{ k }}] : i32 from vector<2xi32>
      memref.store %out{{ k }}, %results[%c{{ k }}, %thread] : {{ rows }}
      {% endfor %}
