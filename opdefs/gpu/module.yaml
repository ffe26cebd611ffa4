format: 1
name: gpu.module
kind: op
group: Kernels and launches
summary: Holds code that is compiled together for the device.
description: |
  A module is the boundary between host and device code: conversions to a target run on it, and
  `gpu-module-to-binary` replaces it with a `gpu.binary` of the same name. It is a symbol table, so its kernels,
  helper functions and globals are named apart from those of the host and of other modules. `gpu.launch_func`
  reaches a kernel as `@module::@kernel`.

  Each of `targets` gives one object of the binary. Passes such as `nvvm-attach-target` add to them.
syntax: "gpu.module @name [<HANDLER>] [[TARGET, ...]] [attributes {...}] { ... }"
assembly_format: "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion"
see: [gpu.func, gpu.launch_func, gpu.binary, gpu.select_object]
changes:
  20: The region no longer ends in `gpu.module_end`.

attributes:
  sym_name: {is: SymbolNameAttr, value: '"kernels"', doc: The module's name.}
  targets:
    is: GPUNonEmptyTargetArrayAttr
    optional: true
    value: "{{ targets | between('[', ']') }}"
    doc: What to compile it for.
  offloadingHandler:
    is: OffloadingTranslationAttr
    optional: true
    value: "{{ handler }}"
    doc: Becomes the handler of the binary, which decides what the host program embeds.
regions:
  bodyRegion: {is: OneBlockRegion, value: "{{ contents or '^bb0:' if release >= 20 else contents ~ '\ngpu.module_end' }}", doc: Symbols in any order. It has no terminator.}
traits:
  - IsolatedFromAbove
  - DataLayoutOpInterface
  - HasDefaultDLTIDataLayout
  - NoRegionArguments
  - SymbolTable
  - Symbol
  - NoTerminator
  - SingleBlock
  - RegionKindInterface
  - HasOnlyGraphRegion

context: symbol-table
form: |
  gpu.module @kernels{{ handler | between("<", ">") }} {{ targets | between("[", "]") }} {
    {{ contents | indent(2) }}
  }
parameters:
  targets:
    none: []
    nvvm: ["#nvvm.target"]
    rocdl: ['#rocdl.target<chip = "gfx942">']
    spirv: ["#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"]
    several: ['#nvvm.target<chip = "sm_80">', '#nvvm.target<chip = "sm_90">']
  handler: {none: "", first: "#gpu.select_object", second: "#gpu.select_object<1 : i64>"}
  contents:
    empty: ""
    global: "memref.global @table : memref<4xf32>"
    kernel: |
      gpu.func @work() kernel {
        gpu.return
      }

examples:
  data-layout:
    doc: A module can have a data layout of its own.
    form: |
      gpu.module @kernels attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
      }
    generic: "}) {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>}"

rules:
  unique-symbols:
    text: No two symbols in a module have the same name.
    error: redefinition of symbol named 'work'
    edits:
      global: {given: {contents: kernel}, replace: gpu.func, with: "memref.global @work : memref<f32>\ngpu.func"}
  one-plain-block:
    text: The region has one block, without arguments.
    since: 20
    error: region should have no arguments
    edits:
      argument: {generic: true, replace: "^bb0:", with: "^bb0(%x: f32):"}
      two-blocks: {generic: true, replace: "^bb0:", with: "^bb0:\n^bb1:", error: "expects region #0 to have 0 or 1 blocks"}
  target-list:
    text: The custom form lists one or more targets.
    error: attribute 'targets' failed to satisfy constraint
    edits:
      empty: {given: {targets: nvvm}, replace: "[#nvvm.target]", with: "[]"}
      later-entry: {given: {targets: nvvm}, replace: "[#nvvm.target]", with: '[#nvvm.target, "sm_90"]'}
  isolated:
    text: Code in the module cannot use a value from outside it.
    error: using value defined outside the region
    before: "%outer = arith.constant 1 : i32"
    let: {contents: "%inner = arith.constant 2 : i32\n%sum = arith.addi %inner, %inner : i32"}
    edits:
      operand: {replace: "addi %inner", with: "addi %outer"}
  host-symbols-hidden:
    text: Code in the module cannot name a symbol outside it.
    error: "'on_host' does not reference a valid function"
    before: func.func private @on_host()
    let:
      contents: |
        func.func private @on_device()
        gpu.func @work() kernel {
          func.call @on_device() : () -> ()
          gpu.return
        }
    edits:
      call: {replace: "call @on_device", with: "call @on_host"}
  own-names:
    text: Kernels of the same name in two modules are different kernels.
  own-globals:
    text: A global of the module is device memory that its kernels share, and that keeps its value between launches.
  handler-chooses:
    text: The handler decides which target's code runs.

