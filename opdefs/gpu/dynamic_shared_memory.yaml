format: 1
name: gpu.dynamic_shared_memory
kind: op
group: Synchronization and memory
summary: Gives the block's workgroup memory whose size the launch chose.
description: |
  The result starts at the first of the bytes that the launch asked for with `dynamic_shared_memory_size`. Each
  block has its own bytes, which its threads share. Every use of the op in a kernel gives the same memory, and that
  memory overlaps no workgroup attribution. Cut typed buffers out of it with `memref.view`; they hold values bit
  for bit.

  The memref's size is unspecified, and is not the size that was asked for: pass that as an argument if the
  kernel needs it. NVVM aligns the start to 16 bytes, and ROCDL asks for no alignment.

  Use it where the size is known only at run time, or is more than the target allows for static buffers.
syntax: "%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>"
assembly_format: "attr-dict `:` type($resultMemref)"
see: [gpu.launch, gpu.launch_func, gpu.address_space, gpu.func]

results:
  resultMemref: {is: ByteBuffer, type: "{{ bytes }}", doc: The memory.}
traits: [Pure]

context: kernel
form: "%memory = gpu.dynamic_shared_memory : {{ bytes }}"
values: {at: index, byte: i8, from: index, out: memref<i8>}
keep: |
  memref.store %byte, %memory[%at] : {{ bytes }}
  %read = memref.load %memory[%from] : {{ bytes }}
  memref.store %read, %out[] : memref<i8>
let:
  space: "#gpu.address_space<workgroup>"
  extent: "?"
  bytes: "memref<{{ extent }}xi8{{ space | between(', ') }}>"

rules:
  workgroup-space:
    text: The result's memory space is `#gpu.address_space<workgroup>`.
    error: address space must be address_space<workgroup>
    rejects:
      space: {none: "", numbered: 3, global: "#gpu.address_space<global>", private: "#gpu.address_space<private>"}
  in-symbol-table:
    text: Some op around it has a symbol table, as a module does.
    error: must be inside an op with symbol table
    implicit_module: false
    passes: strip-debuginfo  # The parser verifies inside a module of its own, so the error comes after a pass.
    context: file
    form: |
      {{ "module {" if wrapped }}
      func.func @example() {
        %memory = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
        return
      }
      {{ "}" if wrapped }}
    let: {wrapped: true}
    rejects: {wrapped: false}
  dynamic-size:
    text: The result's size is dynamic.
    error: "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
    rejects: {extent: [0, 64]}
  per-block:
    text: The threads of a block share the memory, and no other block sees it.
  one-region:
    text: Every use gives the same bytes, apart from all attributions.
  within-size:
    text: A kernel touches only as many bytes as the launch asked for, and writes each before reading it.
    undefined: true

