format: 1
name: gpu-launch-sink-index-computations
extends: launch-pass
summary: Recomputes cheap values inside each `gpu.launch`, so that it captures fewer.
description: |
  Where a launch's body uses the result of a constant, `memref.dim`, `arith.cmpi` or `arith.select`, the op is
  copied to the start of the body, whatever its type. It is copied only if that captures nothing new: each of its
  operands must be captured already, or be such a result itself. The original stays, for its other users or for
  a later clean-up.

  Run it before `gpu-kernel-outlining`, so that the kernel takes fewer arguments and can fold its constants.
see: [gpu.launch, gpu-kernel-outlining]

rules:
  same-meaning:
    text: The program computes what it did before.

lowering:
  constants:
    doc: A constant of any type or dialect is copied, and the host keeps its own.
    vary:
      constant:
        index: [arith.constant 7, index]
        float: [arith.constant 2.500000e+00, f32]
        llvm: ["llvm.mlir.constant(7 : i32)", i32]
    before: "%value = {{ constant[0] }} : {{ constant[1] }}"
    let: {code: 'gpu.printf "inside", %value : {{ constant[1] }}'}
    after: 'gpu.printf "outside", %value : {{ constant[1] }}'
    expect: |
      %host = {{ constant[0] }}
      gpu.launch
      %copy = {{ constant[0] }}
      gpu.printf "inside", %copy
      gpu.printf "outside", %host
  sizes-stay:
    doc: The launch's own operand is still the host's value.
    before: "%n = arith.constant 7 : index"
    let: {code: 'gpu.printf "", %n : index'}
    expect: |
      %host = arith.constant 7
      gpu.launch blocks(..., %_ = %host) threads(..., %_ = %host)
      %copy = arith.constant 7
      gpu.printf "", %copy
  chain:
    doc: Ops are copied with what they need, in order.
    before: |
      %zero = arith.constant 0 : index
      %length = memref.dim %data, %zero : memref<?xf32>
      %empty = arith.cmpi eq, %length, %zero : index
      %value = arith.select %empty, %x, %y : f32
    let:
      code: |
        memref.store %value, %data[%tx] : memref<?xf32>
        %sum = arith.addf %x, %y : f32
    expect: |
      gpu.launch
      %zero = arith.constant 0
      %length = memref.dim %data, %zero
      %empty = arith.cmpi eq, %length, %zero
      %value = arith.select %empty, %x, %y
      memref.store %value, %data[
  left-outside:
    doc: Other ops stay, as does one that would make the body capture something new.
    vary:
      op:
        other-arithmetic: "arith.addi %n, %n : index"
        load: "memref.load %indices[%n] : memref<4xindex>"
        new-capture: "memref.dim %data, %n : memref<?xf32>"
        new-condition: "arith.select %flag, %n, %n : index"
    values: {indices: memref<4xindex>, flag: i1}
    before: "%value = {{ op }}"
    let:
      code: |
        gpu.printf "", %value, %n : index, index
        memref.store %n, %indices[%tx] : memref<4xindex>
    expect: |
      %value = {{ op.split()[0] }}
      gpu.launch
      not {{ op.split()[0] }}
      gpu.printf "", %value, %n
  inner-region:
    doc: A use deep in the body counts, and the copy goes to the body's start.
    before: "%seven = arith.constant 7 : index"
    let:
      code: |
        scf.for %i = %tx to %n step %n {
          gpu.printf "", %seven : index
        }
    expect: |
      gpu.launch
      %copy = arith.constant 7
      scf.for
      gpu.printf "", %copy
  two-launches:
    doc: Each launch gets a copy, whether the second follows the first or is inside it.
    vary: {place: [after, inside]}
    before: "%seven = arith.constant 7 : index"
    let:
      second: |
        gpu.launch {{ inner }} {
          gpu.printf "second", %seven : index
          gpu.terminator
        }
      code: |
        gpu.printf "first", %seven : index
        {{ second if place == "inside" }}
    after: "{{ second if place == 'after' }}"
    expect: |
      gpu.launch
      %one = arith.constant 7
      gpu.printf "first", %one
      gpu.launch
      %two = arith.constant 7
      gpu.printf "second", %two
  then-outlined:
    doc: The kernel no longer takes the constant.
    passes: gpu-launch-sink-index-computations, gpu-kernel-outlining
    before: "%two = arith.constant 2.000000e+00 : f32"
    let: {code: "memref.store %two, %data[%tx] : memref<?xf32>"}
    expect: |
      args(%_ : memref<?xf32>)
      gpu.func @example_kernel(%_: memref<?xf32>) kernel
      %two = arith.constant 2.000000e+00
      memref.store %two,

execution:
  chain:
    doc: A comparison, and the choice that it makes between two constants, move into the kernel.
    proves: same-meaning
    vary: [{predicate: ult, scale: 3}, {predicate: ugt, scale: 5}]
    context: launch-body
    let:
      block: [37, 1, 1]
      shift: 1000
      prologue: |
        %limit = arith.constant 40 : index
        %holds = arith.cmpi {{ predicate }}, %n37, %limit : index
        %three = arith.constant 3 : i32
        %five = arith.constant 5 : i32
        %scale = arith.select %holds, %three, %five : i32
        %shift = arith.constant {{ shift }} : i32
    buffers:
      values: {type: memref<37xi32>, fill: special}
      results: {type: memref<37xi32>}
    form: |
      %value = memref.load %values[%tx] : memref<37xi32>
      %scaled = arith.muli %value, %scale : i32
      %result = arith.addi %scaled, %shift : i32
      memref.store %result, %results[%tx] : memref<37xi32>
    reference: kernels.scale_and_shift
