format: 1
name: gpu.mask
kind: attribute
group: Mapping loops
extends: [mapped-loop, recorded-loops]
since: 21
summary: Picks the blocks, warpgroups, warps or threads that run a mapped `scf.forall`.
description: |
  A mask stands anywhere in a loop's `mapping`, beside its linear ids, and belongs to no induction variable. Bit `n`
  enables the unit whose linear number is `n`. The enabled units are numbered again from 0, and share the loop as if
  the others did not exist.

  Loops with disjoint masks give different work to different warps of one block, such as loading to some and
  computing to the rest. Turn `sync_after_distribute` off if they are to overlap.

  The mask may be written in hexadecimal, and prints in decimal.
syntax: "#gpu.mask<BITS>"
see: [transform.gpu.map_nested_forall_to_threads, transform.gpu.map_forall_to_blocks, gpu.warp]
assembly_format: "`<` params `>`"
traits: [DeviceMaskingAttrInterface]
options:
  mask: {type: unsigned 64-bit integer, doc: "One bit for each unit, with unit 0 in the lowest."}

context: attribute
form: "#gpu.mask<{{ bits }}>"
prints: "#gpu.mask<{{ (bits | string) | int(base=0) }}>"
parameters:
  bits: [42, 0, 0x2a, 0x8000000000000000, 0xffffffffffffffff]

rules:
  integer:
    text: The parameter is an integer.
    error: expected integer value
    rejects: {bits: ["", x]}
  sixty-four-bits:
    text: It fits in 64 bits.
    error: integer value too large
    rejects: {bits: 0x10000000000000000}
  one-mask:
    text: A loop has at most one mask.
    error: supports at most one device masking attribute
    context: file
    form: "{{ payload }}"
    let: {unit: warp, ids: linear_dim_0, mask: 15}
    edits:
      two: {replace: "#gpu.mask<15>", with: "#gpu.mask<15>, #gpu.mask<240>"}
  no-variable:
    text: A mask does not count as the mapping of an induction variable.
    error: mapping attribute size must match op rank
    context: file
    form: "{{ payload }}"
    let: {unit: warp, ids: linear_dim_0, mask: 15}
    rejects: {bounds: "2, 2"}
  enabled-units:
    text: >-
      A unit whose bit is clear skips the body. Any other takes, in place of its linear number, the count of set
      bits below its own.
  spare-units:
    text: An enabled unit whose new number is past the last iteration skips the body too.

lowering:
  counted:
    doc: The unit's bit is tested, and the bits below it are counted.
    proves: enabled-units
    context: transform-script
    passes: transform-interpreter
    vary: {unit: [block, warpgroup, warp, thread]}
    let:
      ids: linear_dim_0
      bounds: 3
      mask: 0xd
      width: "{{ {'warpgroup': 128, 'warp': 32}.get(unit, 1) }}"
      transform: "{{ 'map_forall_to_blocks %target grid_dims' if unit == 'block' else 'map_nested_forall_to_threads %target block_dims' }}"
    form: "transform.gpu.{{ transform }} = [{{ 4 * width }}, 1, 1] : (!transform.any_op) -> !transform.any_op"
    gone: scf.forall
    expect:
      - |
        gpu.{{ "block" if unit == "block" else "thread" }}_id x
        %unit = arith.index_castui %_ : index to i64
        %mask = arith.constant 13 : i64
        %one = arith.constant 1 : i64
        %bit = arith.shli %one, %unit
        %below = arith.subi %bit, %one
        %enabled_below = arith.andi %mask, %below
        %count = math.ctpop %enabled_below
        %number = arith.index_castui %count : i64 to index
        %variable = affine.apply affine_map<()[s0] -> (s0)>()[%number]
        %mask = arith.constant 13 : i64
        %one = arith.constant 1 : i64
        %bit = arith.shli %one, %unit
        %own = arith.andi %mask, %bit
        %zero = arith.constant 0 : i64
        %enabled = arith.cmpi ne, %own, %zero
        scf.if %enabled {
        memref.store %_, %_[%variable]

execution:
  iterations:
    proves: [enabled-units, spare-units]
    covers: [transform.gpu.map_forall_to_blocks, transform.gpu.map_nested_forall_to_threads]
    vary:
      layout:
        blocks: {grid: [3, 2, 2], loops: {block: {linear_dim_0: 2, linear_dim_1: 3, mask: 0xb25}}}
        warpgroups: {block: [128, 3, 1], loops: {warpgroup: {linear_dim_0: 2, mask: 0x5}}}
        warps: {block: [64, 2, 2], loops: {warp: {linear_dim_1: 2, linear_dim_0: 2, mask: 0xd2}}}
        narrow-warps: {block: [10, 4, 1], warp_size: 4, loops: {warp: {linear_dim_0: 5, mask: 0x2e2}}}
        threads: {block: [5, 2, 2], loops: {thread: {linear_dim_0: 3, linear_dim_1: 3, mask: 0x9a4b2}}}
        written-first: {block: [8, 1, 1], loops: {thread: {mask: 0x68, linear_dim_0: 3}}}
        upper-half: {block: [16, 4, 1], loops: {thread: {linear_dim_0: 6, mask: 0x8010000380000001}}}
        last-only: {block: [64, 1, 1], loops: {thread: {linear_dim_0: 1, mask: 0x8000000000000000}}}
        all-bits: {block: [4, 4, 4], loops: {thread: {linear_dim_0: 8, linear_dim_1: 8, mask: 0xffffffffffffffff}}}
        bits-past-the-block: {block: [6, 1, 1], loops: {thread: {linear_dim_0: 3, mask: 0xff1a}}}
        spare-blocks: {grid: [8, 1, 1], loops: {block: {linear_dim_0: 3, mask: 0xb6}}}
        spare-warps: {block: [128, 1, 1], loops: {warp: {linear_dim_0: 2, mask: 0xe}}}
  specialized:
    doc: Two loops with disjoint masks share a block. The second reads what the first wrote.
    proves: enabled-units
    covers: transform.gpu.map_nested_forall_to_threads
    context: transformed-main
    passes: transform-interpreter
    let:
      script: >-
        transform.gpu.map_nested_forall_to_threads %target block_dims = [64, 1, 1]
        : (!transform.any_op) -> !transform.any_op
    buffers:
      values: {type: memref<32xi32>, fill: random}
      copy: {type: memref<32xi32>}
      backwards: {type: memref<32xi32>}
    form: |
      scf.forall (%i) in (32) {
        %value = memref.load %values[%i] : memref<32xi32>
        memref.store %value, %copy[%i] : memref<32xi32>
      } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<0xffffffff00000000>]}
      scf.forall (%i) in (32) {
        %mirror = affine.apply affine_map<(i) -> (31 - i)>(%i)
        %value = memref.load %copy[%mirror] : memref<32xi32>
        memref.store %value, %backwards[%i] : memref<32xi32>
      } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<0x00000000ffffffff>]}
    reference: mapped.reversal
