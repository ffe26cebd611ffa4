format: 1
name: gpu.all_reduce
extends: reduction
summary: Combines the values of all threads in a workgroup, and gives each thread the result.
description: |
  Each thread offers `value`, and each receives the reduction over its workgroup. Two values are combined by a
  built-in kind, or else by the region. Integers are exact. The order and the grouping are unspecified, so sums
  and products of floats may differ by rounding from one target to another.

  NVVM and ROCDL have no such instruction. There a `uniform` op is expanded: shuffles reduce each 32 threads, the
  partial results meet in 32 elements of workgroup memory, and two barriers order the steps.

  Use it for a sum or a maximum that the whole block needs, such as the denominator of a softmax.
syntax: |
  %result = gpu.all_reduce KIND %value [uniform] {} : (TYPE) -> TYPE
  %result = gpu.all_reduce %value [uniform] {
  ^bb0(%left: TYPE, %right: TYPE):
    gpu.yield %combined : TYPE
  } : (TYPE) -> TYPE
assembly_format: >-
  custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)
see: [gpu.all_reduce_op, gpu.subgroup_reduce, gpu.yield, gpu.barrier]
changes:
  21: On NVVM, `minnumf` and `maxnumf` call libdevice in place of an LLVM intrinsic.

operands:
  value: {is: AnyIntegerOrFloat, type: "{{ type }}", doc: What this thread offers.}
results:
  result: {is: AnyIntegerOrFloat, type: "{{ type }}", doc: The reduction over the workgroup.}
attributes:
  op:
    is: GPU_AllReduceOperationAttr
    optional: true
    value: "{{ keyword | between('#gpu<all_reduce_op ', '>') }}"
    doc: How two values are combined, where the region is empty.
  uniform:
    is: UnitAttr
    optional: true
    value: "{{ 'unit' if uniform }}"
    doc: A promise that all threads of the workgroup execute the op together, or none does.
regions:
  body: {is: AnyRegion, value: "{{ region }}", doc: "Combines its two arguments, where there is no kind."}
traits: [IsolatedFromAbove]

form: &op |
  %result = gpu.all_reduce {{ keyword }} %value {{ uniform }} {
  {{ region }}
  } : ({{ type }}) -> {{ type }}
parameters:
  kind: AllReduceOperation
  type: {natural: "{{ natural_type }}", i8: i8, i64: i64, f16: f16, bf16: bf16, f64: f64, f32: f32}
  uniform: {yes: uniform, no: ""}
  region: {none: "", one-block: "{{ one_block }}"}
let:
  keyword: "{{ kind if not region }}"
  one_block: |
    ^bb0(%left: {{ type }}, %right: {{ type }}):
      %sum = arith.add{{ type[0] }} %left, %right : {{ type }}
      %product = arith.mul{{ type[0] }} %left, %right : {{ type }}
      %combined = arith.add{{ type[0] }} %sum, %product : {{ type }}
      gpu.yield %combined : {{ type }}
  branches: |
    ^bb0(%left: i32, %right: i32):
      %key = arith.constant 1431655765 : i32
      %left_key = arith.xori %left, %key : i32
      %right_key = arith.xori %right, %key : i32
      %greater = arith.cmpi sgt, %left_key, %right_key : i32
      cf.cond_br %greater, ^bb1, ^bb2
    ^bb1:
      gpu.yield %left : i32
    ^bb2:
      gpu.yield %right : i32

