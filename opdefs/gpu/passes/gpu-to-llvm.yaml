format: 1
name: gpu-to-llvm
kind: pass
group: Conversions
summary: Lowers host code to the LLVM dialect, with calls into a GPU runtime library.
description: |
  Host ops become calls to functions whose names start with `mgpu`, which a library serves for CUDA, ROCm or another
  runtime. Each op's page shows its call. Tokens and sparse handles become pointers. Functions, arithmetic, memrefs
  and branches are lowered along with them; structured control flow must be lowered first.

  `gpu.module` and `gpu.binary` are left alone, so lower the kernels first. `gpu.launch_func` stays too, with operands
  of LLVM types, and becomes calls only in the translation to LLVM IR.

  Most ops are lowered only in the `async` form with exactly one dependency, which `gpu-async-region` gives them.
  The pass leaves any other form as it is and reports nothing.
see: [gpu-async-region, "!gpu.async.token", gpu.launch_func]
changes:
  20: "`intersperse-sizes-for-kernels` was added."
options:
  use-bare-pointers-for-host:
    type: bool
    default: "false"
    doc: Host functions take each memref as one pointer, and not as the fields of a descriptor. Its shape must be static.
  use-bare-pointers-for-kernels:
    type: bool
    default: "false"
    doc: A launch passes each memref as one pointer. The kernels must have been lowered to expect that.
  intersperse-sizes-for-kernels:
    type: bool
    default: "false"
    doc: >-
      A launch passes each memref's size in bytes after its pointer, as a Vulkan runtime needs in order to bind it.
      It goes with bare pointers for kernels, and every argument must be a static memref of whole bytes.

context: host
passes: gpu-to-llvm{{ options | between("{", "}") }}, reconcile-unrealized-casts
values: {size: index, data: "{{ type }}"}
let:
  options: ""
  type: memref<5x3xf32>
  sized: use-bare-pointers-for-kernels=true intersperse-sizes-for-kernels=true
  kernels: 'gpu.binary @kernels [#gpu.object<#nvvm.target, "code">]'
  launch: >-
    gpu.launch_func @kernels::@kernel blocks in (%size, %size, %size) threads in (%size, %size, %size)
    args(%data : {{ type }})

rules:
  sized-arguments:
    text: With `intersperse-sizes-for-kernels`, each argument of a launch is a static memref of whole bytes.
    since: 20
    error: failed to legalize operation 'gpu.launch_func'
    let: {options: "{{ sized }}", declarations: "{{ kernels }}"}
    form: "{{ launch }}"
    rejects: {type: [index, memref<8xi1>, memref<2xvector<4xf32>>]}
  sizes-need-bare-pointers:
    text: "`intersperse-sizes-for-kernels` needs bare pointers."
    since: 20
    error: failed to legalize operation 'gpu.launch_func'
    let: {options: "{{ sized }}", declarations: "{{ kernels }}"}
    form: "{{ launch }}"
    rejects: {options: {alone: intersperse-sizes-for-kernels=true}}
  keeps-meaning:
    text: A kernel gets the same buffers under either calling convention.

