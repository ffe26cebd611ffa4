format: 1
name: gpu.func
kind: op
group: Kernels and launches
extends: attributions
summary: Defines a kernel, or another function that runs on the device.
description: |
  With `kernel`, the function is an entry point for `gpu.launch_func`. Every thread of the grid runs the body
  once, on the same arguments, and tells itself from the others by ops such as `gpu.thread_id`. Threads run in no
  set order, and can rely on one another's writes only across a synchronizing op such as `gpu.barrier`. The
  keyword is shorthand for the unit attribute `gpu.kernel`.

  Attributions declare buffers that live as long as the call: one copy of a `workgroup` buffer for each block,
  and one of a `private` buffer for each thread. They follow the arguments in the entry block, are no part of the
  function's type, and need a static shape to be lowered.

  The `known_*_size` attributes promise how the kernel will be launched, so that a compiler can fold sizes and
  bound ids. SPIR-V takes its workgroup size from `spirv.entry_point_abi` instead.

  Without `kernel` the function may return values, but `func.call` cannot name it. Write a helper that a kernel
  calls as a `func.func` in the same `gpu.module`.

  Arguments and attributions hold values bit for bit.
syntax: |
  gpu.func @name(%argument: TYPE, ...) [-> RESULTS]
      [workgroup(%buffer : MEMREF, ...)] [private(%buffer : MEMREF, ...)]
      [kernel] [attributes {...}] { ... }
see: [gpu.module, gpu.launch_func, gpu.return, gpu.address_space, gpu.launch]
changes:
  20: The conversion to LLVM-SPV lowers it.
  22: "`known_cluster_size` was added."
  24: >-
    `kernel`, `sym_name` and `workgroup_attributions` are properties, and a count of 0 is left out. `gpu.kernel` still
    prints as the keyword.

attributes:
  function_type:
    is: FunctionTypeAttr
    value: "({{ inputs.values() | list }}) -> {{ 'f32' if returns else '()' }}"
    doc: The types of the arguments and results, without attributions.
  arg_attrs:
    is: DictArrayAttr
    optional: true
    value: "{{ argument_note | between('[', ']') }}"
    doc: A dictionary of attributes for each argument.
  res_attrs:
    is: DictArrayAttr
    optional: true
    value: "{{ result_note | between('[', ']') }}"
    doc: One for each result.
  workgroup_attrib_attrs:
    is: DictArrayAttr
    optional: true
    value: "{{ '[' ~ aligned ~ ']' if label.workgroup == 'aligned' }}"
    doc: One for each workgroup attribution. `llvm.align` sets its alignment in bytes.
  private_attrib_attrs:
    is: DictArrayAttr
    optional: true
    value: "{{ '[' ~ aligned ~ ']' if label.private == 'aligned' }}"
    doc: One for each private attribution.
  known_block_size:
    is: GPU_OptionalDimSizeHintAttr
    optional: true
    value: "{{ known.get('block') | between('array<i32: ', '>') }}"
    doc: The threads in a block, along x, y and z, at every launch.
  known_grid_size:
    is: GPU_OptionalDimSizeHintAttr
    optional: true
    value: "{{ known.get('grid') | between('array<i32: ', '>') }}"
    doc: The blocks in the grid at every launch.
  known_cluster_size:
    is: GPU_OptionalDimSizeHintAttr
    optional: true
    value: "{{ known.get('cluster') | between('array<i32: ', '>') }}"
    doc: The blocks in a cluster at every launch.
  sym_name: {is: SymbolNameAttr, discardable: true, value: '"work"', doc: The function's name in its module.}
  gpu.kernel: {is: UnitAttr, optional: true, discardable: true, value: "{{ 'unit' if keyword }}", doc: Marks a kernel.}
regions:
  body:
    is: AnyRegion
    doc: The code. Its entry block takes the arguments, then the workgroup attributions, then the private ones.
    value: |
      {{ (signature + attributed) | between("^bb0(", "):") | replace(" {llvm.align = 64: i64}", "") }}
        {{ exit }}
traits: ["HasParent<gpu.module>", AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove, AffineScope]

context: symbol-table
routes: [nvvm, rocdl, vulkan, opencl, llvm-spv]
form: |
  gpu.func @work({{ signature }}{{ argument_note | between(" ") }}) {{ arrow }} {{ attributions }} {{ keyword }} {{ promises | between("attributes {", "}") }} {
    {{ code | indent(2) }}
    {{ exit }}
  }
generic: |
  {% if release >= 24 %}
  function_type = ({{ inputs.values() | list }}) -> {{ "f32" if returns else "()" }}{{ ", kernel" if keyword }}, ...sym_name = "work"...{{ "workgroup_attributions = %d : i64" % workgroup | length if workgroup }}}> ({$
  {{ (signature + attributed) | between("^bb0(", "):") | replace(" {llvm.align = 64: i64}", "") }}
  }) : () -> ()$
  {% endif %}
