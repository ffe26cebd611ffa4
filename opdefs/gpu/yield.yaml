format: 1
name: gpu.yield
kind: op
group: Subgroup and workgroup collectives
summary: Ends a block, and hands values to the op that owns the region.
description: |
  In `gpu.all_reduce` it gives the combination of the region's two arguments. In `gpu.warp_execute_on_lane_0` it
  gives the values that become the op's results, and may be left out where there are none. The owner checks the
  number and the types of the values.

  A function ends in `gpu.return`, and the body of a launch in `gpu.terminator`.
syntax: "gpu.yield [%value, ... : TYPE, ...]"
assembly_format: "attr-dict ($values^ `:` type($values))?"
see: [gpu.all_reduce, gpu.warp_execute_on_lane_0]
changes:
  20: It also ends the region of `gpu.warp_execute_on_lane_0`, in which the cases write it.

operands:
  values:
    is: AnyType
    count: variadic
    value: "{{ names }}"
    type: "{{ types }}"
    doc: What the owner receives.
traits: [Pure, ReturnLike, Terminator]

context: host
routes: []
before: |
  {{ "%%results:%d =" % types | length if types }} gpu.warp_execute_on_lane_0(%lane)[32] {{ types | between("-> (", ")") }} {
form: "gpu.yield {{ names }} {{ types | between(': ') }}"
after: "}"
values: {lane: index}
parameters:
  types: {one: [f32], several: [index, "vector<4xi8>", "memref<?xf32>"]}
where: release >= 20 or route
let:
  names: "{{ ['%first', '%second', '%third'][:types | length] }}"

examples:
  nothing:
    doc: Where it gives nothing, `gpu.warp_execute_on_lane_0` does not print it.
    vary: {types: {none: []}}
    prints: |
      gpu.warp_execute_on_lane_0(%lane)[32] {
      not gpu.yield
      }

rules:
  last:
    text: It is the last op of its block.
    error: must be the last operation in the parent block
    edits:
      twice: {replace: "gpu.yield %first : f32", with: "gpu.yield %first : f32\ngpu.yield %first : f32"}
  type-for-each:
    text: Each value has a type.
    error: number of operands and types do not match
    edits:
      too-few: {given: {types: several}, replace: "%third : index, ", with: "%third : "}
      too-many: {replace: "%first : f32", with: "%first : f32, f32"}
      no-types: {replace: "%first : f32", with: "%first", error: "expected ':'"}

lowering:
  in-reduction:
    doc: In the expansion of a reduction, it becomes a branch that carries the value.
    routes: [nvvm, rocdl]
    context: kernel
    before: |
      %result = gpu.all_reduce %value uniform {
      ^bb0(%left: f32, %right: f32):
      %first = arith.mulf %left, %right : f32
    after: "} : (f32) -> f32"
    values: {value: f32}
    expect: |
      %first = llvm.fmul
      llvm.br ^..(%first : f32)
