format: 1
name: convert-gpu-to-spirv
kind: pass
group: Conversions
summary: Makes a `spirv.module` from each GPU module.
description: |
  The target is the `#spirv.target_env` among the module's targets, or else the nearest `spirv.target_env` attribute.
  With the capability `Shader`, the result is a Vulkan shader, placed beside the `gpu.module`. With `Kernel`, it is an OpenCL
  kernel, placed inside it. `arith`, `memref`, `scf` and `vector` ops are converted too, and host code is not.

  Each kernel needs `spirv.entry_point_abi`, which gives its workgroup size. A shader has no parameters, so argument `i`
  is marked as binding `i` of descriptor set 0, unless every argument has its own `spirv.interface_var_abi`. A memref
  becomes a flat array with no descriptor, so its strides must be static.

  Follow it with `spirv.module(spirv-lower-abi-attrs, spirv-update-vce)`. The first turns those marks into global variables,
  an entry point and an execution mode. The second records the version and the capabilities that the module needs.
syntax: "convert-gpu-to-spirv{use-64bit-index=BOOL}"
see: [spirv-attach-target, gpu-module-to-binary, gpu-decompose-memrefs, convert-gpu-to-llvm-spv]
changes:
  20: The variables for arguments are read in the order of the arguments.
  22: It takes its target from a module's `targets`. Before, it needed the attribute `spirv.target_env`.
  24: An element whose index is in bounds is reached with `spirv.InBoundsAccessChain`.
options:
  use-64bit-index: {type: bool, default: "false", doc: "Whether `index` has 64 bits, and not 32. OpenCL's pointers get the same width."}

passes: 'convert-gpu-to-spirv{{ options | between("{", "}") }}'
let:
  options: ""
  with_interface: convert-gpu-to-spirv, spirv.module(spirv-lower-abi-attrs)
  shader: "#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>"
  kernel: "#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>"
  # A route attaches its own target.
  attached: "{{ '' if route else shader }}"
  size: [4, 3, 2]
  entry: "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [{{ size }}]>"
  bindings: ["", ""]
  type: memref<4x6xf32>
  work: "memref.store %value, %data[%y, %x] : {{ type }}"
  others: ""
context: file
form: |
  gpu.module @kernels {{ attached | between("[", "]") }} {
    gpu.func @fill(%value: f32 {{ bindings[0] | between("{spirv.interface_var_abi = #spirv.interface_var_abi<", ">}") }}, %data: {{ type }} {{ bindings[1] | between("{spirv.interface_var_abi = #spirv.interface_var_abi<", ">}") }}) kernel {{ entry | between("attributes {", "}") }} {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      {{ work | indent(4) }}
      gpu.return
    }
    {{ others | indent(2) }}
  }

rules:
  same-result:
    text: The shader or kernel computes what the `gpu.func` did.
  entry-point:
    text: Each kernel has `spirv.entry_point_abi`. A remark before the error says that it is missing.
    error: failed to legalize operation 'gpu.func'
    rejects: {entry: {absent: "", known-size-only: "known_block_size = array<i32: 4, 3, 2>"}}
  all-bindings-or-none:
    text: If one argument has `spirv.interface_var_abi`, all do.
    error: failed to legalize operation 'gpu.func'
    rejects: {bindings: {first-only: ["(0, 0), StorageBuffer", ""], second-only: ["", "(0, 1)"]}}
  static-strides:
    text: A memref that is accessed has static strides and a static offset.
    error: failed to legalize operation '{{ "gpu.func" if "offset" in type else "memref.store" }}'
    rejects: {type: {row-length: "memref<4x?xf32>", offset: "memref<4x6xf32, strided<[6, 1], offset: ?>>"}}
    accepts: {type: {row-count: "memref<?x6xf32>"}}
  within-target:
    text: The code needs no capability that the target lacks.
    error: failed to legalize
    rejects: {work: {shuffle: "%c1 = arith.constant 1 : i32\n%c32 = arith.constant 32 : i32\n%other, %valid = gpu.shuffle xor %value, %c1, %c32 : f32"}}