parameters:
  role: [kernel, device, noted-result, returning]
  inputs:
    scalar: {x: f32}
    none: {}
    noted: {x: f32}
    strided: {data: "memref<?x?xf32, strided<[?, 1], offset: ?>>"}
    unranked: {data: memref<*xf32>}
    vector: {lanes: vector<4xi32>}
    several: {x: f32, n: index, small: i16, data: memref<8x4xf32>}
  known:
    none: {}
    block: {block: [8, 4, 2]}
    grid: {block: [8, 4, 2], grid: [6, 10, 14]}
    cluster: {block: [8, 4, 2], cluster: [2, 1, 3]}
  workgroup:
    none: []
    one: ["%tile : memref<32xf32, {{ in_workgroup }}>"]
    aligned: ["%tile : memref<32xf32, {{ in_workgroup }}> {{ aligned }}"]
    several: ["%tile : memref<4x8xf16, {{ in_workgroup }}>", "%flag : memref<i32, {{ in_workgroup }}>"]
  private:
    none: []
    one: ["%own : memref<3xf32, {{ in_private }}>"]
    aligned: ["%own : memref<3xf32, {{ in_private }}> {{ aligned }}"]
    several: ["%own : memref<2x3xi64, {{ in_private }}>", "%sum : memref<f32, {{ in_private }}>"]
where: release >= 22 or "cluster" not in known
let:
  on_device: true
  aligned: "{llvm.align = 64 : i64}"
  keyword: "{{ 'kernel' if role == 'kernel' }}"
  returns: "{{ role in ('returning', 'noted-result') }}"
  argument_note: "{{ '{llvm.noundef}' if label.inputs == 'noted' }}"
  result_note: "{{ '{llvm.noundef}' if role == 'noted-result' }}"
  signature: "{{ inputs.items() | map('join', ': ') | map('between', '%') | list }}"
  arrow: "{{ '-> (f32 ' ~ result_note ~ ')' if result_note else '-> f32' if returns }}"
  promises: >-
    {% for level, sizes in known.items() %}known_{{ level }}_size = array<i32: {{ sizes }}>{{ ", " if not loop.last }}{% endfor %}
  code: ""
  exit: "gpu.return {{ '%x : f32' if returns }}"

examples:
  one-promise:
    doc: Each known size can stand alone.
    vary: {known: {only-grid: {grid: [6, 10, 14]}, only-cluster: {cluster: [2, 1, 3]}}}
  kernel-attribute:
    doc: The attribute prints as the keyword.
    proves: kernel-keyword
    let: {keyword: kernel}
    form: |
      gpu.func @work(%x: f32) attributes {gpu.kernel} {
        gpu.return
      }
    prints: "gpu.func @work(%x: f32) kernel {"
    generic: '{{ "function_type = (f32) -> (), ...sym_name" if release >= 24 }}'
  later-notes:
    doc: A dictionary stays with its own argument or attribution when the others have none.
    form: |
      gpu.func @work(%x: f32, %y: f32 {llvm.noundef}) workgroup(%a : memref<f32, 3>, %b : memref<f32, 3> {{ aligned }}) private(%c : memref<f32, 5> {{ aligned }}, %d : memref<f32, 5>) kernel {
        gpu.return
      }
    generic: >-
      arg_attrs = [{}, {llvm.noundef}], function_type = (f32, f32) -> (),{{ " kernel," if release >= 24 }}
      private_attrib_attrs = [{{ aligned }}, {}],{{ ' sym_name = "work",' if release >= 24 }}
      workgroup_attrib_attrs = [{}, {{ aligned }}]{{ ", workgroup_attributions = 2 : i64" if release >= 24 }}}>