examples:
  bits:
    doc: On `i1`, it is a vote.
    vary: {kind: or, type: i1}
  branches:
    doc: The region may have several blocks, and more than one of them may yield.
    let: {region: "{{ branches }}"}
    prints: |
      cf.cond_br %greater, ^bb1, ^bb2
      gpu.yield %left : i32
      gpu.yield %right : i32
    generic: |
      "gpu.all_reduce"(%value) <{uniform}> ({
      ^bb0(%left: i32, %right: i32):
      "gpu.yield"(%left)
      "gpu.yield"(%right)

rules:
  kind-or-region:
    text: The op has a kind or a region, and not both.
    error: expected either an op attribute or a non-empty body
    rejects: [{keyword: ""}, {region: one-block, keyword: add}]
  two-arguments:
    text: The region takes two arguments.
    error: expected two region arguments
    let: &plain
      region: "^bb0(%left: i32, %right: i32): gpu.yield %left : i32"
    edits:
      one: {replace: ", %right: i32", with: ""}
      three: {replace: "%right: i32", with: "%right: i32, %third: i32"}
      none: {replace: "(%left: i32, %right: i32):", with: ": %left = arith.constant 0 : i32"}
  argument-types:
    text: Both arguments have the type of the value.
    error: incorrect region argument type
    let: *plain
    edits:
      left: {replace: "%left: i32, %right: i32", with: "%right: i64, %left: i32"}
      right: {replace: "%right: i32", with: "%right: f32"}
  yields:
    text: Some block of the region ends in `gpu.yield`, and every block has a terminator.
    error: expected gpu.yield op in region
    let: *plain
    edits:
      endless: {replace: "gpu.yield %left : i32", with: "cf.br ^again ^again: cf.br ^again"}
      empty-block: {replace: "gpu.yield %left : i32", with: "", error: "empty block: expect at least a terminator"}
      no-terminator:
        replace: "gpu.yield %left : i32"
        with: "%sum = arith.addi %left, %right : i32"
        error: block with no terminator
  yields-one:
    text: Each `gpu.yield` gives one value.
    error: expected one gpu.yield operand
    let: {region: "{{ branches }}"}
    edits:
      none: {replace: "gpu.yield %right : i32", with: gpu.yield}
      two: {replace: "gpu.yield %left : i32", with: "gpu.yield %left, %right : i32, i32"}
  yield-type:
    text: What is yielded has the type of the value.
    error: incorrect gpu.yield type
    let: {region: "{{ branches }}"}
    edits:
      first-block: {replace: "gpu.yield %left : i32", with: "gpu.yield %greater : i1"}
      last-block: {replace: "gpu.yield %right : i32", with: "gpu.yield %greater : i1"}
  isolated:
    text: The region uses no value from outside.
    error: using value defined outside the region
    let: *plain
    edits:
      operand: {replace: gpu.yield %left, with: gpu.yield %value}
  braces:
    text: The braces are written even where the region is empty.
    error: expected '{' to begin a region
    edits:
      missing: {replace: "{\n    } : (", with: ": ("}
  whole-workgroup:
    text: Every thread of the workgroup contributes once, whatever the block's shape, and all get the same result.
  by-region:
    text: A region stands in for the kind.
  associative:
    text: The region must be associative and commutative, or the result depends on an unspecified order.
    undefined: true
  uniform-promise:
    text: With `uniform`, either every thread of the workgroup executes the op, together, or none does.
    undefined: true

lowering:
  combines:
    doc: Each step of the expansion combines a thread's value with a shuffled one.
    routes: [nvvm, rocdl]
    vary: [{kind: all}, {kind: [add, mul], type: f32}]
    let:
      calls:
        minui: intr.umin
        minsi: intr.smin
        maxui: intr.umax
        maxsi: intr.smax
        minnumf: "{{ 'call @__nv_fminf' if route == 'nvvm' and release >= 21 else 'intr.minnum' }}"
        maxnumf: "{{ 'call @__nv_fmaxf' if route == 'nvvm' and release >= 21 else 'intr.maxnum' }}"
        minimumf: intr.minimum
        maximumf: intr.maximum
      combine: "llvm.{{ calls[kind] ~ '(' if kind in calls else ('f' if floating else '') ~ kind ~ ' ' }}"
    expect: |
      {% for stage in range(2) %}
      {% for step in range(10) %}
      {{ "nvvm.shfl.sync bfly" if route == "nvvm" else "rocdl.ds_bpermute" }}
      {{ combine }}{{ "%value" if stage == 0 and step % 5 == 0 else "%_" }}, %_
      {% endfor %}
      llvm.store %_, %_ : {{ type }}, !llvm.ptr<3>
      {{ "nvvm.barrier0" if route == "nvvm" else "rocdl.barrier" }}
      {% endfor %}
      %result = llvm.load %_ : !llvm.ptr<3> -> {{ type }}
      llvm.store %result
  expansion:
    doc: >-
      Threads are numbered x first. Each 32 of them reduce in five steps, and their first stores the result. After
      a barrier the first subgroup reduces those, and after another every thread loads the total.
    routes: [nvvm, rocdl]
    vary: {type: [natural, f32]}
    let:
      add: "llvm.{{ 'f' if floating }}add"
      barrier: "{{ 'nvvm.barrier0' if route == 'nvvm' else 'rocdl.barrier' }}"
      reads:
        nvvm: {ntid: nvvm.read.ptx.sreg.ntid, tid: nvvm.read.ptx.sreg.tid}
        rocdl: {ntid: rocdl.workgroup.dim, tid: rocdl.workitem.id}
    expect:
      - "llvm.mlir.global internal @__wg_example_0() {addr_space = 3 : i32} : !llvm.array<32 x {{ type }}>"
      - |
        {% for constant in [16, 8, 4, 2, 1, 32, 0, 31] %}
        %c{{ constant }} = llvm.mlir.constant({{ constant }} : i32)
        {% endfor %}
        {% for register in ["ntid", "tid"] %}
        {% for axis in "xyz" %}
        %read = {{ reads[route][register] }}.{{ axis }}
        %wide = llvm.sext %read
        %{{ register }}_{{ axis }} = llvm.trunc %wide
        {% endfor %}
        {% endfor %}
        %rows_before = llvm.mul %tid_z, %ntid_y
        %row = llvm.add %rows_before, %tid_y
        %row_start = llvm.mul %row, %ntid_x
        %plane = llvm.mul %ntid_x, %ntid_y
        %thread = llvm.add %row_start, %tid_x
        %threads = llvm.mul %plane, %ntid_z
        %lane = llvm.and %thread, %c31
        %is_first = llvm.icmp "eq" %lane, %c0
        %start = llvm.sub %thread, %lane
        %left = llvm.sub %threads, %start
        %is_partial = llvm.icmp "slt" %left, %c32
        llvm.cond_br %is_partial
        {% for offset in [1, 2, 4, 8, 16] %}
        {% if route == "nvvm" %}
        %one = llvm.mlir.constant(1 : i32)
        %ones = llvm.mlir.constant(-1 : i32)
        %lanes = llvm.mlir.constant(32 : i32)
        %absent = llvm.sub %lanes, %left
        %mask = llvm.lshr %ones, %absent
        %last = llvm.sub %left, %one
        %pair = nvvm.shfl.sync bfly %mask, %_, %c{{ offset }}, %last {return_value_and_is_valid}
        %other = llvm.extractvalue %pair[0]
        %valid = llvm.extractvalue %pair[1]
        {% else %}
        %none = llvm.mlir.constant(0 : i32)
        %all = llvm.mlir.constant(-1 : i32)
        %low = rocdl.mbcnt.lo %all, %none ...constant_range<i32, 0,
        %own = rocdl.mbcnt.hi %all, %low ...constant_range<i32, 0, 64>
        %zero = llvm.mlir.constant(0 : i32)
        llvm.sub %zero, %left
        %source = llvm.xor %own, %c{{ offset }}
        %valid = llvm.icmp "slt" %source
        %chosen = llvm.select %valid, %source, %own
        %two = llvm.mlir.constant(2 : i32)
        %address = llvm.shl %chosen, %two
        %other = rocdl.ds_bpermute %address
        {{ "%other = llvm.bitcast" if floating }}
        {% endif %}
        llvm.cond_br %valid
        {{ add }} %_, %other
        {% endfor %}
        {% for offset in [1, 2, 4, 8, 16] %}
        {% set own = "%value" if loop.first else "%sum" ~ offset // 2 %}
        {% if route == "nvvm" %}
        %other = nvvm.shfl.sync bfly %_, {{ own }}, %c{{ offset }}, %_ : {{ type }}
        {% else %}
        llvm.xor %_, %c{{ offset }}
        %other = rocdl.ds_bpermute
        {{ "%other = llvm.bitcast" if floating }}
        {% endif %}
        %sum{{ offset }} = {{ add }} {{ own }}, %other
        {% endfor %}
        llvm.cond_br %is_first
        llvm.sdiv %thread, %c32
        llvm.store ... !llvm.ptr<3>
        {{ barrier }}
        %rounded = llvm.add %threads, %c31
        %subgroups = llvm.sdiv %rounded, %c32
        %reads = llvm.icmp "slt" %thread, %subgroups
        llvm.cond_br %reads
        llvm.load ... !llvm.ptr<3>
        llvm.store ... !llvm.ptr<3>
        {{ barrier }}
        %result = llvm.load ... !llvm.ptr<3>
        llvm.store %result
  partial-results:
    doc: Each subgroup's slot is one element wide, and a 64-bit value is shuffled as two halves.
    routes: [nvvm, rocdl]
    where: route == "rocdl" or type not in ["i8", "f16"]
    vary: {type: [natural, i8, i64, f16, f32, f64]}
    expect: |
      {% if type == "i64" %}
      %half = llvm.mlir.constant(32 : i64)
      {% for own in ["%value", "%_", "%_"] %}
      llvm.lshr {{ own }}, %half : i64
      %bottom = llvm.zext %_ : i32 to i64
      %wide = llvm.zext %_ : i32 to i64
      %top = llvm.shl %wide, %half
      llvm.or %top, %bottom
      {% endfor %}
      {% endif %}
      llvm.sdiv
      %slot = llvm.getelementptr ... -> !llvm.ptr<3>, {{ type }}$
      llvm.store %_, %slot
  region:
    doc: The region is copied into each step, with its yields turned into branches.
    routes: [nvvm, rocdl]
    vary: {region: one-block}
    gone: [gpu.all_reduce, gpu.yield]
    expect: |
      {{ "nvvm.shfl.sync bfly" if route == "nvvm" else "rocdl.ds_bpermute" }}
      %sum = llvm.add %left, %right
      %product = llvm.mul %left, %right
      %combined = llvm.add %sum, %product
      llvm.br ^..(%combined : i32)
  in-loop:
    doc: The expansion must also work inside an op whose region is a single block.
    passes: gpu.module(convert-gpu-to-{{ target }})
    vary: {target: [nvvm, rocdl]}
    before: "scf.for %step = %from to %to step %by : i32 {"
    keep: "memref.store %result, %out[] : memref<i32>"
    after: "}"
    values: {from: i32, to: i32, by: i32, out: memref<i32>}
    gone: gpu.all_reduce
  spirv:
    doc: A uniform reduction is one instruction of the `Groups` capability, which only kernels have.
    routes: opencl
    vary:
      - kind: [add, minui, minsi, minnumf, minimumf, maxui, maxsi, maxnumf, maximumf]
      - type: f32
    expect: |
      %result = spirv.Group{{ instruction }} <Workgroup> <Reduce> %value : {{ type }}
      {{ stored }}

execution:
  integers: &threads
    doc: Each kind, in blocks that end inside their third subgroup, on random values and on extremes.
    proves: [integers-exact, whole-workgroup]
    vary:
      - kind: [add, mul, minui, minsi, maxui, maxsi, and, or, xor]
      - {kind: [add, minsi], type: [i8, i64]}
      - uniform: no
    needs: subgroup
    context: launched-kernel
    let: &launch
      op: *op
      data: ordinary
      blocks: 8
      grid: ["{{ blocks }}", 1, 1]
      block: ["{{ 2 * subgroup_size + 3 }}", 1, 1]
      span: "{{ block[0] * block[1] * block[2] }}"
      rows: "memref<{{ blocks }}x{{ span }}x{{ type }}>"
    buffers:
      values: {type: "{{ rows }}", fill: reduction_inputs.rows}
      results: {type: "{{ rows }}"}
    form: |
      %block = gpu.block_id x
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %z = gpu.thread_id z
      %width = arith.constant {{ block[0] }} : index
      %height = arith.constant {{ block[1] }} : index
      %rows_before = arith.muli %z, %height : index
      %row = arith.addi %rows_before, %y : index
      %row_start = arith.muli %row, %width : index
      %thread = arith.addi %row_start, %x : index
      %value = memref.load %values[%block, %thread] : {{ rows }}
      {{ op }}
      memref.store %result, %results[%block, %thread] : {{ rows }}
    reference: reductions.workgroup
  floats:
    <<: *threads
    doc: Each kind, on finite values.
    proves: any-order
    vary:
      - {kind: &float-kinds [add, mul, minnumf, maxnumf, minimumf, maximumf], type: f32}
      - {kind: add, type: [f16, f64]}
  special:
    <<: *threads
    doc: NaN, infinities and zeros, in the first thread, the last, or all.
    proves: special-floats
    vary:
      - {kind: *float-kinds, data: [nan, infinities, zeros]}
      - {kind: [minnumf, maxnumf], data: only-nan}
    let: {<<: *launch, type: f32}
  shapes:
    <<: *threads
    doc: Blocks around the size of a subgroup, of three dimensions, and as large as can be.
    vary:
      block:
        one: [1, 1, 1]
        short: ["{{ subgroup_size - 1 }}", 1, 1]
        subgroup: ["{{ subgroup_size }}", 1, 1]
        long: ["{{ subgroup_size + 1 }}", 1, 1]
        four-subgroups: ["{{ subgroup_size }}", 4, 1]
        box: [5, 3, 7]
        largest: [1024, 1, 1]
    let: {<<: *launch, blocks: 2}
  region:
    <<: *threads
    doc: Regions that compute `a + b + a * b`, and that branch to pick the larger under a key.
    proves: by-region
    covers: gpu.yield
    vary: {region: {one-block: "{{ one_block }}", branches: "{{ branches }}"}}
    let: {<<: *launch, blocks: 2, fold: "{{ label.region }}"}
    buffers:
      values: {type: "{{ rows }}", fill: reduction_inputs.even}
      results: {type: "{{ rows }}"}
    reference: reductions.workgroup_region
  chained:
    <<: *threads
    doc: A second reduction depends on the first.
    vary: {kind: add}
    let:
      <<: *launch
      op: |
        %least = gpu.all_reduce minsi %value uniform {} : (i32) -> i32
        %distance = arith.subi %value, %least : i32
        %result = gpu.all_reduce add %distance uniform {} : (i32) -> i32
    reference: reductions.deviation
  repeated:
    <<: *threads
    doc: A loop reduces again and again, and adds each total to the thread's own value.
    vary: {kind: maxsi}
    let:
      <<: *launch
      rounds: 4
      op: |
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %rounds = arith.constant {{ rounds }} : i32
        %result = scf.for %round = %zero to %rounds step %one iter_args(%held = %value) -> i32 : i32 {
          %total = gpu.all_reduce maxsi %held uniform {} : (i32) -> i32
          %next = arith.addi %held, %total : i32
          scf.yield %next : i32
        }
    reference: reductions.repeated
