format: 1
name: gpu.terminator
kind: op
group: Kernels and launches
summary: Ends a thread's run of a `gpu.launch` body.
description: |
  It ends only the thread that reaches it, and yields nothing. A body with several blocks may have several, which
  is how a thread leaves early. `gpu-kernel-outlining` turns each into a `gpu.return`.
syntax: gpu.terminator
assembly_format: attr-dict
see: [gpu.launch, gpu.return]
traits: ["HasParent<gpu.launch>", Pure, Terminator]

context: launch-region
form: gpu.terminator

rules:
  last-in-block:
    text: Nothing follows it in its block.
    error: must be the last operation in the parent block
    edits:
      twice: {replace: gpu.terminator, with: "gpu.terminator\ngpu.terminator"}
  ends-one-thread:
    text: A thread that reaches it does nothing more, and the others go on.

lowering:
  outlined:
    doc: Every exit of the body becomes a return.
    passes: gpu-kernel-outlining
    values: {leave: i1}
    before: |
      cf.cond_br %leave, ^early, ^late
      ^early:
      gpu.terminator
      ^late:
      gpu.barrier
    gone: gpu.terminator
    expect: |
      gpu.func @example_kernel(%leave: i1) kernel
      cf.cond_br %leave, ^bb1, ^bb2
      ^bb1:
      gpu.return
      ^bb2:
      gpu.barrier
      gpu.return

execution:
  early:
    doc: Threads with a negative value leave before the store.
    proves: ends-one-thread
    routes: [nvvm, rocdl]
    context: launch-body
    let: {block: [45, 1, 1]}
    buffers:
      values: {type: memref<45xi32>, fill: special}
      results: {type: memref<45xi32>, fill: count}
    form: |
      %value = memref.load %values[%tx] : memref<45xi32>
      %zero = arith.constant 0 : i32
      %negative = arith.cmpi slt, %value, %zero : i32
      cf.cond_br %negative, ^leave, ^store
      ^leave:
      gpu.terminator
      ^store:
      memref.store %value, %results[%tx] : memref<45xi32>
    reference: kernels.copy_unless_negative