rules:
  kernel-keyword:
    text: "`kernel` and the attribute `gpu.kernel` mean the same."
  kernel-returns-nothing:
    text: A kernel has no results.
    error: expected void return type for kernel function
    rejects: {role: returning, keyword: kernel}
  named-arguments:
    text: The custom form names its arguments.
    error: gpu.func requires named arguments
    edits:
      bare-type: {replace: "%x: f32", with: f32}
  has-body:
    text: The function has a body. There are no declarations.
    error: expected body with at least one block
    edits:
      empty-region: {given: {inputs: none}, generic: true, replace: gpu.return, with: ""}
      declaration: {replace: " {\n    gpu.return\n  }", with: "", error: "expected '{' to begin a region"}
      no-terminator: {generic: true, replace: gpu.return, with: "", error: "empty block: expect at least a terminator"}
  terminated:
    text: Each block ends in `gpu.return` or another terminator.
    error: block with no terminator
    edits:
      other-op: {replace: gpu.return, with: gpu.barrier}
  entry-arguments:
    text: The entry block has an argument for each input and each workgroup attribution.
    error: expected at least 2 arguments to body region
    edits:
      no-attribution: {generic: true, replace: "workgroup_attributions = 0", with: "workgroup_attributions = 1"}
      no-input: {generic: true, replace: "(f32) -> ()", with: "(f32, f32) -> ()"}
      negative-count: {generic: true, replace: "workgroup_attributions = 0", with: "workgroup_attributions = -1", error: "'gpu.func' op"}
  entry-types:
    text: The entry block's first arguments have the types of the inputs.
    error: "expected body region argument #0 to be of type 'f64', got 'f32'"
    edits:
      first: {generic: true, replace: "(f32) -> ()", with: "(f64) -> ()"}
      last:
        given: {inputs: several}
        generic: true
        replace: "%data: memref<8x4xf32>"
        with: "%data: memref<4x8xf32>"
        error: "expected body region argument #3 to be of type"
  has-name:
    text: The function has a name.
    error: requires string attribute 'sym_name'
    edits:
      generic: {generic: true, replace: 'sym_name = "work", ', with: ""}
      custom: {replace: "@work", with: "", error: "expected valid '@'-identifier for symbol name"}
  notes-per-argument:
    text: "`arg_attrs` and `res_attrs` have one entry for each argument and each result."
    error: to have the same number of elements as the number of function
    edits:
      arguments: {given: {inputs: noted}, generic: true, replace: "[{llvm.noundef}]", with: "[{llvm.noundef}, {}]"}
      results: {given: {role: noted-result}, generic: true, replace: "[{llvm.noundef}]", with: "[{llvm.noundef}, {}]"}
  isolated:
    text: The body uses no value from outside.
    error: using value defined outside the region
    before: "%outside = arith.constant 1.0 : f32"
    edits:
      outer-value: {given: {role: returning}, generic: true, replace: "gpu.return %x", with: "gpu.return %outside"}
  not-callable:
    text: "`func.call` cannot name a `gpu.func`."
    error: "'helper' does not reference a valid function"
    before: |
      func.func @helper() {
        func.return
      }
    let: {code: "func.call @helper() : () -> ()"}
    edits:
      gpu-func: {replace: "func.func @helper() {\n    func.return", with: "gpu.func @helper() {\n    gpu.return"}
  static-attributions:
    text: A conversion to LLVM refuses an attribution whose shape is not static.
    error: gpu.func
    passes: gpu.module(convert-gpu-to-nvvm)
    edits:
      workgroup: {given: {workgroup: one}, replace: 32xf32, with: "?xf32"}
      private: {given: {private: one}, replace: 3xf32, with: "?xf32"}
  every-thread:
    text: Each thread runs the body once, and follows its own path through it.
  calls:
    text: A kernel may call a `func.func` of its module.
  known-sizes-hold:
    text: A kernel is launched only with the sizes that it states.
    undefined: true