lowering:
  one-module-each:
    doc: Each GPU module gives one SPIR-V module, with its own kernels and its own flavour.
    after: |
      gpu.module @more [{{ kernel }}] {
        gpu.func @idle() kernel attributes { {{- entry }}} {
          gpu.return
        }
      }
    expect: |
      spirv.module @__spv__kernels Logical GLSL450
      spirv.func @fill(...interface_var_abi<(0, 0)...interface_var_abi<(0, 1)
      not spirv.module
      not @idle
      gpu.module @kernels
      gpu.module @more
      spirv.module @__spv__more Physical32 OpenCL
      not @fill
      spirv.func @idle(
      not spirv.module
  target-from-parent:
    let: {attached: ""}
    before: module attributes {spirv.target_env = {{ kernel }}} {
    after: "}"
    expect: spirv.module @__spv__kernels Physical32 OpenCL
  host-untouched:
    after: |
      func.func @host(%value: f32) -> f32 {
        %twice = arith.addf %value, %value : f32
        return %twice : f32
      }
    expect: |
      func.func @host(%value: f32)
      arith.addf %value, %value
  index-width:
    vary: {bits: [32, 64]}
    let:
      attached: "{{ kernel }}"
      options: use-64bit-index={{ bits == 64 }}
    expect: |
      spirv.module @__spv__kernels Physical{{ bits }} OpenCL
      built_in("LocalInvocationId") : !spirv.ptr<vector<3xi{{ bits }}>, Input>
      spirv.IMul %_, %_ : i{{ bits }}
  wide-index-in-shader:
    doc: Vulkan's ids have 32 bits, and are widened.
    routes: vulkan
    let: {options: use-64bit-index=true}
    expect: |
      %id = spirv.CompositeExtract %_[0 : i32] : vector<3xi32>
      spirv.UConvert %id : i32 to i64
  workgroup-size:
    vary: {size: {three-axes: [4, 3, 2], one: [1, 1, 1], largest: [1024, 1, 1]}}
    passes: "{{ with_interface }}"
    expect: |
      spirv.func @fill()
      spirv.EntryPoint "GLCompute" @fill, @__builtin__LocalInvocationId__
      spirv.ExecutionMode @fill "LocalSize", {{ size }}
  kernel-entry-point:
    doc: An OpenCL kernel keeps its parameters, and may ask for a subgroup size.
    passes: convert-gpu-to-spirv, gpu.module(spirv.module(spirv-lower-abi-attrs))
    let:
      attached: '{{ kernel | replace("Int64", "SubgroupDispatch") | replace("v1.0", "v1.1") }}'
      entry: "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [{{ size }}], subgroup_size = 16>"
    gone: bind(
    expect: |
      spirv.func @fill(%_: f32, %_: !spirv.ptr<!spirv.array<24 x f32>, CrossWorkgroup>)
      spirv.EntryPoint "Kernel" @fill
      spirv.ExecutionMode @fill "LocalSize", 4, 3, 2
      spirv.ExecutionMode @fill "SubgroupSize", 16
  two-kernels:
    doc: Each has its own entry point, size and bindings.
    passes: "{{ with_interface }}"
    let:
      others: |
        gpu.func @idle(%unused: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
          gpu.return
        }
    expect:
      - spirv.GlobalVariable @idle_arg_0 bind(0, 0)
      - spirv.ExecutionMode @fill "LocalSize", 4, 3, 2
      - spirv.ExecutionMode @idle "LocalSize", 8, 1, 1
      - spirv.EntryPoint "GLCompute" @idle$
  bindings:
    doc: A scalar is wrapped in a buffer of its own, and loaded on entry.
    since: 20
    vary:
      bindings: {default: ["", ""], given: ["(2, 5), StorageBuffer", "(1, 3)"], uniform: ["(0, 1), Uniform", "(0, 0)"]}
    passes: "{{ with_interface }}"
    let:
      scalar: '{{ (bindings[0] or "(0, 0), StorageBuffer").rsplit(", ", 1) }}'
    expect: |
      spirv.GlobalVariable @fill_arg_0 bind{{ scalar[0] }} : !spirv.ptr<!spirv.struct<(f32 [0])>, {{ scalar[1] }}>
      spirv.GlobalVariable @fill_arg_1 bind{{ bindings[1] or "(0, 1)" }} : !spirv.ptr<!spirv.struct<(!spirv.array<24 x f32, stride=4> [0])>, StorageBuffer>
      %wrapper = spirv.mlir.addressof @fill_arg_0
      %field = spirv.AccessChain %wrapper[%_]
      %value = spirv.Load "{{ scalar[1] }}" %field : f32
      %data = spirv.mlir.addressof @fill_arg_1
      %element = spirv.AccessChain %data[%_, %_]
      spirv.Store "StorageBuffer" %element, %value : f32
  versions:
    doc: The module is valid for every version that a target may name.
    routes: [vulkan, opencl]
    vary: {version: [v1.0, v1.1, v1.2, v1.3, v1.4, v1.5, v1.6]}
    passes: ""
    let:
      capabilities: "{{ 'Shader' if route == 'vulkan' else 'Kernel, Addresses, Int64' }}"
      extensions: "{{ 'SPV_KHR_storage_buffer_storage_class' if route == 'vulkan' }}"
    expect: spirv.func @fill(
  load-and-store:
    doc: The offset and the strides give a place in a flat array.
    routes: [vulkan, opencl]
    passes: ""
    let:
      type: "memref<3x4xf32, strided<[20, 2], offset: 5>>"
      work: |
        %old = memref.load %data[%y, %x] : {{ type }}
        %new = arith.subf %old, %value : f32
        memref.store %new, %data[%y, %x] : {{ type }}
    expect: |
      spirv.func @fill(%value: f32.., %data: !spirv.ptr<
      %x = spirv.CompositeExtract %_[0 : i32]
      %y = spirv.CompositeExtract %_[1 : i32]
      %offset = spirv.Constant 5
      %twenty = spirv.Constant 20
      %rows = spirv.IMul %y, %twenty
      %start = spirv.IAdd %rows, %offset
      %two = spirv.Constant 2
      %columns = spirv.IMul %x, %two
      %place = spirv.IAdd %columns, %start
      %element = spirv.AccessChain %data[...%place]
      %old = spirv.Load ... %element : f32
      %new = spirv.FSub %old, %value
      spirv.Store ... %new : f32
  if:
    doc: A result passes through a variable that each branch stores to.
    routes: [vulkan, opencl]
    passes: ""
    let:
      work: |
        %below = arith.cmpi ult, %x, %y : index
        %chosen = scf.if %below -> f32 {
          scf.yield %value : f32
        } else {
          %negated = arith.negf %value : f32
          scf.yield %negated : f32
        }
        memref.store %chosen, %data[%y, %x] : {{ type }}
    expect: |
      spirv.func @fill(%value: f32
      %below = spirv.ULessThan
      %result = spirv.Variable
      spirv.mlir.selection
      spirv.BranchConditional %below, ^bb1, ^bb2
      spirv.Store "Function" %result, %value
      ^bb2:
      %negated = spirv.FNegate %value
      spirv.Store "Function" %result, %negated
      spirv.mlir.merge
      %chosen = spirv.Load "Function" %result
      spirv.Store ... %chosen : f32
  for:
    where: release >= 22 or not compare
    routes: [vulkan, opencl]
    vary: {compare: {signed: "", unsigned: unsigned}}
    passes: ""
    let:
      work: |
        %c2 = arith.constant 2 : index
        scf.for {{ compare }} %i = %y to %x step %c2 {
          memref.store %value, %data[%y, %i] : {{ type }}
        }
    expect: |
      %x = spirv.CompositeExtract %_[0 : i32]
      %y = spirv.CompositeExtract %_[1 : i32]
      %step = spirv.Constant 2
      spirv.mlir.loop
      spirv.Branch ^bb1(%y :
      ^bb1(%i:
      %more = spirv.{{ "U" if compare else "S" }}LessThan %i, %x
      spirv.BranchConditional %more, ^bb2, ^bb3
      spirv.Store
      %next = spirv.IAdd %i, %step
      spirv.Branch ^bb1(%next :
  atomic:
    routes: [vulkan, opencl]
    passes: ""
    let:
      type: memref<4x6xi32>
      work: |
        %one = arith.constant 1 : i32
        %old = memref.atomic_rmw addi %one, %data[%y, %x] : (i32, {{ type }}) -> i32
    expect: |
      %one = spirv.Constant 1 : i32
      %element = spirv.AccessChain
      spirv.AtomicIAdd <Device> ... %element, %one
  function:
    routes: [vulkan, opencl]
    passes: ""
    let:
      others: |
        func.func @negate(%value: f32) -> f32 {
          %negated = arith.negf %value : f32
          return %negated : f32
        }
      work: |
        %negated = func.call @negate(%value) : (f32) -> f32
        memref.store %negated, %data[%y, %x] : {{ type }}
    expect: |
      spirv.func @fill(%value: f32
      %negated = spirv.FunctionCall @negate(%value)
      spirv.Store ... %negated : f32
      spirv.func @negate(

execution:
  loops:
    doc: Each thread loops up to a bound of its own, and carries a value.
    proves: same-result
    routes: [vulkan, opencl]
    vary:
      - {statement: [for, while], lower: [0, -3], step: [1, 4], bounds: {some: [1, 2, 3, 4, 5, 6, 8, 9]}}
      - {statement: [for, while], lower: 2, step: 1, bounds: {empty-too: [3, 2, 1, -5, 6, 2, 0, 4]}}
    passes: ""
    context: launched-kernel
    let:
      block: [8, 1, 1]
      fold: |
        %tripled = arith.muli %state, %three : i32
        %next = arith.addi %tripled, %i : i32
    buffers:
      trips: {type: memref<8xi32>, fill: "{{ bounds }}"}
      results: {type: memref<8xi32>}
    form: |
      %thread = gpu.thread_id x
      %upper = memref.load %trips[%thread] : memref<8xi32>
      %lower = arith.constant {{ lower }} : i32
      %step = arith.constant {{ step }} : i32
      %three = arith.constant 3 : i32
      %seven = arith.constant 7 : i32
      {% if statement == "for" %}
      %result = scf.for %i = %lower to %upper step %step iter_args(%state = %seven) -> i32 : i32 {
        {{ fold | indent(2) }}
        scf.yield %next : i32
      }
      {% else %}
      %end, %result = scf.while (%at = %lower, %so_far = %seven) : (i32, i32) -> (i32, i32) {
        %more = arith.cmpi slt, %at, %upper : i32
        scf.condition(%more) %at, %so_far : i32, i32
      } do {
      ^bb0(%i: i32, %state: i32):
        {{ fold | indent(2) }}
        %after = arith.addi %i, %step : i32
        scf.yield %after, %next : i32, i32
      }
      {% endif %}
      memref.store %result, %results[%thread] : memref<8xi32>
    reference: passes.loop_hashes
  branches:
    doc: Lanes of one subgroup take different branches of nested conditions.
    proves: same-result
    routes: [vulkan, opencl]
    vary: {version: [v1.3, v1.4, v1.6]}
    passes: ""
    context: launched-kernel
    let: {block: [37, 1, 1]}
    buffers:
      values: {type: memref<37xi32>, fill: special}
      results: {type: memref<37xi32>, fill: 0}
    form: |
      %thread = gpu.thread_id x
      %zero = arith.constant 0 : i32
      %value = memref.load %values[%thread] : memref<37xi32>
      %nonzero = arith.cmpi ne, %value, %zero : i32
      scf.if %nonzero {
        %negative = arith.cmpi slt, %value, %zero : i32
        %sign = scf.if %negative -> i32 {
          %down = arith.constant -1 : i32
          scf.yield %down : i32
        } else {
          %up = arith.constant 1 : i32
          scf.yield %up : i32
        }
        memref.store %sign, %results[%thread] : memref<37xi32>
      }
    reference: passes.signs
  element-types:
    doc: Elements are moved whole. A target without narrow types packs them into words.
    proves: same-result
    routes: vulkan
    vary:
      - {element: [i8, i16, i64, f16, f32, f64]}
      - {element: [i8, i16], capabilities: Shader}
      - {element: i32, options: {wide-index: use-64bit-index=true}}
    passes: ""
    context: launched-kernel
    let: {block: [36, 1, 1], type: "memref<36x{{ element }}>"}
    buffers:
      values: {type: "{{ type }}", fill: special}
      results: {type: "{{ type }}"}
    form: |
      %thread = gpu.thread_id x
      %last = arith.constant 35 : index
      %opposite = arith.subi %last, %thread : index
      %value = memref.load %values[%thread] : {{ type }}
      memref.store %value, %results[%opposite] : {{ type }}
    reference: passes.reversed_values
  layout:
    doc: A store follows the strides of its memref.
    proves: same-result
    routes: [vulkan, opencl]
    passes: ""
    context: launched-kernel
    let: {block: [7, 5, 1], type: "memref<5x7xi32, strided<[1, 5]>>"}
    buffers:
      values: {type: memref<5x7xi32>, fill: count}
      results: {type: "{{ type }}"}
    form: |
      %column = gpu.thread_id x
      %row = gpu.thread_id y
      %value = memref.load %values[%row, %column] : memref<5x7xi32>
      memref.store %value, %results[%row, %column] : {{ type }}
    reference: passes.column_major