lowering:
  descriptors:
    doc: By default a memref is passed as its two pointers, its offset, its sizes and its strides.
    let: {declarations: "{{ kernels }}"}
    form: "{{ launch }}"
    expect: |
      llvm.func @example(%size: i64, %_: !llvm.ptr, %_: !llvm.ptr, %_: i64, %_: i64, %_: i64, %_: i64, %_: i64)
      %allocated = llvm.extractvalue %memref[0]
      %aligned = llvm.extractvalue %memref[1]
      %offset = llvm.extractvalue %memref[2]
      %rows = llvm.extractvalue %memref[3, 0]
      %columns = llvm.extractvalue %memref[3, 1]
      %down = llvm.extractvalue %memref[4, 0]
      %across = llvm.extractvalue %memref[4, 1]
      gpu.launch_func @kernels::@kernel blocks in (%size, %size, %size) threads in (%size, %size, %size) : i64 args(%allocated : !llvm.ptr, %aligned : !llvm.ptr, %offset : i64, %rows : i64, %columns : i64, %down : i64, %across : i64)
      gpu.binary @kernels
  kernel-not-lowered:
    doc: A kernel that has not been lowered yet stays as it is, and so its launch must still fit it.
    let:
      declarations: |
        gpu.module @kernels {
          gpu.func @kernel(%argument: {{ type }}) kernel {
            gpu.return
          }
        }
    form: "{{ launch }}"
    expect: "gpu.func @kernel(%_: {{ type }}) kernel"
  bare-host:
    doc: The function takes one pointer, and so does the launch.
    let: {options: use-bare-pointers-for-host=true, declarations: "{{ kernels }}"}
    form: "{{ launch }}"
    expect: |
      llvm.func @example(%size: i64, %data: !llvm.ptr)
      llvm.insertvalue %data, %_[1]
      %offset = llvm.mlir.constant(0 : index)
      llvm.insertvalue %offset, %_[2]
      %aligned = llvm.extractvalue %_[1]
      args(%aligned : !llvm.ptr)
  bare-kernels:
    doc: The launch passes one pointer, and the function still takes a descriptor.
    let: {options: use-bare-pointers-for-kernels=true, declarations: "{{ kernels }}"}
    form: "{{ launch }}"
    expect: |
      llvm.func @example(%size: i64, %_: !llvm.ptr, %_: !llvm.ptr, %_: i64,
      %aligned = llvm.extractvalue %_[1]
      args(%aligned : !llvm.ptr)
  bare-unranked:
    doc: An unranked memref has no bare pointer, so its launch is left as it is.
    let: {options: use-bare-pointers-for-kernels=true, declarations: "{{ kernels }}", type: "memref<*xf32>"}
    form: "{{ launch }}"
    expect: gpu.launch_func
  sizes:
    since: 20
    vary: {type: [memref<5x3xf32>, memref<7xi8>, memref<f64>, memref<0xf16>, memref<3000000000xi16>]}
    let:
      options: "{{ sized }}"
      declarations: "{{ kernels }}"
      bytes: {memref<5x3xf32>: 60, memref<7xi8>: 7, memref<f64>: 8, memref<0xf16>: 0, memref<3000000000xi16>: 6000000000}
    form: "{{ launch }}"
    expect: |
      %aligned = llvm.extractvalue %_[1]
      %bytes = llvm.mlir.constant({{ bytes[type] }} : index)
      args(%aligned : !llvm.ptr, %bytes : i64)
  other-dialects:
    doc: Arithmetic, memrefs and calls are lowered too.
    form: |
      %value = memref.load %data[%size, %size] : {{ type }}
      %twice = arith.addf %value, %value : f32
      func.call @use(%twice) : (f32) -> ()
    let: {declarations: func.func private @use(f32)}
    expect: |
      %value = llvm.load
      %twice = llvm.fadd %value, %value
      llvm.call @use(%twice)
  declared-once:
    doc: A runtime function is declared once, however often it is called.
    form: |
      %first = gpu.wait async
      %second = gpu.wait async
    expect: |
      llvm.func @mgpuStreamCreate() -> !llvm.ptr
      not llvm.func @mgpuStreamCreate
  yielded-token:
    doc: A token leaves an `async.execute` as an event, and its stream is released.
    form: |
      %done, %yielded = async.execute -> !async.value<!gpu.async.token> {
        %start = gpu.wait async
        async.yield %start : !gpu.async.token
      }
      %token = async.await %yielded : !async.value<!gpu.async.token>
      gpu.wait [%token]
    expect: |
      %done, %yielded = async.execute -> !async.value<!llvm.ptr>
      %stream = llvm.call @mgpuStreamCreate()
      %event = llvm.call @mgpuEventCreate()
      llvm.call @mgpuEventRecord(%event, %stream)
      llvm.call @mgpuStreamDestroy(%stream)
      async.yield %event
      %awaited = async.await %yielded
      llvm.call @mgpuEventSynchronize(%awaited)
      llvm.call @mgpuEventDestroy(%awaited)
  c-interface:
    doc: A function that asks for a C wrapper may take tokens and handles.
    vary:
      type: ["!gpu.async.token", "!gpu.sparse.spmat_handle", "!async.token", "!async.value<f32>"]
    context: file
    form: |
      func.func @entry(%count: i64, %given: {{ type }}) attributes {llvm.emit_c_interface} {
        return
      }
    expect: "{{ 'llvm.func @_mlir_ciface_entry(%_: i64, %_: !llvm.ptr)' if 'gpu' in type else 'func @entry(' }}"

execution:
  convention:
    doc: A kernel doubles a buffer that it gets as a descriptor or as a bare pointer.
    proves: keeps-meaning
    covers: gpu.launch_func
    vary: {bare: [false, true]}
    needs: host
    routes: nvvm
    context: launched-kernel
    passes: >-
      gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv={{ bare }}}),
      gpu-to-llvm{use-bare-pointers-for-kernels={{ bare }}}, reconcile-unrealized-casts
    let: {block: [5, 3, 1], times: 1}
    buffers:
      data: {type: memref<5x3xi32>, fill: random}
    form: |
      %row = gpu.thread_id x
      %column = gpu.thread_id y
      %value = memref.load %data[%row, %column] : memref<5x3xi32>
      %twice = arith.addi %value, %value : i32
      memref.store %twice, %data[%row, %column] : memref<5x3xi32>
    reference: host.doubled