lowering:
  entry-point:
    doc: Only a kernel becomes an entry point.
    routes: [nvvm, rocdl, llvm-spv]
    proves: kernel-keyword
    vary: {role: [kernel, device]}
    let:
      kernel:
        nvvm: "llvm.func @work(%x: f32) attributes {gpu.kernel, nvvm.kernel}"
        rocdl: "llvm.func @work(%x: f32) attributes {gpu.kernel, rocdl.kernel}"
        llvm-spv: "llvm.func spir_kernelcc @work(%x: f32) attributes {gpu.kernel}"
      device: "llvm.func {{ 'spir_funccc' if route == 'llvm-spv' }} @work(%x: f32) {"
      entry: {nvvm: .entry work, rocdl: .amdhsa_kernel work, llvm-spv: ""}
    expect: "{{ kernel[route] if keyword else device }}"
    assembly: "{{ entry[route] if keyword }}"
  spirv-entry-point:
    routes: [vulkan, opencl]
    vary: {known: block}
    expect: |
      spirv.module @__spv__kernels
      spirv.func @work(%x: f32...spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 4, 2]{{ ", subgroup_size = %d" % subgroup_size if route == "opencl" }}>
      spirv.Return
  bindings:
    doc: For Vulkan, the arguments are bound in order, in descriptor set 0.
    routes: vulkan
    vary: {inputs: {many: {a: f32, b: i32, c: memref<4xf32>, d: f32, e: memref<i32>, f: memref<2xi32>}}}
    assemble: false
    expect: |
      {% for argument in inputs %}
      spirv.interface_var_abi<(0, {{ loop.index0 }})
      {% endfor %}
  memref-arguments:
    doc: A memref arrives as two pointers, an offset, its sizes and its strides.
    routes: [nvvm, rocdl]
    vary: {inputs: strided}
    let:
      code: |
        %c1 = arith.constant 1 : index
        %value = memref.load %data[%c1, %c1] : {{ inputs.data }}
        %twice = arith.addf %value, %value : f32
        memref.store %twice, %data[%c1, %c1] : {{ inputs.data }}
    expect: |
      @work(%base: !llvm.ptr, %start: !llvm.ptr, %offset: i64, %rows: i64, %columns: i64, %row_step: i64, %column_step: i64)
      llvm.insertvalue %base, %_[0]
      llvm.insertvalue %start, %_[1]
      llvm.insertvalue %offset, %_[2]
      llvm.insertvalue %rows, %_[3, 0]
      llvm.insertvalue %row_step, %_[4, 0]
      llvm.insertvalue %columns, %_[3, 1]
      llvm.insertvalue %column_step, %_[4, 1]
  notes:
    doc: Attributes of arguments and results are kept.
    routes: [nvvm, rocdl, llvm-spv]
    vary: [{inputs: noted}, {role: noted-result}]
    expect: "@work(%x: f32{{ argument_note | between(' ') }}) {{ arrow }}"
  known-sizes:
    routes: [nvvm, rocdl, llvm-spv]
    vary: {known: [block, grid, cluster]}
    let:
      level: "{{ label.known }}"
      stated:
        nvvm: "{{ 'nvvm.cluster_dim = array<i32: 2, 1, 3>, ' if level == 'cluster' }}nvvm.kernel, nvvm.maxntid = array<i32: 8, 4, 2>"
        rocdl: 'rocdl.flat_work_group_size = "64,64", rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 8, 4, 2>'
        llvm-spv: "reqd_work_group_size = array<i32: 8, 4, 2>"
      directive: {nvvm: ".maxntid 8, 4, 2", rocdl: ".max_flat_workgroup_size: 64", llvm-spv: ""}
    expect: "@work(...gpu.known_{{ level }}_size = array<i32: {{ known[level] }}>...{{ stated[route] }}"
    assembly: "{{ directive[route] }}"
  workgroup-globals:
    doc: Each workgroup attribution becomes a global in the target's shared memory.
    routes: [nvvm, rocdl]
    vary: {workgroup: [aligned, several]}
    let:
      arrays: {aligned: [32 x f32], several: [32 x f16, 1 x i32]}
    expect: |
      {% for array in arrays[label.workgroup] %}
      llvm.mlir.global internal @__wg_work_{{ loop.index0 }}() {addr_space = 3 : i32{{ ", alignment = 64 : i64" if label.workgroup == "aligned" }}} : !llvm.array<{{ array }}>
      {% endfor %}
      @work(%x: f32)
      {% for array in arrays[label.workgroup] %}
      %global = llvm.mlir.addressof @__wg_work_{{ loop.index0 }} : !llvm.ptr<3>
      %start = llvm.getelementptr %global[0, 0]
      llvm.insertvalue %start, %_[1]
      %offset = llvm.mlir.constant(0 : index)
      llvm.insertvalue %offset, %_[2]
      {% endfor %}
  workgroup-arguments:
    doc: Each workgroup attribution becomes one more argument, which says how large it is.
    routes: llvm-spv
    vary: {workgroup: several}
    expect: |
      @work(%x: f32, %tile: !llvm.ptr<3> {..workgroup_attribution<32 : i64, f16>}, %flag: !llvm.ptr<3> {..workgroup_attribution<1 : i64, i32>})
      llvm.insertvalue %tile, %_[1]
      %offset = llvm.mlir.constant(0 : index)
      llvm.insertvalue %offset, %_[2]
      llvm.insertvalue %flag, %_[1]
  private-allocas:
    doc: Each private attribution is allocated on the thread's stack.
    routes: [nvvm, rocdl, llvm-spv]
    vary: {private: [aligned, several]}
    let:
      arrays: {aligned: [[3, "f32 {alignment = 64 : i64}"]], several: [[6, i64], [1, f32]]}
    expect: |
      {% for count, element in arrays[label.private] %}
      %count = llvm.mlir.constant({{ count }} : i64)
      %start = llvm.alloca %count x {{ element }} : (i64) -> !llvm.ptr{{ "<5>" if route == "rocdl" }}$
      llvm.insertvalue %start, %_[1]
      {% endfor %}
  unusual-attributions:
    doc: Other element types, sizes and memory spaces.
    routes: nvvm
    vary:
      - workgroup:
          numbered: ["%tile : memref<4xf32, 3>"]
          empty: ["%tile : memref<0xf32, {{ in_workgroup }}>"]
          vectors: ["%tile : memref<4xvector<4xf32>, {{ in_workgroup }}>"]
          indices: ["%tile : memref<4xindex, {{ in_workgroup }}>"]
          default-space: ["%tile : memref<4xf32>"]
      - private: {numbered: ["%own : memref<4xf32, 5>"]}
  strided-attribution:
    doc: The storage reaches the last element that the layout can address.
    routes: nvvm
    vary:
      - {workgroup: {padded: ["%tile : memref<4x4xf32, strided<[5, 1]>, {{ in_workgroup }}>"]}}
    expect: "not !llvm.array<16 x f32>"