lowering:
  llvm:
    doc: The memory is a shared array of no length, which the launch extends.
    routes: [nvvm, rocdl]
    let:
      store: {nvvm: st.shared.b8, rocdl: ds_write_b8}
    expect: |
      llvm.mlir.global ...@__dynamic_shmem__0() {addr_space = 3 : i32...} : !llvm.array<0 x i8>
      @example(%at: i64, %byte: i8,
      %global = llvm.mlir.addressof @__dynamic_shmem__0 : !llvm.ptr<3>
      %start = llvm.getelementptr %global[0] ... i8$
      %size = llvm.mlir.constant(0 : index)
      %stride = llvm.mlir.constant(1 : index)
      llvm.insertvalue %start, %_[1]
      %offset = llvm.mlir.constant(0 : index)
      llvm.insertvalue %offset, %_[2]
      llvm.insertvalue %size, %_[3, 0]
      llvm.insertvalue %stride, %_[4, 0]
      llvm.store %byte, %_ : i8, !llvm.ptr<3>
    assembly: "{{ store[route] }}"
  external:
    doc: PTX gives the launch's bytes only to an external array.
    routes: nvvm
    proves: one-region
    assembly: ".extern .shared .align 16 .b8 __dynamic_shmem__0[]"
  one-global:
    doc: Two uses share one array.
    routes: [nvvm, rocdl]
    proves: one-region
    after: |
      %again = gpu.dynamic_shared_memory : {{ bytes }}
      %next = arith.addi %at, %at : index
      memref.store %byte, %again[%next] : {{ bytes }}
    gone: [gpu.dynamic_shared_memory, __dynamic_shmem__1]
    expect: "llvm.mlir.addressof @__dynamic_shmem__0"
  name-taken:
    doc: A global that has the array's usual name is left alone.
    routes: nvvm
    let:
      declarations: "llvm.mlir.global internal @__dynamic_shmem__0() {addr_space = 3 : i32} : !llvm.array<4 x i32>"
    expect:
      - "@__dynamic_shmem__0() {addr_space = 3 : i32} : !llvm.array<4 x i32>"
      - "@__dynamic_shmem__1() {addr_space = 3 : i32, alignment = 16 : i64} : !llvm.array<0 x i8>"
      - llvm.mlir.addressof @__dynamic_shmem__1
  unused:
    passes: canonicalize
    keep: ""
    gone: gpu.dynamic_shared_memory

execution:
  last-bytes:
    doc: Three blocks each reverse a row, in the very last bytes. The large size is past CUDA's static limit.
    proves: per-block
    vary: [{type: [i8, f16, f32, i64], start: 0}, {type: f32, start: [16, 102400]}]
    needs: dynamic-shared-memory
    covers: gpu.launch_func
    context: launched-kernel
    let:
      grid: [3, 1, 1]
      block: [37, 1, 1]
      shared_bytes: "{{ start + 37 * (type[1:] | int) // 8 }}"
      rows: "memref<3x37x{{ type }}>"
      row: "memref<37x{{ type }}, {{ space }}>"
    buffers:
      values: {type: "{{ rows }}", fill: special}
      results: {type: "{{ rows }}"}
    form: |
      %block = gpu.block_id x
      %thread = gpu.thread_id x
      %start = arith.constant {{ start }} : index
      %last = arith.constant 36 : index
      %other = arith.subi %last, %thread : index
      %memory = gpu.dynamic_shared_memory : {{ bytes }}
      %row = memref.view %memory[%start][] : {{ bytes }} to {{ row }}
      %mine = memref.load %values[%block, %thread] : {{ rows }}
      memref.store %mine, %row[%thread] : {{ row }}
      gpu.barrier
      %theirs = memref.load %row[%other] : {{ row }}
      memref.store %theirs, %results[%block, %thread] : {{ rows }}
    reference: kernels.mirror_rows
  beside-attribution:
    doc: One use writes and another reads, while an attribution of an odd size holds other values.
    proves: one-region
    needs: dynamic-shared-memory
    covers: gpu.launch
    context: launch-body
    let:
      block: [37, 1, 1]
      shared_bytes: 296
      wide: "memref<37xi64, {{ space }}>"
      narrow: "memref<37xi8, {{ space }}>"
      attributions: "workgroup(%fixed : {{ narrow }})"
    buffers:
      first: {type: memref<37xi64>, fill: special}
      second: {type: memref<37xi8>, fill: random}
      flipped: {type: memref<37xi64>}
      mirrored: {type: memref<37xi8>}
    form: |
      %start = arith.constant 0 : index
      %last = arith.constant 36 : index
      %other = arith.subi %last, %tx : index
      %memory = gpu.dynamic_shared_memory : {{ bytes }}
      %written = memref.view %memory[%start][] : {{ bytes }} to {{ wide }}
      %a = memref.load %first[%tx] : memref<37xi64>
      %b = memref.load %second[%tx] : memref<37xi8>
      memref.store %a, %written[%tx] : {{ wide }}
      memref.store %b, %fixed[%tx] : {{ narrow }}
      gpu.barrier
      %again = gpu.dynamic_shared_memory : {{ bytes }}
      %read = memref.view %again[%start][] : {{ bytes }} to {{ wide }}
      %c = memref.load %read[%other] : {{ wide }}
      %d = memref.load %fixed[%other] : {{ narrow }}
      memref.store %c, %flipped[%tx] : memref<37xi64>
      memref.store %d, %mirrored[%tx] : memref<37xi8>
    reference: kernels.mirror_pair
