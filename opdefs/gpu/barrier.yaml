format: 1
name: gpu.barrier
kind: op
group: Synchronization and memory
summary: Waits for all threads of the workgroup, and lets them see one another's writes.
description: |
  No thread goes past the barrier until every thread of its workgroup has reached it. Whatever one of them read or
  wrote before it, in workgroup memory or in global memory, happens before whatever any of them does after it.
  It orders nothing between workgroups.

  Put one between a write and another thread's read of it, and another before the place is written again.
syntax: gpu.barrier
assembly_format: attr-dict
see: [gpu.all_reduce]
changes:
  24: >-
    It has a `scope`, which is `workgroup` by default. Address spaces and a named barrier may be given, and are not
    tested.

context: kernel
form: gpu.barrier
generic: '{{ "<{scope = #gpu.barrier_scope<workgroup>}> : () -> ()$" if release >= 24 }}'

rules:
  orders-memory:
    text: An access before the barrier happens before every access after it by a thread of the same workgroup.
  all-threads-arrive:
    text: Either every thread of the workgroup executes the same barrier, the same number of times, or none does.
    undefined: true

lowering:
  between:
    doc: The barrier stays between the accesses that it orders.
    routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
    before: "memref.store %word, %slot[] : memref<i32>"
    after: |
      %seen = memref.load %slot[] : memref<i32>
      memref.store %seen, %out[] : memref<i32>
    values: &values {word: i32, slot: memref<i32>, out: memref<i32>}
    let:
      instruction: {nvvm: "bar.sync 0;", rocdl: s_barrier}
    expect: |
      {% if route in ["vulkan", "opencl"] %}
      spirv.Store ... %word
      spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|...WorkgroupMemory
      spirv.Load
      {% elif route == "llvm-spv" %}
      memref.store %word
      %local_and_global = llvm.mlir.constant(3 : i32)
      llvm.call spir_funccc @_Z7barrierj(%local_and_global) {convergent
      memref.load
      {% else %}
      llvm.store %word
      {{ "nvvm.barrier0" if route == "nvvm" else "rocdl.barrier" }}
      llvm.load
      {% endif %}
    assembly: "{{ instruction.get(route) }}"
  global-memory:
    doc: A SPIR-V barrier orders only the kinds of memory that it names.
    routes: [vulkan, opencl]
    expect: spirv.ControlBarrier ...{{ "UniformMemory" if route == "vulkan" else "CrossWorkgroupMemory" }}
  adjacent:
    doc: Barriers with nothing between them become one.
    passes: canonicalize
    vary: {count: [1, 2, 3]}
    before: "{{ 'gpu.barrier\n' * (count - 1) }}"
    expect: |
      gpu.barrier
      not gpu.barrier
  apart:
    doc: Barriers with an access between them both stay.
    passes: canonicalize
    before: |
      gpu.barrier
      memref.store %word, %slot[] : memref<i32>
    values: *values
    expect: |
      gpu.barrier
      memref.store %word
      gpu.barrier

execution:
  global: &exchange
    doc: >-
      Threads work for very different times, then trade values with the other end of the block. One barrier
      makes the readers wait, and another keeps the next round from overwriting what they have yet to read.
    proves: orders-memory
    vary:
      block:
        subgroups: ["{{ 4 * subgroup_size }}", 1, 1]
        ragged: ["{{ 2 * subgroup_size + 3 }}", 1, 1]
        rows: ["{{ subgroup_size }}", 3, 1]
    context: launched-kernel
    let: &launch
      rounds: 3
      steps: 4
      grid: [2, 1, 1]
      threads: "{{ block[0] * block[1] }}"
      rows: "memref<2x{{ threads }}xi32>"
      slots_type: "{{ rows }}"
      allocation: ""
    buffers:
      values: {type: "{{ rows }}", fill: random}
      results: {type: "{{ rows }}"}
      slots: {type: "{{ rows }}"}
    form: |
      {{ allocation }}
      {% for name, number in {"zero": 0, "one": 1, "rounds": rounds, "steps": steps, "width": block[0], "last": threads - 1}.items() %}
      %{{ name }} = arith.constant {{ number }} : index
      {% endfor %}
      %five = arith.constant 5 : i32
      %block = gpu.block_id x
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %row_start = arith.muli %y, %width : index
      %thread = arith.addi %row_start, %x : index
      %mirror = arith.subi %last, %thread : index
      %ordinal = arith.addi %thread, %one : index
      %count = arith.muli %ordinal, %steps : index
      %first = memref.load %values[%block, %thread] : {{ rows }}
      %final = scf.for %round = %zero to %rounds step %one iter_args(%held = %first) -> i32 {
        %scrambled = scf.for %step = %zero to %count step %one iter_args(%value = %held) -> i32 {
          %salt = arith.index_cast %step : index to i32
          %salted = arith.xori %value, %salt : i32
          %next = arith.muli %salted, %five : i32
          scf.yield %next : i32
        }
        memref.store %scrambled, %slots[%block, %thread] : {{ slots_type }}
        gpu.barrier
        %received = memref.load %slots[%block, %mirror] : {{ slots_type }}
        gpu.barrier
        scf.yield %received : i32
      }
      memref.store %final, %results[%block, %thread] : {{ rows }}
    reference: barrier.exchange
  workgroup:
    <<: *exchange
    doc: The same, through workgroup memory.
    # SPIR-V gets workgroup memory from an allocation, and the others from an attribution.
    let:
      <<: *launch
      slots_type: "memref<2x{{ threads }}xi32, #gpu.address_space<workgroup>>"
      allocation: "{{ '%slots = memref.alloc() : ' ~ slots_type if route in ['vulkan', 'opencl'] }}"
      attributions: "{{ 'workgroup(%slots: ' ~ slots_type ~ ')' if not allocation }}"
    buffers:
      values: {type: "{{ rows }}", fill: random}
      results: {type: "{{ rows }}"}
    reference: barrier.exchange_in_workgroup_memory
