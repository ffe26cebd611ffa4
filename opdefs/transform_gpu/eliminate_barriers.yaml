format: 1
name: transform.apply_patterns.gpu.eliminate_barriers
extends: rewrite-patterns
summary: Removes each `gpu.barrier` that orders no conflicting accesses to memory.
description: |
  The pattern behind the pass `gpu-eliminate-barriers`. It looks back to the previous barrier and on to the next, and
  keeps a barrier if an access on one side may touch the same memory as one on the other, and either is a write.
  Whole buffers are compared, never indices.

  Use it after `transform.gpu.map_nested_forall_to_threads`, which puts a barrier after every loop.
syntax: transform.apply_patterns.gpu.eliminate_barriers
see: [gpu-eliminate-barriers, gpu.barrier, transform.gpu.map_nested_forall_to_threads]

let:
  matched: func.func
  promise: " {llvm.noalias}"
  first: write a
  second: read a
  between: gpu.barrier
  # Two accesses, each a read or a write of the buffer a or b. What is read goes to a third buffer.
  payload: |
    {% macro access(step, value) %}
    {% if step.startswith("read") %}
    {{ value }} = memref.load %{{ step[-1] }}[%index] : memref<?xf32>
    {%- else %}
    {{ value }} = arith.constant 1.0 : f32
        memref.store {{ value }}, %{{ step[-1] }}[%tx] : memref<?xf32>
    {%- endif %}
    {% endmacro %}
    func.func @payload(%index: index, %a: memref<?xf32>{{ promise }}, %b: memref<?xf32>{{ promise }}, %out: memref<?xf32> {llvm.noalias}) {
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %index, %gy = %index, %gz = %index)
                 threads(%tx, %ty, %tz) in (%sx = %index, %sy = %index, %sz = %index) {
        {{ access(first, "%first") }}
        {{ between | indent(4) }}
        {{ access(second, "%second") }}
        %sum = arith.addf %first, %second : f32
        memref.store %sum, %out[%tx] : memref<?xf32>
        gpu.terminator
      }
      return
    }
  accesses: {read: "memref.load %_[", write: "memref.store %_, %_["}

rules:
  keeps-needed:
    text: A barrier stays between two accesses that may be to the same buffer, unless both are reads.
  removes-idle:
    text: A barrier goes if it has only reads on both sides, accesses to buffers known to differ, or nothing on one side.

lowering:
  needed:
    proves: keeps-needed
    vary:
      - {first: write a, second: [read a, write a]}
      - {first: read a, second: write a}
      - {promise: {may-alias: ""}, second: read b}
      - {between: {twice: "gpu.barrier\ngpu.barrier"}}
    expect: |
      {{ "arith.constant 1.000000e+00" if "write" in first ~ second }}
      {{ accesses[first.split()[0]] }}
      gpu.barrier
      not gpu.barrier
      {{ accesses[second.split()[0]] }}
  idle:
    proves: removes-idle
    vary:
      - {first: read a, second: read a}
      - {first: write a, second: [read b, write b]}
      - {first: read a, second: write b}
    gone: gpu.barrier
    expect: |
      {{ accesses[first.split()[0]] }}
      {{ accesses[second.split()[0]] }}
  after-mapping:
    doc: Of the barriers after two mapped loops, the last orders nothing.
    proves: [keeps-needed, removes-idle]
    let:
      payload: |
        func.func @payload(%n: index, %value: f32, %a: memref<?xf32>) {
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
        {% for axis in "xy" %}
            scf.forall (%i) in (4) {
              memref.store %value, %a[%i] : memref<?xf32>
            } {mapping = [#gpu.thread<{{ axis }}>]}
        {% endfor %}
            gpu.terminator
          }
          return
        }
      opening: |
        %launch = transform.structured.match ops{["gpu.launch"]} in %target : (!transform.any_op) -> !transform.any_op
            transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 4, 1] : (!transform.any_op) -> !transform.any_op
            transform.apply_patterns to %target {
    expect: |
      memref.store
      gpu.barrier
      memref.store
      not gpu.barrier
      gpu.terminator

execution:
  reversal:
    doc: Of four barriers, one must stay for threads to read what others wrote.
    proves: keeps-needed
    context: transformed-main
    let: {block: [150, 1, 1]}
    buffers:
      values: {type: memref<150xi32>, fill: random}
      copy: {type: memref<150xi32>}
      backwards: {type: memref<150xi32>}
    form: |
      gpu.barrier
      %value = memref.load %values[%tx] : memref<150xi32>
      memref.store %value, %copy[%tx] : memref<150xi32>
      gpu.barrier
      %mirror = affine.apply affine_map<(i) -> (149 - i)>(%tx)
      gpu.barrier
      %other = memref.load %copy[%mirror] : memref<150xi32>
      memref.store %other, %backwards[%tx] : memref<150xi32>
      gpu.barrier
    reference: mapped.reversal
