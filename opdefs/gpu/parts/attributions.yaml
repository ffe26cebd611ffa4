# What gpu.func and gpu.launch share: buffers that the op declares in workgroup and private memory.
attributes:
  workgroup_attributions:
    is: I64Attr
    discardable: true
    value: "{{ workgroup | length }} : i64"
    doc: How many of the attributions are in workgroup memory. The rest are private. The custom form counts them.

parameters:
  workgroup:
    none: []
    one: ["%tile : memref<32xf32, {{ in_workgroup }}>"]
    several: ["%tile : memref<4x8xf16, {{ in_workgroup }}>", "%flag : memref<i32, {{ in_workgroup }}>"]
  private:
    none: []
    one: ["%own : memref<3xf32, {{ in_private }}>"]
    several: ["%own : memref<2x3xi64, {{ in_private }}>", "%sum : memref<f32, {{ in_private }}>"]
let:
  in_workgroup: "#gpu.address_space<workgroup>"
  in_private: "#gpu.address_space<private>"
  attributions: "{{ workgroup | between('workgroup(', ')') }} {{ private | between('private(', ')') }}"
  attributed: "{{ (workgroup + private) | map('replace', ' :', ':') | list }}"

rules:
  attribution-type:
    text: An attribution is a ranked memref.
    error: expected memref type in attribution
    rejects:
      - workgroup: {scalar: ["%tile : f32"], unranked: ["%tile : memref<*xf32, {{ in_workgroup }}>"]}
      - private: {vector: ["%own : vector<4xf32>"]}
  workgroup-space:
    text: >-
      Where a workgroup attribution has a `gpu.address_space`, it is `workgroup`. A memory space of any other
      kind, or none, is taken on trust.
    error: expected memory space workgroup in attribution
    rejects:
      - {workgroup: one, in_workgroup: ["#gpu.address_space<global>", "#gpu.address_space<private>"]}
      - workgroup: {second-private: ["%tile : memref<4xf32, {{ in_workgroup }}>", "%flag : memref<i32, {{ in_private }}>"]}
    accepts: {workgroup: {numbered: ["%tile : memref<4xf32, 3>"], default: ["%tile : memref<4xf32>"]}}
  private-space:
    text: Where a private attribution has a `gpu.address_space`, it is `private`.
    error: expected memory space private in attribution
    rejects: {private: one, in_private: ["#gpu.address_space<global>", "#gpu.address_space<workgroup>"]}
    accepts: {private: {numbered: ["%own : memref<4xf32, 5>"], default: ["%own : memref<4xf32>"]}}
  attribution-order:
    text: Workgroup attributions come before private ones.
    error: expected '{'
    rejects:
      attributions: {private-first: "private(%own : memref<f32, 5>) workgroup(%tile : memref<f32, 3>)"}
  workgroup-memory:
    text: Each workgroup attribution is a separate buffer, of which every block has one copy that its threads share.
  private-memory:
    text: Each private attribution is a separate buffer, of which every thread has its own copy.
  starts-unwritten:
    text: An attribution has no initial value, and must be written before it is read.
    undefined: true

execution:
  workgroup-memory:
    doc: In each of three blocks, threads fill two buffers and read what other threads wrote.
    proves: workgroup-memory
    vary: {type: [i32, f32, i64, f64]}
    let:
      grid: [3, 1, 1]
      block: [5, 7, 1]
      tiles: "memref<3x7x5x{{ type }}>"
      rows: "memref<7x5x{{ type }}, {{ in_workgroup }}>"
      columns: "memref<5x7x{{ type }}, {{ in_workgroup }}>"
      attributions: "workgroup(%rows : {{ rows }}, %columns : {{ columns }})"
    buffers:
      first: {type: "{{ tiles }}", fill: special}
      second: {type: "{{ tiles }}", fill: random}
      flipped: {type: "{{ tiles }}"}
      mirrored: {type: "{{ tiles }}"}
    form: |
      %tile = gpu.block_id x
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %last_x = arith.constant 4 : index
      %last_y = arith.constant 6 : index
      %other_x = arith.subi %last_x, %x : index
      %other_y = arith.subi %last_y, %y : index
      %a = memref.load %first[%tile, %y, %x] : {{ tiles }}
      %b = memref.load %second[%tile, %y, %x] : {{ tiles }}
      memref.store %a, %rows[%y, %x] : {{ rows }}
      memref.store %b, %columns[%x, %y] : {{ columns }}
      gpu.barrier
      %c = memref.load %rows[%other_y, %x] : {{ rows }}
      %d = memref.load %columns[%other_x, %y] : {{ columns }}
      memref.store %c, %flipped[%tile, %y, %x] : {{ tiles }}
      memref.store %d, %mirrored[%tile, %y, %x] : {{ tiles }}
    reference: kernels.flip_tiles
  private-memory:
    doc: Every thread fills the same slots of two buffers, waits for the others, and reads at a computed index.
    proves: private-memory
    vary: {type: [i32, f32, i64]}
    let:
      block: [37, 1, 1]
      table: "memref<37x3x{{ type }}>"
      column: "memref<37x{{ type }}>"
      slots: "memref<3x{{ type }}, {{ in_private }}>"
      attributions: "private(%forward : {{ slots }}, %backward : {{ slots }})"
    buffers:
      values: {type: "{{ table }}", fill: special}
      picked: {type: "{{ column }}"}
      opposite: {type: "{{ column }}"}
    form: |
      %thread = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      scf.for %slot = %c0 to %c3 step %c1 {
        %value = memref.load %values[%thread, %slot] : {{ table }}
        %mirror = arith.subi %c2, %slot : index
        memref.store %value, %forward[%slot] : {{ slots }}
        memref.store %value, %backward[%mirror] : {{ slots }}
      }
      gpu.barrier
      %choice = arith.remui %thread, %c3 : index
      %a = memref.load %forward[%choice] : {{ slots }}
      %b = memref.load %backward[%choice] : {{ slots }}
      memref.store %a, %picked[%thread] : {{ column }}
      memref.store %b, %opposite[%thread] : {{ column }}
    reference: kernels.pick_slots
  both-memories:
    doc: A workgroup buffer and a private one of the same shape stay apart.
    proves: [workgroup-memory, private-memory]
    let:
      block: [37, 1, 1]
      common: "memref<37xi32, {{ in_workgroup }}>"
      own: "memref<37xi32, {{ in_private }}>"
      attributions: "workgroup(%common : {{ common }}) private(%own : {{ own }})"
    buffers:
      values: {type: memref<37xi32>, fill: special}
      results: {type: memref<37xi32>}
    form: |
      %thread = gpu.thread_id x
      %last = arith.constant 36 : index
      %other = arith.subi %last, %thread : index
      %value = memref.load %values[%thread] : memref<37xi32>
      memref.store %value, %common[%thread] : {{ common }}
      memref.store %value, %own[%last] : {{ own }}
      gpu.barrier
      %theirs = memref.load %common[%other] : {{ common }}
      %mine = memref.load %own[%last] : {{ own }}
      %difference = arith.subi %theirs, %mine : i32
      memref.store %difference, %results[%thread] : memref<37xi32>
    reference: kernels.mirror_difference
