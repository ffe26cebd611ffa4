format: 1
name: gpu.loop_dim_map
kind: attribute
group: Mapping loops
summary: Says which hardware id runs one dimension of an `scf.parallel`.
description: |
  An `scf.parallel` carries a list of these under the name `mapping`, one for each dimension.
  `gpu-map-parallel-loops` writes the list, and `convert-parallel-loops-to-gpu` obeys it. Write it by hand to choose
  the dimensions yourself.

  For a loop of `n` iterations, the launch has `bound(n)` units along the processor, and the unit with a given `id`
  takes `map(lower + id * step)` as its induction variable. Both maps are usually the identity. Nothing checks that
  other maps still visit each iteration once.
syntax: "#gpu.loop_dim_map<processor = PROCESSOR, map = (d0) -> (EXPR), bound = (d0) -> (EXPR)>"
assembly_format: "`<` struct(params) `>`"
see: [gpu-map-parallel-loops, convert-parallel-loops-to-gpu]

options:
  processor: {type: Processor, doc: The id that takes the place of the loop.}
  map: {type: AffineMap, doc: Turns the unit's own iteration into the induction variable.}
  bound: {type: AffineMap, doc: Turns the number of iterations into the number of units.}
enums:
  Processor:
    block_x: One block along x for each iteration.
    block_y: One block along y for each iteration.
    block_z: One block along z for each iteration.
    thread_x: One thread along x for each iteration.
    thread_y: One thread along y for each iteration.
    thread_z: One thread along z for each iteration.
    sequential: The dimension stays a loop, which each thread runs. Both maps are ignored.

context: attribute
form: "#gpu.loop_dim_map<processor = {{ processor }}, map = {{ map }}, bound = {{ bound }}>"
parameters:
  processor: Processor
  map: {identity: (d0) -> (d0), doubled: (d0) -> (d0 * 2)}
  bound: {identity: (d0) -> (d0), halved: (d0) -> (d0 ceildiv 2), constant: (d0) -> (32)}

examples:
  any-order:
    doc: The fields may come in any order, and print in one.
    form: "#gpu.loop_dim_map<bound = (d0) -> (d0 + 1), processor = thread_z, map = (d0) -> (d0)>"
    prints: "#gpu.loop_dim_map<processor = thread_z, map = (d0) -> (d0), bound = (d0) -> (d0 + 1)>"

rules:
  known-processor:
    text: The processor is one of the enum's cases.
    error: expected ...Processor to be one of
    rejects: {processor: warp_x}
  three-fields:
    text: Each of the three fields is given once.
    error: duplicate or unknown struct parameter name
    edits:
      repeated: {replace: bound =, with: map =}
      unknown: {replace: bound =, with: limit =}
      missing: {replace: ", bound = (d0) -> (d0)", with: "", error: "expected ','"}
  affine-maps:
    text: "`map` and `bound` are affine maps."
    error: failed to parse ParallelLoopDimMappingAttr parameter
    rejects: [{map: 4}, {bound: 4}]
