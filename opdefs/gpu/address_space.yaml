format: 1
name: gpu.address_space
kind: attribute
group: Synchronization and memory
summary: Says which of a device's memories a memref is in, without a target's numbering.
description: |
  Use it as the memory space of a memref. Each conversion to LLVM gives it the target's own number:

  | | NVVM | ROCDL | LLVM-SPV |
  |---|---|---|---|
  | `global` | 1 | 1 | 1 |
  | `workgroup` | 3 | 3 | 3 |
  | `private` | 0 | 5 | 0 |

  The conversion to SPIR-V does not know the attribute, and needs a number or a `#spirv.storage_class`.
syntax: "#gpu.address_space<SPACE>"
see: [gpu.func, gpu.launch, gpu.dynamic_shared_memory]
enums:
  AddressSpace:
    global: The device's main memory. Every thread can reach it, and it outlives a launch.
    workgroup: Fast memory that the threads of one block share, for as long as the block runs.
    private: Memory of one thread.

context: attribute
form: "#gpu.address_space<{{ space }}>"
parameters:
  space: AddressSpace
let:
  buffer: "memref<4xf32, #gpu.address_space<{{ space }}>>"

examples:
  memory-space:
    vary: {space: all}
    context: type
    form: "{{ buffer }}"

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...AddressSpace to be one of
    rejects: {space: shared}
  keyword:
    text: The space is named, and not numbered.
    error: failed to parse GPU_AddressSpaceAttr parameter 'value'
    rejects: {space: [3, ""]}
  names-memory:
    text: A memref in a space is read and written in that memory.

lowering:
  pointers:
    routes: [nvvm, rocdl, llvm-spv]
    proves: names-memory
    vary: {space: all}
    context: gpu-module
    let:
      numbers: {global: <1>, workgroup: <3>, private: "{{ '<5>' if route == 'rocdl' }}"}
      stores:
        nvvm: {global: st.global.b32, workgroup: st.shared.b32, private: st.b32}
        rocdl: {global: global_store_dword, workgroup: ds_write_b32, private: scratch_store_dword}
    form: |
      gpu.func @put(%buffer: {{ buffer }}, %at: index, %value: f32) {
        memref.store %value, %buffer[%at] : {{ buffer }}
        gpu.return
      }
    expect: "@put(%_: !llvm.ptr{{ numbers[space] }}, %_: !llvm.ptr{{ numbers[space] }},"
    assembly: "{{ stores[route][space] if route in stores }}"

execution:
  global:
    doc: A kernel casts its arguments to the global space, and works through the casts.
    proves: names-memory
    routes: [nvvm, rocdl]
    context: launched-kernel
    let:
      block: [37, 1, 1]
      global: "memref<37xi32, #gpu.address_space<global>>"
    buffers:
      values: {type: memref<37xi32>, fill: special}
      results: {type: memref<37xi32>}
    form: |
      %from = memref.memory_space_cast %values : memref<37xi32> to {{ global }}
      %to = memref.memory_space_cast %results : memref<37xi32> to {{ global }}
      %thread = gpu.thread_id x
      %last = arith.constant 36 : index
      %other = arith.subi %last, %thread : index
      %mine = memref.load %from[%thread] : {{ global }}
      %theirs = memref.load %from[%other] : {{ global }}
      %difference = arith.subi %theirs, %mine : i32
      memref.store %difference, %to[%thread] : {{ global }}
    reference: kernels.mirror_difference
