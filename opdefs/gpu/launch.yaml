format: 1
name: gpu.launch
kind: op
group: Kernels and launches
extends: [launch-operands, attributions]
summary: Runs its region on the device, once for each thread of a grid.
description: |
  The grid is a box of blocks, and each block is a box of threads. Give 1 for a dimension that is not needed.
  With `clusters`, neighbouring blocks form clusters of the given size; the grid is still counted in blocks.
  Threads run in no set order.

  The region may use any value from around it. Its arguments are, in order: the block's id, the thread's id, the
  grid's size and the block's size, each along x, y and z; with `clusters`, the cluster's id and size; then the
  workgroup and private attributions, which are as in `gpu.func`.

  Use it while host and device code are still optimized together. No target runs it directly:
  `gpu-kernel-outlining` makes it a `gpu.func` and a `gpu.launch_func`.

  Ids, sizes and captured values are exact. The element-wise cases use single float additions and
  multiplications, and compare them exactly.
syntax: |
  [%token =] gpu.launch [async] [[%dependency, ...]]
      [clusters(%cx, %cy, %cz) in (%size_x = %x, %size_y = %y, %size_z = %z)]
      blocks(%bx, %by, %bz) in (...) threads(%tx, %ty, %tz) in (...)
      [dynamic_shared_memory_size %bytes] [module(@name)] [function(@name)]
      [workgroup(%buffer : MEMREF, ...)] [private(%buffer : MEMREF, ...)] { ... }
see: [gpu.launch_func, gpu.terminator, gpu.func, gpu-kernel-outlining, gpu.dynamic_shared_memory]
changes:
  21: Range analysis also bounds the ids of a launch that has dependencies.
  22: "`module` and `function`, with their own clauses, replaced the attributes `kernelModule` and `kernelFunc`."
  24: >-
    `workgroup_attributions` is a property, and a count of 0 is left out. A stream operand and `cooperative` were
    added, and are not tested.

attributes:
  module:
    is: FlatSymbolRefAttr
    optional: true
    value: "{{ module }}"
    doc: The name for the `gpu.module` that outlining makes.
  function:
    is: FlatSymbolRefAttr
    optional: true
    value: "{{ function }}"
    doc: The name for the kernel that outlining makes.
regions:
  body:
    is: AnyRegion
    doc: What each thread runs.
    value: |
      ^bb0({% for id in ids %}{{ id }}: index{{ ", " if not loop.last }}{% endfor %}{{ attributed | between(", ") }}):
        gpu.terminator
traits: [AffineScope, AutomaticAllocationScope, InferIntRangeInterface, RecursiveMemoryEffects]

form: |
  {{ head }} {{ clusters if clustered }} {{ blocks }} {{ threads }} {{ shared | between("dynamic_shared_memory_size ") }} {{ module | between("module(", ")") }} {{ function | between("function(", ")") }} {{ attributions }} {
    {{ code | indent(2) }}
    gpu.terminator
  }
