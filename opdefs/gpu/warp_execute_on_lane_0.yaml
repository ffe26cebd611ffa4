format: 1
name: gpu.warp_execute_on_lane_0
kind: op
group: Subgroup and workgroup collectives
since: 20
summary: Runs a region on one lane, on vectors that are spread over the whole subgroup.
description: |
  Only the lane whose `laneid` is 0 runs the region. Inside it a vector is whole. Outside, each of the
  `warp_size` lanes holds an equal slice.

  Each of `args` is gathered from all lanes into the region's matching argument, and each yielded vector is dealt
  out to give a result. Lane `k` holds the `k`th run of consecutive elements: of a `vector<64xf32>` on 32 lanes, it
  has elements `2k` and `2k + 1`. Where the inner and the outer type are the same, nothing is cut, and every lane
  gets the whole value. The region may also use values from outside, and sees lane 0's copy of them.

  It is a stage in a compiler, and no conversion lowers it. Wrap vector code in it, and let distribution patterns
  move the ops out one by one, as each is rewritten to work on slices.
syntax: |
  [%results =] gpu.warp_execute_on_lane_0(%laneid)[WARP_SIZE] [args(%slice, ... : TYPE, ...)] [-> (TYPE, ...)] {
  [^bb0(%whole: TYPE, ...):]
    [gpu.yield %whole, ... : TYPE, ...]
  }
see: [gpu.yield, gpu.lane_id]

operands:
  laneid: {is: Index, type: index, doc: "This lane's number, from 0 to `warp_size - 1`."}
  args:
    is: AnyType
    count: variadic
    value: "{{ names }}"
    type: "{{ taken }}"
    doc: This lane's slices of the region's arguments.