lowering:
  kept:
    doc: A conversion to LLVM lowers what the module holds, and leaves the module.
    routes: [nvvm, rocdl, llvm-spv]
    vary: {contents: kernel}
    gone: gpu.func
    expect: |
      gpu.module @kernels
      llvm.func ...@work()
  spirv:
    routes: [vulkan, opencl]
    vary: {contents: kernel}
    gone: gpu.func @work() kernel {
    let:
      model: {vulkan: Logical GLSL450, opencl: Physical64 OpenCL}
    expect: |
      spirv.module @__spv__kernels {{ model[route] }}
      spirv.func @work()
  spirv-target:
    doc: The SPIR-V module has the target of the module that it comes from.
    routes: vulkan
    vary: {contents: kernel}
    let: {target: "#spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 16>>"}
    expect: spirv.module @__spv__kernels ...spirv.target_env = {{ target }}
  binary:
    doc: The binary has the module's name and handler, and an object for each target, in order.
    passes: gpu.module(convert-gpu-to-nvvm), gpu-module-to-binary{format=isa}
    vary: {contents: kernel, targets: several, handler: [none, second]}
    gone: gpu.module
    expect: >-
      gpu.binary @kernels {{ handler | between("<", ">") }} [#gpu.object<{{ targets[0] }}, ...O = 2 : i32}....target sm_80....entry work...#gpu.object<{{ targets[1] }}, ...O = 2 : i32}....target sm_90....entry work

execution:
  same-name:
    doc: Three modules each have a kernel @work, and the middle one is launched.
    proves: own-names
    needs: host
    context: main
    let:
      declarations: |
        {% for number in (11, 22, 33) %}
        gpu.module @kernels{{ number }} {
          gpu.func @work(%results: memref<5xi32>) kernel {
            %thread = gpu.thread_id x
            %number = arith.constant {{ number }} : i32
            memref.store %number, %results[%thread] : memref<5xi32>
            gpu.return
          }
        }
        {% endfor %}
      source: 22
      module: "@kernels22"
    buffers: &results
      results: {type: memref<5xi32>}
    form: &launch |
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      gpu.launch_func {{ module }}::@work blocks in (%c1, %c1, %c1) threads in (%c5, %c1, %c1) args(%results : memref<5xi32>)
    reference: kernels.broadcast
  global:
    doc: Each of two launches adds 7 to a global that starts at 100.
    proves: own-globals
    needs: host
    context: main
    let:
      declarations: |
        gpu.module @kernels {
          memref.global "private" @totals : memref<5xi32> = dense<100>
          gpu.func @work(%results: memref<5xi32>) kernel {
            %thread = gpu.thread_id x
            %totals = memref.get_global @totals : memref<5xi32>
            %old = memref.load %totals[%thread] : memref<5xi32>
            %step = arith.constant 7 : i32
            %new = arith.addi %old, %step : i32
            memref.store %new, %totals[%thread] : memref<5xi32>
            memref.store %new, %results[%thread] : memref<5xi32>
            gpu.return
          }
        }
      source: 114
    buffers: *results
    form: |
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      {% for launch in range(2) %}
      gpu.launch_func @kernels::@work blocks in (%c1, %c1, %c1) threads in (%c5, %c1, %c1) args(%results : memref<5xi32>)
      {% endfor %}
    reference: kernels.broadcast
  handler:
    doc: The first target's code needs a later chip. The handler picks the second, which the route attaches.
    proves: handler-chooses
    routes: nvvm
    needs: host
    context: main
    let:
      declarations: |
        gpu.module @kernels<#gpu.select_object<1>> [#nvvm.target<chip = "sm_120a", features = "+ptx87">] {
          gpu.func @work(%results: memref<5xi32>) kernel {
            %thread = gpu.thread_id x
            %number = arith.constant 22 : i32
            memref.store %number, %results[%thread] : memref<5xi32>
            gpu.return
          }
        }
      source: 22
      module: "@kernels"
    buffers: *results
    form: *launch
    reference: kernels.broadcast