generic: |
  {% if release >= 24 %}
  "gpu.launch"({{ waits + ["%gx, %gy, %gz, %sx, %sy, %sz"] + clustered + shared.split() }}) <{{ "{" }}{{ function | between("function = ", ", ") }}{{ module | between("module = ", ", ") }}operandSegmentSizes = array<...>{{ ", workgroup_attributions = %d : i64" % workgroup | length if workgroup }}}> ({$
  ^bb0({{ ids | join(": index, ") }}: index{{ attributed | between(", ") }}):$
  {% endif %}
parameters:
  module: {none: "", named: "@device"}
  function: {none: "", named: "@work"}
where: release >= 22 or not (module or function)
let:
  clusters: clusters(%cx, %cy, %cz) in (%cluster_x = %kx, %cluster_y = %ky, %cluster_z = %kz)
  blocks: blocks(%bx, %by, %bz) in (%grid_x = %gx, %grid_y = %gy, %grid_z = %gz)
  threads: threads(%tx, %ty, %tz) in (%block_x = %sx, %block_y = %sy, %block_z = %sz)
  ids: >-
    {{ ("%bx %by %bz %tx %ty %tz %grid_x %grid_y %grid_z %block_x %block_y %block_z"
    ~ (" %cx %cy %cz %cluster_x %cluster_y %cluster_z" if clustered else "")).split() }}
  code: ""
  use: "gpu.printf \"\", {{ ids }} : {{ ['index'] * ids | length }}"

examples:
  argument-order:
    doc: The names in the custom form stand for the region's arguments in the stated order.
    vary: {clustered: all}
    let: {code: "{{ use }}"}
    generic: |
      ^bb0({{ ids | join(": index, ") }}: index):
      "gpu.printf"({{ ids }})
  other-attributes:
    doc: Other attributes follow the region.
    after: "{note}"
    prints: |
      gpu.terminator
      } {note}
    generic: "}) {note{{ ', workgroup_attributions = 0 : i64' if release < 24 }}}"

rules:
  named-token:
    edits:
      unmarked: {error: gpu.launch}
  three-of-each:
    text: Each list in the custom form has three entries.
    error: "'gpu.launch'"
    edits:
      one-block-id: {replace: "(%bx, %by, %bz)", with: "(%bx)"}
      two-thread-ids: {replace: "(%tx, %ty, %tz)", with: "(%tx, %ty)"}
      no-cluster-ids: {given: {clustered: yes}, replace: "(%cx, %cy, %cz)", with: "()"}
      four-block-ids: {replace: "(%bx, %by, %bz)", with: "(%bx, %by, %bz, %bw)"}
      two-sizes: {replace: ", %grid_z = %gz", with: "", error: "expected ','"}
      four-sizes: {replace: "%block_z = %sz", with: "%block_z = %sz, %block_w = %sz", error: "expected ')'"}
  blocks-and-threads:
    text: The custom form has `blocks` and then `threads`.
    error: expected '{{ missing }}'
    rejects: [{missing: blocks, blocks: {none: ""}}, {missing: threads, threads: {none: ""}}]
  whole-cluster:
    text: A cluster has a size in all three dimensions, or in none.
    error: cluster size must be all present
    rejects:
      - clustered: {x: ["%kx"], xy: ["%kx", "%ky"]}
    form: |
      "gpu.launch"(%gx, %gy, %gz, %sx, %sy, %sz{{ clustered | between(", ") }}) <{operandSegmentSizes = array<i32: 0, {{ [1] * (6 + clustered | length) + [0] * (4 - clustered | length) }}>}> ({
      ^bb0({{ ids | join(": index, ") }}: index):
        gpu.terminator
      }) : ({{ ["index"] * (6 + clustered | length) }}) -> ()
  region-arguments:
    text: The region has 12 arguments of type `index`, or 18 with `clusters`, and then the attributions.
    error: unexpected number of region arguments
    edits:
      eleven: {generic: true, replace: ", %block_z: index", with: ""}
      no-attribution: {generic: true, replace: "workgroup_attributions = 0", with: "workgroup_attributions = 1"}
      seventeen: {given: {clustered: yes}, generic: true, replace: ", %cluster_z: index", with: ""}
      thirteen: {generic: true, replace: "%block_z: index", with: "%block_z: index, %more: index", error: expected memref type in attribution}
      not-index: {generic: true, replace: "%tx: index", with: "%tx: f32", error: "'gpu.launch'"}
      negative-count: {generic: true, replace: "workgroup_attributions = 0", with: "workgroup_attributions = -1", error: "'gpu.launch' op"}
  has-body:
    text: The region has a block.
    error: "'gpu.launch'"
    edits:
      empty-region:
        generic: true
        replace: "^bb0({{ ids | join(': index, ') }}: index):\n      gpu.terminator"
        with: ""
  exits:
    text: Each block ends in `gpu.terminator`, or branches to another block.
    error: expected 'gpu.terminator' or a terminator with successors
    edits:
      other-terminator: {replace: gpu.terminator, with: llvm.unreachable}
      later-block: {replace: gpu.terminator, with: "cf.br ^next\n^next:\nllvm.unreachable"}
      empty-block: {replace: gpu.terminator, with: "", error: "empty block: expect at least a terminator"}
      no-terminator: {replace: gpu.terminator, with: gpu.barrier, error: block with no terminator}
  every-thread:
    text: The region runs once for each thread of each block, and its arguments hold that thread's ids and the sizes.
  captures:
    text: A value from outside the region has the same value inside.

lowering:
  unit-sizes:
    doc: Canonicalization makes an id 0 where its size is the constant 1, and leaves the other ids.
    passes: canonicalize
    vary: {unit: [0, 1, 2, 3, 4, 5]}
    before: "%{{ ['gx', 'gy', 'gz', 'sx', 'sy', 'sz'][unit] }} = arith.constant 1 : index"
    let:
      code: 'gpu.printf "", {{ ids[:6] }} : {{ ["index"] * 6 }}'
    expect: |
      %zero = arith.constant 0 : index
      gpu.launch blocks(%bx, %by, %bz) in (...) threads(%tx, %ty, %tz)
      gpu.printf "", {{ ids[:unit] + ["%zero"] + ids[unit + 1:6] }} :
  no-effects:
    doc: A launch whose body does nothing is erased.
    passes: canonicalize
    gone: gpu.launch
  id-ranges:
    doc: Range analysis knows that an id is below its size, and knows no more than that.
    passes: int-range-optimizations
    vary: {id: [bx, by, bz, tx, ty, tz], timing: [sync, after-one]}
    where: (label.timing == "sync" or id == "tx") and (release >= 21 or not waits)
    let:
      sizes: {gx: 3, gy: 5, gz: 7, sx: 11, sy: 13, sz: 4}
      bound: "{{ sizes[id | replace('b', 'g') | replace('t', 's')] }}"
      code: |
        %bound = arith.constant {{ bound }} : index
        %last = arith.constant {{ bound - 1 }} : index
        %always = arith.cmpi ult, %{{ id }}, %bound : index
        %sometimes = arith.cmpi ult, %{{ id }}, %last : index
        gpu.printf "", %always, %sometimes : i1, i1
    before: |
      {% for value, size in sizes.items() %}
      %{{ value }} = arith.constant {{ size }} : index
      {% endfor %}
    expect: |
      %true = arith.constant true
      blocks(%bx, %by, %bz) in (...) threads(%tx, %ty, %tz)
      %sometimes = arith.cmpi ult, %{{ id }},
      gpu.printf "", %true, %sometimes

execution:
  workgroup-memory: {context: launch-body}
  private-memory: {context: launch-body}
  both-memories: {context: launch-body}
  ids-and-sizes:
    doc: Each thread writes the region's twelve arguments at its own place.
    proves: every-thread
    context: launch-body
    let:
      table: "memref<{{ (grid + block) | join('x') }}x12xi32>"
    vary:
      - {grid: {flat: [2, 3, 1]}, block: {tall: [1, 4, 5]}}
      - {grid: {deep: [1, 2, 3]}, block: {wide: [5, 4, 1]}}
    buffers: &seen
      seen: {type: "{{ table }}"}
    form: &record |
      {% for id in ids %}
      %slot{{ loop.index0 }} = arith.constant {{ loop.index0 }} : index
      {{ id }}_word = arith.index_cast {{ id }} : index to i32
      memref.store {{ id }}_word, %seen[%bx, %by, %bz, %tx, %ty, %tz, %slot{{ loop.index0 }}] : {{ table }}
      {% endfor %}
    reference: kernels.launch_arguments
  clusters:
    doc: The cluster's id and size follow the other twelve arguments.
    proves: every-thread
    vary:
      checked: [id, size]
    needs: cluster
    context: launch-body
    let:
      clustered: ["%kx", "%ky", "%kz"]
      grid: [6, 2, 8]
      block: [1, 1, 1]
      cluster: [2, 1, 4]
      table: "memref<6x2x8x1x1x1x18xi32>"
    buffers: *seen
    form: *record
    reference: kernels.launch_arguments
  element-wise:
    doc: One thread for each element, in a grid that overhangs the buffer on every side.
    proves: every-thread
    vary:
      - {rank: [1, 2, 3], type: f32, op: addf}
      - {rank: 1, type: [f16, f64], op: mulf}
      - {rank: 2, type: [i8, i64], op: subi}
      - {rank: 3, type: [i16, i32], op: muli}
    context: launch-body
    let:
      shape: "{{ [[77], [9, 13], [5, 4, 7]][rank - 1] }}"
      grid: "{{ [[3, 1, 1], [3, 2, 1], [2, 2, 3]][rank - 1] }}"
      block: "{{ [[30, 1, 1], [4, 8, 1], [3, 3, 3]][rank - 1] }}"
      axes: "{{ ['x', 'y', 'z'][:rank] }}"
      array: "memref<{{ shape | join('x') }}x{{ type }}>"
      at: "[{{ axes | map('between', '%') | list }}] : {{ array }}"
    buffers:
      left: {type: "{{ array }}", fill: special}
      right: {type: "{{ array }}", fill: random}
      results: {type: "{{ array }}"}
    form: |
      %inside0 = arith.constant true
      {% for axis in axes %}
      %base_{{ axis }} = arith.muli %b{{ axis }}, %block_{{ axis }} : index
      %{{ axis }} = arith.addi %base_{{ axis }}, %t{{ axis }} : index
      %end_{{ axis }} = arith.constant {{ shape[loop.index0] }} : index
      %fits_{{ axis }} = arith.cmpi ult, %{{ axis }}, %end_{{ axis }} : index
      %inside{{ loop.index }} = arith.andi %inside{{ loop.index0 }}, %fits_{{ axis }} : i1
      {% endfor %}
      scf.if %inside{{ rank }} {
        %a = memref.load %left{{ at }}
        %b = memref.load %right{{ at }}
        %c = arith.{{ op }} %a, %b : {{ type }}
        memref.store %c, %results{{ at }}
      }
    reference: kernels.element_wise
  captured:
    doc: The region uses a value that the host loads.
    proves: captures
    vary: {type: [i8, i32, i64, f16, f32, f64]}
    needs: host
    context: launch-body
    let:
      block: [5, 1, 1]
      prologue: "%value = memref.load %source[] : memref<{{ type }}>"
    buffers:
      source: {type: "memref<{{ type }}>", fill: random, on_host: true}
      results: {type: "memref<5x{{ type }}>"}
    form: "memref.store %value, %results[%tx] : memref<5x{{ type }}>"
    reference: kernels.broadcast
  chained:
    doc: A second launch waits for the token of the first.
    proves: every-thread
    needs: host
    context: main
    buffers:
      values: {type: memref<37xi32>, fill: special}
      mirrored: {type: memref<37xi32>}
      results: {type: memref<37xi32>}
    let:
      over: blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c37, %sy = %c1, %sz = %c1)
    form: |
      %c1 = arith.constant 1 : index
      %c36 = arith.constant 36 : index
      %c37 = arith.constant 37 : index
      %start = gpu.wait async
      %first = gpu.launch async [%start] {{ over }} {
        %other = arith.subi %c36, %tx : index
        %value = memref.load %values[%tx] : memref<37xi32>
        memref.store %value, %mirrored[%other] : memref<37xi32>
        gpu.terminator
      }
      %second = gpu.launch async [%first] {{ over }} {
        %theirs = memref.load %mirrored[%tx] : memref<37xi32>
        %mine = memref.load %values[%tx] : memref<37xi32>
        %difference = arith.subi %theirs, %mine : i32
        memref.store %difference, %results[%tx] : memref<37xi32>
        gpu.terminator
      }
      gpu.wait [%second]
    reference: kernels.mirror_then_difference
