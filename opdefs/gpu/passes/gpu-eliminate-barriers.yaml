format: 1
name: gpu-eliminate-barriers
kind: pass
group: Passes
summary: Removes each `gpu.barrier` that orders no conflicting accesses.
description: |
  Runs on a `func.func`, so use it before outlining. For each barrier it collects the memory effects back to the
  previous barrier and on to the next one, around loops too. The barrier stays if an effect on one side writes memory that
  an effect on the other side may touch.

  It reasons about whole buffers and never about indices. Two buffers are known to differ if they are separate allocations,
  different globals, or arguments that both have `llvm.noalias`. An op with unknown effects, or a region with several
  blocks, keeps a barrier. Use it after a mapping that puts a barrier behind every loop.
syntax: func.func(gpu-eliminate-barriers)
see: [gpu.barrier, transform.apply_patterns.gpu.eliminate_barriers]

passes: func.func(gpu-eliminate-barriers)
let:
  access:
    write: "memref.store %value, BUFFER[%thread] : memref<64xi32>"
    read: "%seen_NAME = memref.load BUFFER[%index] : memref<64xi32>\nmemref.store %seen_NAME, %own_NAME[] : memref<i32>"
    atomic: "%old_NAME = memref.atomic_rmw addi %value, BUFFER[%index] : (i32, memref<64xi32>) -> i32"
    call: "func.call @unknown() : () -> ()"
    free: "memref.dealloc BUFFER : memref<64xi32>"
    nothing: ""
  first: write
  second: read
  earlier: '{{ access[first] | replace("BUFFER", "%a") | replace("NAME", "earlier") }}'
  later: '{{ access[second] | replace("BUFFER", "%b") | replace("NAME", "later") }}'
  buffers: "%a = memref.cast %x : memref<64xi32> to memref<64xi32>\n%b = memref.cast %x : memref<64xi32> to memref<64xi32>"
  kernel: |
    {{ earlier }}
    gpu.barrier
    {{ later }}
  noalias: ""
  kept: |
    gpu.launch
    gpu.barrier
    not gpu.barrier
context: file
form: |
  func.func @example(%x: memref<64xi32> {{ noalias }}, %y: memref<64xi32> {{ noalias }}, %value: i32, %index: index, %condition: i1) {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    {{ buffers | indent(2) }}
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%thread, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
      %own_earlier = memref.alloca() : memref<i32>
      %own_later = memref.alloca() : memref<i32>
      {{ kernel | indent(4) }}
      gpu.terminator
    }
    return
  }
  {{ "func.func private @unknown()" if "@unknown" in kernel }}

rules:
  no-new-race:
    text: Two accesses that a barrier ordered, of which one is a write, are still ordered.

