format: 1
name: gpu-kernel-outlining
extends: launch-pass
summary: Turns each `gpu.launch` into a kernel and a `gpu.launch_func`.
description: |
  Each launch's body becomes a `gpu.func` in a new `gpu.module`, placed after the function that held the launch.
  Both are named `FUNCTION_kernel`, unless the launch gives names. If it names a `gpu.module` that exists, the
  kernel joins that one. Any other name that is taken gets a suffix. The `builtin.module` gets
  `gpu.container_module`.

  Values that the body captures become arguments, in order of first use. That includes constants, so run
  `gpu-launch-sink-index-computations` first to keep them inside. The region's ids and sizes become ops such as
  `gpu.thread_id`, and functions and globals that the body names are copied into the module. A copy of a global is
  separate from the host's. Constant block and grid sizes become `known_block_size` and `known_grid_size`.

  Run it once host and device code no longer need to be optimized together, before converting to a target.
see: [gpu.launch, gpu.launch_func, gpu.func, gpu.module, gpu-launch-sink-index-computations]
changes:
  22: A launch's `module` and `function` name what is outlined.
options:
  data-layout-str:
    type: string
    doc: A data layout, such as `#dlti.dl_spec<index = 32>`, for each new module.

rules:
  same-meaning:
    text: The program computes what it did before.
  layout-is-a-spec:
    text: "`data-layout-str` is a data layout specification."
    error: layout
    let: {layout: "#dlti.dl_spec<index = 32>"}
    passes: "gpu-kernel-outlining{data-layout-str='{{ layout }}'}"
    rejects: {layout: {other-attribute: "32 : i32"}}
  layout-parses:
    text: "`data-layout-str` parses as an attribute."
    error: expected attribute value
    let: {layout: "#dlti.dl_spec<index = 32>"}
    passes: "gpu-kernel-outlining{data-layout-str='{{ layout }}'}"
    rejects: {layout: {word: narrow}}
  no-launch-from-kernel:
    text: A launch's body launches nothing, because a kernel cannot name one in another module.
    error: symbol
    let:
      declarations: |
        gpu.module @kernels {
          gpu.func @work() kernel {
            gpu.return
          }
        }
    rejects:
      code:
        launch: "gpu.launch {{ inner }} { gpu.terminator }"
        launch-in-loop: "scf.for %i = %tx to %n step %n { gpu.launch {{ inner }} { gpu.terminator } }"
        launch-func: "gpu.launch_func @kernels::@work blocks in (%n, %n, %n) threads in (%n, %n, %n)"