execution:
  workgroup-memory: {context: launched-kernel}
  private-memory: {context: launched-kernel}
  both-memories: {context: launched-kernel}
  branches:
    doc: Neighbouring threads take different arms of nested conditionals, and some store nothing.
    proves: every-thread
    context: launched-kernel
    let: {block: [45, 1, 1]}
    buffers:
      values: {type: memref<45xi32>, fill: special}
      results: {type: memref<45xi32>, fill: count}
    form: |
      %thread = gpu.thread_id x
      %value = memref.load %values[%thread] : memref<45xi32>
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %low = arith.andi %value, %one : i32
      %odd = arith.cmpi ne, %low, %zero : i32
      %negative = arith.cmpi slt, %value, %zero : i32
      scf.if %odd {
        %result = scf.if %negative -> i32 {
          %negated = arith.subi %zero, %value : i32
          scf.yield %negated : i32
        } else {
          %halved = arith.shrui %value, %one : i32
          scf.yield %halved : i32
        }
        memref.store %result, %results[%thread] : memref<45xi32>
      }
    reference: kernels.branches
  counted-loop:
    doc: Thread `t` sums every `step`-th of the first `t + least` values, so that trip counts differ.
    proves: every-thread
    vary: [{least: 1, step: [1, 4]}, {least: 0, step: 1}]
    context: launched-kernel
    let: {block: [45, 1, 1]}
    buffers:
      values: {type: memref<45xi32>, fill: special}
      results: {type: memref<45xi32>}
    form: |
      %thread = gpu.thread_id x
      %start = arith.constant 0 : index
      %step = arith.constant {{ step }} : index
      %least = arith.constant {{ least }} : index
      %end = arith.addi %thread, %least : index
      %seed = arith.constant 7 : i32
      %total = scf.for %i = %start to %end step %step iter_args(%sum = %seed) -> i32 {
        %value = memref.load %values[%i] : memref<45xi32>
        %next = arith.addi %sum, %value : i32
        scf.yield %next : i32
      }
      memref.store %total, %results[%thread] : memref<45xi32>
    reference: kernels.sums_before
  open-loop:
    doc: Each thread halves its value until none is left, and counts the steps.
    proves: every-thread
    context: launched-kernel
    let: {block: [45, 1, 1]}
    buffers:
      values: {type: memref<45xi32>, fill: special}
      results: {type: memref<45xi32>}
    form: |
      %thread = gpu.thread_id x
      %value = memref.load %values[%thread] : memref<45xi32>
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %end:2 = scf.while (%rest = %value, %steps = %zero) : (i32, i32) -> (i32, i32) {
        %more = arith.cmpi ne, %rest, %zero : i32
        scf.condition(%more) %rest, %steps : i32, i32
      } do {
      ^bb0(%rest: i32, %steps: i32):
        %half = arith.shrui %rest, %one : i32
        %counted = arith.addi %steps, %one : i32
        scf.yield %half, %counted : i32, i32
      }
      memref.store %end#1, %results[%thread] : memref<45xi32>
    reference: kernels.bit_lengths
  helper:
    doc: The kernel calls a function that calls another.
    proves: calls
    context: launched-kernel
    let:
      block: [37, 1, 1]
      declarations: |
        func.func @minus(%a: i32, %b: i32) -> i32 {
          %difference = arith.subi %a, %b : i32
          return %difference : i32
        }
        func.func @subtract_from(%a: i32, %b: i32) -> i32 {
          %difference = func.call @minus(%b, %a) : (i32, i32) -> i32
          return %difference : i32
        }
    buffers:
      values: {type: memref<37xi32>, fill: special}
      results: {type: memref<37xi32>}
    form: |
      %thread = gpu.thread_id x
      %last = arith.constant 36 : index
      %other = arith.subi %last, %thread : index
      %mine = memref.load %values[%thread] : memref<37xi32>
      %theirs = memref.load %values[%other] : memref<37xi32>
      %difference = func.call @subtract_from(%mine, %theirs) : (i32, i32) -> i32
      memref.store %difference, %results[%thread] : memref<37xi32>
    reference: kernels.mirror_difference