results:
  results: {is: AnyType, count: variadic, type: "{{ given }}", doc: This lane's slices of the yielded values.}
attributes:
  warp_size: {is: I64Attr, value: "{{ lanes }} : i64", doc: The number of lanes over which vectors are spread.}
regions:
  warpRegion: {is: OneBlockRegion, value: "{{ entry }}\n{{ ending or 'gpu.yield' }}", doc: What lane 0 runs.}
traits: [RegionBranchOpInterface, SingleBlockImplicitTerminator, RecursiveMemoryEffects]

context: kernel
routes: []
form: |
  {{ "%%results:%d =" % given | length if given | length > 1 else "%results =" if given }} gpu.warp_execute_on_lane_0(%laneid)[{{ lanes }}] {{ names | between("args(", " : " ~ taken | join(", ") ~ ")") }} {{ given | between("-> (", ")") }} {
  {{ entry }}
  {{ ending }}
  }
values: {made0: "{{ yielded[0] }}", made1: "{{ yielded[1] }}"}
# Each pair is a whole type and the type of a slice.
parameters:
  inputs:
    one: [["vector<128xi32>", "vector<4xi32>"]]
    none: []
    several: &several [["vector<32x8xf16>", "vector<1x8xf16>"], [index, index]]
  outputs:
    one: [["vector<64xf32>", "vector<2xf32>"]]
    none: []
    several: *several
let:
  lanes: 32
  wholes: "{{ inputs | map('first') | list }}"
  taken: "{{ inputs | map('last') | list }}"
  yielded: "{{ outputs | map('first') | list }}"
  given: "{{ outputs | map('last') | list }}"
  names: "{{ ['%slice0', '%slice1'][:inputs | length] }}"
  entry: "{% for type in wholes %}{{ '^bb0(' if loop.first }}%whole{{ loop.index0 }}: {{ type }}{{ '):' if loop.last else ', ' }}{% endfor %}"
  ending: "{{ ['%made0', '%made1'][:outputs | length] | between('gpu.yield ', ' : ' ~ yielded | join(', ')) }}"

examples:
  shapes:
    doc: Lanes may be spread over several dimensions, and a value of the same type is not cut at all.
    vary:
      - outputs:
          grid: [["vector<8x16xf32>", "vector<2x2xf32>"]]
          uncut: [["vector<3xf32>", "vector<3xf32>"]]
          memref: [["memref<?xf32>", "memref<?xf32>"]]
      - {lanes: [1, 64], inputs: none, outputs: none}

rules:
  argument-for-each:
    text: The region has one argument for each of `args`.
    error: expected same number op arguments and block arguments
    rejects: {wholes: {fewer: [], more: ["vector<128xi32>", "vector<128xi32>"]}}
  yield-for-each:
    text: The region yields one value for each result.
    error: expected same number of yield operands and return values
    rejects: {ending: {implicit: "", more: "gpu.yield %made0, %made0 : vector<64xf32>, vector<64xf32>"}}
  only-vectors-are-cut:
    text: If the inner and the outer type differ, both are vectors.
    error: expected vector type for distributed operands
    rejects:
      - inputs: &scalars {scalars: [[i32, i64]], element: [["vector<32xf32>", f32]]}
      - outputs: *scalars
  same-rank-and-element:
    text: A slice has the rank and the element type of the whole.
    error: expected distributed vectors to have same rank and element type
    rejects:
      - inputs: &unlike
          rank: [["vector<32x4xf32>", "vector<4xf32>"]]
          element: [["vector<32xf32>", "vector<1xi32>"]]
      - outputs: *unlike
  even-slices:
    text: Each dimension of the whole is a multiple of the slice's.
    error: to be a multipler of the distributed vector dimension
    rejects:
      - inputs: &uneven
          remainder: [["vector<65xf32>", "vector<2xf32>"]]
          reversed: [["vector<1xf32>", "vector<32xf32>"]]
          second: [["vector<32x3xf32>", "vector<1x2xf32>"]]
      - outputs: *uneven
  slice-for-each-lane:
    text: The whole has exactly `warp_size` slices.
    error: incompatible distribution dimensions from
    rejects:
      - inputs: &miscounted
          fewer: [["vector<31xf32>", "vector<1xf32>"]]
          more: [["vector<33xf32>", "vector<1xf32>"]]
          each-dimension: [["vector<32x32xf32>", "vector<1x1xf32>"]]
      - outputs: *miscounted
      - lanes: [0, -32, 64]
  ends-in-yield:
    text: The region is one block, which ends in `gpu.yield`. The custom form adds one that is missing.
    error: gpu.yield
    edits:
      no-terminator:
        generic: true
        replace: "gpu.yield %made0 : vector<64xf32>"
        with: "%seven = arith.constant 7 : i32"
      other-terminator: {replace: "gpu.yield %made0 : vector<64xf32>", with: gpu.terminator}
      empty-block:
        generic: true
        replace: "gpu.yield %made0 : vector<64xf32>"
        with: ""
        error: expects a non-empty block
      two-blocks:
        replace: "gpu.yield %made0"
        with: "cf.br ^next ^next: gpu.yield %made0"
        error: "expects region #0 to have 0 or 1 blocks"
  complete:
    text: The lane and the size are written, and each of `args` has a type.
    error: expected
    edits:
      no-lane: {replace: "_0(%laneid)", with: "_0()", error: expected SSA operand}
      no-size: {replace: "[32]", with: "", error: "expected '['"}
      no-type: {replace: "%slice0 : vector<4xi32>", with: "%slice0", error: "expected ':'"}
      spare-type:
        replace: "%slice0 : vector<4xi32>"
        with: "%slice0 : vector<4xi32>, f32"
        error: number of operands and types do not match
  gathers-and-deals:
    text: The region runs once, on the lanes' slices in order, and each lane receives its slice of what is yielded.
  lane-ids:
    text: All `warp_size` lanes must execute the op, each with its own `laneid` in `[0, warp_size)`.
    undefined: true

lowering:
  effects:
    doc: The op has the effects of its region, so it goes if nothing reads it and the region writes nothing.
    passes: canonicalize
    vary: {region: {pure: "", stores: "memref.store %laneid, %out[] : memref<index>"}}
    let: {inputs: [], outputs: [], ending: "{{ region }}"}
    values: {out: memref<index>}
    keep: ""
    expect: |
      {{ "not" if not region }} gpu.warp_execute_on_lane_0(%laneid)[32]
      {{ region }}
  devices:
    routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
    let: {inputs: [], outputs: [], ending: "memref.store %word, %out[] : memref<i32>"}
    values: {word: i32, out: memref<i32>}
    keep: ""

execution:
  running-sum:
    doc: Lane 0 gathers a value from each lane, takes their running sum, deals it out, and counts its own runs.
    proves: gathers-and-deals
    needs: subgroup
    context: launched-kernel
    let:
      row: "memref<{{ subgroup_size }}xi32>"
      whole: "vector<{{ subgroup_size }}xi32>"
    buffers:
      values: {type: "{{ row }}", fill: random}
      results: {type: "{{ row }}"}
      runs: {type: memref<1xi32>, fill: 0}
    form: |
      %lane = gpu.thread_id x
      %value = memref.load %values[%lane] : {{ row }}
      %slice = vector.broadcast %value : i32 to vector<1xi32>
      %dealt = gpu.warp_execute_on_lane_0(%lane)[{{ subgroup_size }}] args(%slice : vector<1xi32>) -> (vector<1xi32>) {
      ^bb0(%whole: {{ whole }}):
        %first = arith.constant 0 : index
        %one = arith.constant 1 : i32
        %before = memref.atomic_rmw addi %one, %runs[%first] : (i32, memref<1xi32>) -> i32
        %start = arith.constant dense<0> : vector<i32>
        %sums, %total = vector.scan <add>, %whole, %start {inclusive = true, reduction_dim = 0 : i64} : {{ whole }}, vector<i32>
        gpu.yield %sums : {{ whole }}
      }
      %result = vector.extract %dealt[0] : i32 from vector<1xi32>
      memref.store %result, %results[%lane] : {{ row }}
    reference: lanes.running_sum_on_lane_0