lowering:
  captures:
    doc: Each captured value is passed once, in order of first use. A value that only sizes the launch is not.
    before: "%two = arith.constant 2.000000e+00 : f32"
    let:
      code: |
        %a = arith.subf %y, %x : f32
        %b = arith.mulf %two, %y : f32
        memref.store %b, %data[%tx] : memref<?xf32>
    gone: gpu.terminator
    expect: |
      module attributes {gpu.container_module}
      @example(%n: index, %x: f32, %y: f32, %data: memref<?xf32>)
      %two = arith.constant 2.000000e+00
      gpu.launch_func @example_kernel::@example_kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%y : f32, %x : f32, %two : f32, %data : memref<?xf32>)
      gpu.module @example_kernel {
      gpu.func @example_kernel(%p: f32, %q: f32, %r: f32, %s: memref<?xf32>) kernel {
      arith.subf %p, %q
      %b = arith.mulf %r, %p
      memref.store %b, %s[
      gpu.return
  ids:
    doc: Each argument of the region becomes the op that reads the same thing.
    vary:
      query:
        block_id: ["%bx", "%by", "%bz"]
        thread_id: ["%tx", "%ty", "%tz"]
        grid_dim: ["%gx", "%gy", "%gz"]
        block_dim: ["%sx", "%sy", "%sz"]
        cluster_id: ["%cx", "%cy", "%cz"]
        cluster_dim_blocks: ["%kx", "%ky", "%kz"]
    let:
      head: "gpu.launch {{ 'clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)' if 'cluster' in label.query }}"
      code: 'gpu.printf "", {{ query }} : index, index, index'
    expect: |
      %along_x = gpu.{{ label.query }} x
      %along_y = gpu.{{ label.query }} y
      %along_z = gpu.{{ label.query }} z
      gpu.printf "", %along_x, %along_y, %along_z
  axes:
    doc: Whichever op reads the size of a cluster, it reads each along its own axis.
    let:
      head: "gpu.launch clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n)"
      code: 'gpu.printf "", %kx, %ky, %kz : index, index, index'
    expect: |
      gpu.cluster_id z
      {% for axis in "xyz" %}
      %along_{{ axis }} = gpu.cluster_dim.. {{ axis }}
      {% endfor %}
      gpu.printf "", %along_x, %along_y, %along_z
  operands:
    doc: Tokens, sizes and the dynamic shared memory size keep their places.
    values:
      {first: "!gpu.async.token", second: "!gpu.async.token", bytes: i32, n0: index, n1: index, n2: index,
       n3: index, n4: index, n5: index, n6: index, n7: index, n8: index}
    let:
      head: "%done = gpu.launch async [%first, %second] clusters(%cx, %cy, %cz) in (%kx = %n6, %ky = %n7, %kz = %n8)"
      sizes: ["%n0", "%n1", "%n2", "%n3", "%n4", "%n5"]
      extras: dynamic_shared_memory_size %bytes
    after: gpu.wait [%done]
    expect: |
      %done = gpu.launch_func async [%first, %second] @example_kernel::@example_kernel clusters in (%n6, %n7, %n8) blocks in (%n0, %n1, %n2) threads in (%n3, %n4, %n5) dynamic_shared_memory_size %bytes$
      gpu.wait [%done]
  known-sizes:
    doc: Three constant sizes that fit in 32 bits are promised on the kernel.
    vary:
      - {sizes: {both: ["%c2", "%c3", "%c4", "%c5", "%c6", "%c7"]}, grid: {known: [2, 3, 4]}, block: {known: [5, 6, 7]}}
      - {sizes: {block: ["%c2", "%c3", "%n", "%c5", "%c6", "%c7"]}, block: {known: [5, 6, 7]}}
      - {sizes: {grid: ["%c2", "%c3", "%c4", "%n", "%c6", "%c7"]}, grid: {known: [2, 3, 4]}}
      - {sizes: {largest: ["%c2147483647", "%c3", "%c4", "%n", "%n", "%n"]}, grid: {known: [2147483647, 3, 4]}}
      - {sizes: {too-large: ["%c4294967298", "%c3", "%c4", "%n", "%n", "%n"]}}
    let:
      grid: []
      block: []
      promises: "{{ [block | between('known_block_size = array<i32: ', '>'), grid | between('known_grid_size = array<i32: ', '>')] | select | list }}"
    before: |
      {% for size in sizes if size != "%n" %}
      {{ size }} = arith.constant {{ size[2:] }} : index
      {% endfor %}
    expect: |
      {% for size in sizes if size != "%n" %}
      {{ size }} = arith.constant {{ size[2:] }} : index
      {% endfor %}
      blocks in ({{ sizes[:3] }}) threads in ({{ sizes[3:] }})
      gpu.func @example_kernel() kernel {{ promises | between('attributes {', '}') }} {$
  attributions:
    let:
      extras: "workgroup(%a : memref<2xf32, 3>, %b : memref<3xf32, 3>) private(%c : memref<4xf32, 5>)"
      code: |
        memref.store %x, %b[%tx] : memref<3xf32, 3>
        memref.store %x, %c[%tx] : memref<4xf32, 5>
    expect: |
      gpu.func @example_kernel(%value: f32) {{ extras }} kernel
      memref.store %value, %b[
      memref.store %value, %c[
  names:
    since: 22
    vary:
      - {extras: {module: module(@device)}, kernel: "@device::@example_kernel"}
      - {extras: {function: function(@work)}, kernel: "@work::@work"}
      - {extras: {both: module(@device) function(@work)}, kernel: "@device::@work"}
      - {extras: {taken: module(@example)}, kernel: "@example_0::@example_kernel"}
    expect: |
      gpu.launch_func {{ kernel }} blocks
      gpu.module {{ kernel.split("::")[0] }} {
      gpu.func {{ kernel.split("::")[1] }}() kernel
  two-launches:
    doc: Each launch gets a module of its own, unless both name the same one.
    where: release >= 22 or not extras
    vary:
      - {extras: {unnamed: ""}, kernels: {apart: ["@example_kernel::@example_kernel", "@example_kernel_0::@example_kernel"]}}
      - {extras: {named: module(@device)}, kernels: {together: ["@device::@example_kernel", "@device::@example_kernel_0"]}}
    after: |
      gpu.launch {{ inner }} {{ extras }} {
        gpu.printf "second"
        gpu.terminator
      }
    expect: |
      gpu.launch_func {{ kernels[0] }} blocks
      gpu.launch_func {{ kernels[1] }} blocks
      gpu.barrier
      {{ "not gpu.module" if extras else "gpu.module @example_kernel_0 {" }}
      gpu.func {{ kernels[1].split("::")[1] }}() kernel
      gpu.printf "second"
  existing-module:
    doc: A launch that names a module which exists adds its kernel there.
    since: 22
    let:
      extras: module(@device)
      declarations: |
        gpu.module @device [#nvvm.target] {
          func.func private @kept()
        }
    gone: "@device_0"
    expect: |
      gpu.launch_func @device::@example_kernel blocks
      gpu.module @device [#nvvm.target] {
      func.func private @kept()
      gpu.func @example_kernel() kernel
  symbols:
    doc: What the body names is copied, with what that names in turn, once each. Nothing else is.
    let:
      code: |
        func.call @outer() : () -> ()
        func.call @outer() : () -> ()
      declarations: |
        memref.global "private" @table : memref<2xi32> = dense<[3, 4]>
        func.func private @unrelated()
        func.func @outer() {
          %table = memref.get_global @table : memref<2xi32>
          func.call @outer() : () -> ()
          return
        }
    expect: |
      gpu.module @example_kernel {
      func.func @outer()
      not func.func
      memref.global "private" @table : memref<2xi32> = dense<[3, 4]>
      not func.func
      memref.global "private" @table
      func.func private @unrelated()
      func.func @outer()
  callee-named-like-kernel:
    doc: A callee that has the kernel's name is still the one that is called.
    let:
      code: "func.call @example_kernel() : () -> ()"
      declarations: |
        func.func @example_kernel() {
          gpu.printf "callee"
          return
        }
    expect: |
      gpu.module
      gpu.printf "callee"
      func.func @example_kernel()
  in-loop:
    doc: A launch in a loop stays there, and captures the induction variable.
    before: "scf.for %i = %n to %n step %n {"
    after: "}"
    let: {code: "memref.store %x, %data[%i] : memref<?xf32>"}
    expect: |
      scf.for %i =
      gpu.launch_func ...args(%x : f32, %_ : memref<?xf32>, %i : index)
  other-parents:
    doc: Launches are found in any function, and at any depth of modules.
    vary:
      parent:
        llvm: ["llvm.func @host() {", "llvm.return }"]
        inner-module: ["module @inner { func.func @host() {", "return } }"]
    context: file
    before: |
      {{ parent[0] }}
      %n = arith.constant 2 : index
    after: "{{ parent[1] }}"
    gone: gpu.terminator
    expect: "gpu.launch_func @host_kernel::@host_kernel"
  no-launch:
    doc: A module without launches is left alone.
    form: "%sum = arith.addf %x, %y : f32"
    gone: gpu.
    expect: "arith.addf %x, %y"
  data-layout:
    vary: {bits: [32, 64]}
    passes: "gpu-kernel-outlining{data-layout-str='#dlti.dl_spec<index = {{ bits }}>'}"
    expect: |
      module attributes {gpu.container_module} {
      gpu.module @example_kernel attributes {dlti.dl_spec = #dlti.dl_spec<index = {{ bits }} : i64>} {

execution:
  captures:
    doc: Two constants of one type are captured, and must not change places.
    proves: same-meaning
    needs: host
    context: launch-body
    let:
      block: [37, 1, 1]
      scale: 3
      shift: 1000
      prologue: |
        %shift = arith.constant {{ shift }} : i32
        %scale = arith.constant {{ scale }} : i32
    buffers: &buffers
      results: {type: memref<37xi32>}
      values: {type: memref<37xi32>, fill: special}
    form: |
      %value = memref.load %values[%tx] : memref<37xi32>
      %scaled = arith.muli %value, %scale : i32
      %result = arith.addi %scaled, %shift : i32
      memref.store %result, %results[%tx] : memref<37xi32>
    reference: kernels.scale_and_shift
  buffers:
    doc: The body first uses the buffers in the opposite order to that of @main.
    proves: same-meaning
    context: launch-body
    let: {block: [37, 1, 1]}
    buffers: *buffers
    form: |
      %one = arith.constant 1 : index
      %last = arith.subi %block_x, %one : index
      %other = arith.subi %last, %tx : index
      %mine = memref.load %values[%tx] : memref<37xi32>
      %theirs = memref.load %values[%other] : memref<37xi32>
      %difference = arith.subi %theirs, %mine : i32
      memref.store %difference, %results[%tx] : memref<37xi32>
    reference: kernels.mirror_difference
  symbols:
    doc: The body calls a host function, which reads a constant global.
    proves: same-meaning
    routes: [nvvm, rocdl]
    context: launch-body
    let:
      block: [37, 1, 1]
      scale: 3
      shift: 1000
      declarations: |
        memref.global "private" constant @shift : memref<i32> = dense<{{ shift }}>
        func.func private @adjust(%value: i32) -> i32 {
          %cell = memref.get_global @shift : memref<i32>
          %shift = memref.load %cell[] : memref<i32>
          %scale = arith.constant {{ scale }} : i32
          %scaled = arith.muli %value, %scale : i32
          %result = arith.addi %scaled, %shift : i32
          return %result : i32
        }
    buffers: *buffers
    form: |
      %value = memref.load %values[%tx] : memref<37xi32>
      %result = func.call @adjust(%value) : (i32) -> i32
      memref.store %result, %results[%tx] : memref<37xi32>
    reference: kernels.scale_and_shift