lowering:
  same-launch:
    doc: The pass also merges equal constants, which leaves the sizes of the launch as they were.
    let:
      kernel: |
        %one = arith.constant 1 : index
        memref.store %value, %a[%one] : memref<64xi32>
    expect: |
      %one = arith.constant 1 : index
      gpu.launch blocks(...) in (%_ = %one, %_ = %one, %_ = %one) threads
  conflict:
    doc: The barrier stays between accesses to one buffer, if either may write.
    proves: no-new-race
    vary:
      - {first: write, second: [read, write, atomic, call, free]}
      - {first: [read, atomic, call], second: write}
      - {first: atomic, second: read}
    expect: "{{ kept }}"
  no-conflict:
    vary:
      - {first: read, second: read}
      - {first: write, second: nothing}
      - {first: nothing, second: write}
    gone: gpu.barrier
  different-buffers:
    vary:
      buffers:
        allocations: "%a = memref.alloc() : memref<64xi32>\n%b = memref.alloc() : memref<64xi32>"
        allocation-and-argument: "%a = memref.alloc() : memref<64xi32>\n%b = memref.cast %y : memref<64xi32> to memref<64xi32>"
        globals: "%a = memref.get_global @one : memref<64xi32>\n%b = memref.get_global @other : memref<64xi32>"
    after: |
      memref.global @one : memref<64xi32>
      memref.global @other : memref<64xi32>
    gone: gpu.barrier
  arguments:
    doc: Two arguments may be the same buffer, unless they say otherwise.
    vary: {noalias: {plain: "", marked: "{llvm.noalias}"}}
    let: {buffers: "%a = memref.cast %x : memref<64xi32> to memref<64xi32>\n%b = memref.cast %y : memref<64xi32> to memref<64xi32>"}
    expect: "{{ 'not gpu.barrier' if noalias else kept }}"
  aliases:
    doc: "`%b` is, or may be, the allocation `%a` under another name."
    where: release >= 21 or label.alias != "aligned"
    proves: no-new-race
    vary:
      alias:
        subview: "%b = memref.subview %a[0] [64] [1] : memref<64xi32> to memref<64xi32>"
        reinterpreted: "%b = memref.reinterpret_cast %a to offset: [0], sizes: [64], strides: [1] : memref<64xi32> to memref<64xi32>"
        aligned: "%b = memref.assume_alignment %a, 16 : memref<64xi32>"
        other-space: |
          %cast = memref.memory_space_cast %a : memref<64xi32> to memref<64xi32, 1>
          %b = memref.memory_space_cast %cast : memref<64xi32, 1> to memref<64xi32>
        selected: "%b = arith.select %condition, %a, %y : memref<64xi32>"
        yielded: |
          %b = scf.if %condition -> memref<64xi32> {
            func.call @unknown() : () -> ()
            scf.yield %a : memref<64xi32>
          } else {
            scf.yield %y : memref<64xi32>
          }
        stored: |
          %cell = memref.alloca() : memref<memref<64xi32>>
          memref.store %a, %cell[] : memref<memref<64xi32>>
          func.call @unknown() : () -> ()
          %b = memref.load %cell[] : memref<memref<64xi32>>
    let: {buffers: "%a = memref.alloc() : memref<64xi32>\n{{ alias }}"}
    after: "{{ 'func.func private @unknown()' if '@unknown' in alias }}"
    expect: "{{ kept }}"
  control-flow:
    doc: The conflict is found through the regions around the barrier or the accesses.
    proves: no-new-race
    vary:
      kernel:
        barrier-in-if: "{{ earlier }}\nscf.if %condition {\n  gpu.barrier\n}\n{{ later }}"
        access-in-if: "scf.if %condition {\n  {{ earlier }}\n}\ngpu.barrier\n{{ later }}"
        next-iteration: "scf.for %i = %c1 to %index step %c1 {\n  {{ later }}\n  {{ earlier }}\n  gpu.barrier\n}"
        previous-iteration: "scf.for %i = %c1 to %index step %c1 {\n  gpu.barrier\n  {{ later }}\n  {{ earlier }}\n}"
        affine-loop: "affine.for %i = 0 to 4 {\n  {{ later }}\n  {{ earlier }}\n  gpu.barrier\n}"
        while-loop: "scf.while : () -> () {\n  {{ earlier }}\n  scf.condition(%condition)\n} do {\n  gpu.barrier\n  {{ later }}\n  scf.yield\n}"
        branches: "{{ earlier }}\ncf.cond_br %condition, ^wait, ^done\n^wait:\ngpu.barrier\n{{ later }}\ncf.br ^done\n^done:"
    expect: "{{ kept }}"
  repeated:
    doc: Of two barriers that order the same accesses, one stays.
    let: {kernel: "{{ earlier }}\ngpu.barrier\ngpu.barrier\n{{ later }}"}
    expect: "{{ kept }}"
  may-be-skipped:
    doc: A barrier that may not run does not make another one needless.
    proves: no-new-race
    vary: {around: {if: scf.if %condition, for: scf.for %i = %c1 to %index step %c1}}
    let:
      kernel: "{{ earlier }}\ngpu.barrier {needed}\n{{ around }} {\n  gpu.barrier\n}\n{{ later }}"
    expect: gpu.barrier {needed}
  in-callee:
    doc: A function's callers may access memory on both sides of its barrier.
    proves: no-new-race
    vary:
      callee:
        only-barrier: gpu.barrier
        write-then-barrier: "memref.store %value, %a[%thread] : memref<64xi32>\ngpu.barrier"
    passes: gpu.module(func.func(gpu-eliminate-barriers))
    form: |
      gpu.module @kernels {
        func.func @publish(%value: i32, %a: memref<64xi32>, %thread: index) {
          {{ callee | indent(4) }}
          return
        }
        gpu.func @kernel(%value: i32, %index: index, %a: memref<64xi32>, %out: memref<64xi32>) kernel {
          %thread = gpu.thread_id x
          memref.store %value, %a[%thread] : memref<64xi32>
          func.call @publish(%value, %a, %thread) : (i32, memref<64xi32>, index) -> ()
          %seen = memref.load %a[%index] : memref<64xi32>
          memref.store %seen, %out[%thread] : memref<64xi32>
          gpu.return
        }
      }
    expect: gpu.barrier

execution:
  exchange:
    doc: Threads of different subgroups swap values through workgroup memory, with a barrier after every step.
    proves: no-new-race
    vary: {rounds: [1, 5], threads: [100, 256]}
    context: main
    let:
      shared: "memref<{{ threads }}xi32, #gpu.address_space<workgroup>>"
      allocated: "{{ route in ['vulkan', 'opencl'] }}"
    buffers:
      values: {type: "memref<{{ threads }}xi32>", fill: random}
      results: {type: "memref<{{ threads }}xi32>"}
    form: |
      %c1 = arith.constant 1 : index
      %threads = arith.constant {{ threads }} : index
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%thread, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {{ "workgroup(%board : " ~ shared ~ ")" if not allocated }} {
        {{ "%board = memref.alloc() : " ~ shared if allocated }}
        %c0 = arith.constant 0 : index
        %rounds = arith.constant {{ rounds }} : index
        %last = arith.constant {{ threads - 1 }} : index
        %partner = arith.subi %last, %thread : index
        gpu.barrier
        %start = memref.load %values[%thread] : memref<{{ threads }}xi32>
        gpu.barrier
        %end = scf.for %round = %c0 to %rounds step %c1 iter_args(%mine = %start) -> i32 {
          memref.store %mine, %board[%thread] : {{ shared }}
          gpu.barrier
          gpu.barrier
          %theirs = memref.load %board[%partner] : {{ shared }}
          gpu.barrier
          %twice = arith.addi %theirs, %theirs : i32
          %next = arith.addi %mine, %twice : i32
          gpu.barrier
          scf.yield %next : i32
        }
        memref.store %end, %results[%thread] : memref<{{ threads }}xi32>
        gpu.barrier
        gpu.terminator
      }
    reference: passes.exchanged
