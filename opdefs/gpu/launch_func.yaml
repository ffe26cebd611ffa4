format: 1
name: gpu.launch_func
kind: op
group: Kernels and launches
extends: launch-operands
summary: Runs a kernel of a `gpu.module` or a `gpu.binary` on a grid of threads.
description: |
  Every thread of the grid runs the kernel once, on `args`. The sizes mean what they do in `gpu.launch`. Scalars
  are passed bit for bit, and a memref by reference, so its memory must be such that the device can reach it.

  The launch is ordered in one of two ways. With tokens, it starts after its dependencies, and `async` returns a
  token in place of blocking the host. With `<%stream : TYPE>` it is queued on that object of the runtime, such as
  a CUDA stream, and the host does not wait. `gpu-to-llvm` turns the first form into the second. The op itself
  stays until translation to LLVM IR, which makes it a call to `mgpuLaunchKernel` or `mgpuLaunchClusterKernel`.

  The `builtin.module` around the launch carries the unit attribute `gpu.container_module`, and holds the kernel's
  container. The arguments are checked only against a `gpu.func`: a lowered kernel or a binary is taken on trust.
syntax: |
  [%token =] gpu.launch_func [async] [[%dependency, ...]] [<%stream : TYPE>] @container::@kernel
      [clusters in (%x, %y, %z)] blocks in (%x, %y, %z) threads in (%x, %y, %z) [: SIZE_TYPE]
      [dynamic_shared_memory_size %bytes] [args(%value : TYPE, ...)]
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies)
  (`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel
  ( `clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)` )?
  `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
  `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
  custom<LaunchDimType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ))
  (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
  custom<LaunchFuncOperands>($kernelOperands, type($kernelOperands)) attr-dict
see: [gpu.launch, gpu.func, gpu.module, gpu.binary, gpu.dynamic_shared_memory]
changes:
  24: A launch with dependencies must be `async`. `cooperative` was added, and is not tested.

operands:
  asyncDependencies: {}
  gridSizeX: {is: LaunchIndx}
  gridSizeY: {is: LaunchIndx}
  gridSizeZ: {is: LaunchIndx}
  blockSizeX: {is: LaunchIndx}
  blockSizeY: {is: LaunchIndx}
  blockSizeZ: {is: LaunchIndx}
  clusterSizeX: {is: LaunchIndx}
  clusterSizeY: {is: LaunchIndx}
  clusterSizeZ: {is: LaunchIndx}
  dynamicSharedMemorySize: {}
  kernelOperands:
    is: AnyType
    count: variadic
    type: "{{ passed.values() | list }}"
    value: "{{ passed | list }}"
    doc: The kernel's arguments.
  asyncObject: {is: AnyType, count: optional, type: "!llvm.ptr", value: "{{ stream }}", doc: The queue to launch on.}
attributes:
  kernel: {is: SymbolRefAttr, value: "{{ kernel }}", doc: "The container and the kernel in it."}
traits: ["AllTypesMatch<gridSizeX, gridSizeY, gridSizeZ, blockSizeX, blockSizeY, blockSizeZ>"]

form: >-
  {{ head }} {{ stream | between("<", " : !llvm.ptr>") }} {{ kernel }} {{ clustered | between("clusters in (", ")") }}
  blocks in (%gx, %gy, %gz) threads in (%sx, %sy, %sz) {{ ": " ~ size if size != "index" }}
  {{ shared | between("dynamic_shared_memory_size ") }} {{ passed.items() | map("join", " : ") | list | between("args(", ")") }}
parameters:
  size: [index, i32, i64]
  passed:
    none: {}
    one: {"%a": f32}
    several: {"%a": f32, "%b": vector<4xi32>, "%c": "memref<?x4xf32>"}
  container: [module, binary]
  stream: {none: "", given: "%stream"}
where: not (stream and timing.token)
let:
  kernel: "@kernels::@work"
  taken: "{{ passed }}"
  callee: |
    gpu.func @work({{ taken.items() | map("join", ": ") | list }}) kernel {
      gpu.return
    }
  containers:
    module: |
      gpu.module @kernels {
        {{ callee | indent(2) }}
      }
    binary: 'gpu.binary @kernels [#gpu.object<#nvvm.target, "">]'
  declarations: "{{ containers[container] }}"

examples:
  blocking-after: {until: 22}
  everything:
    vary:
      - {timing: after-two, clustered: yes, shared: given, size: i64, passed: several}
      - {stream: given, clustered: yes, shared: given, size: i32, passed: several}
  lowered-kernel:
    doc: Any function with `gpu.kernel` can be launched, and its arguments are not checked.
    vary:
      passed: one
      callee:
        llvm: "llvm.func @work(i32, i32) attributes {gpu.kernel}"
        func: "func.func private @work() attributes {gpu.kernel}"

rules:
  container-module:
    text: The nearest `builtin.module` around the op has the unit attribute `gpu.container_module`.
    error: expected the closest surrounding module to have the 'gpu.container_module' attribute
    edits:
      absent: {replace: "attributes {gpu.container_module}", with: ""}
      not-unit: {replace: gpu.container_module, with: gpu.container_module = true}
      further-out:
        replace: "func.func @example"
        with: "module {\n{{ inner }}\n}\nfunc.func @example"
    let:
      inner: |
        func.func @inner(%n: index) {
          gpu.launch_func @kernels::@work blocks in (%n, %n, %n) threads in (%n, %n, %n)
          return
        }
  container-module-owner:
    text: Only a `builtin.module` has `gpu.container_module`.
    error: expected 'gpu.container_module' attribute to be attached to 'builtin.module'
    edits:
      gpu-module: {replace: "gpu.module @kernels", with: "gpu.module @kernels attributes {gpu.container_module}"}
  container-exists:
    text: The first name is that of a symbol in the module.
    error: kernel container 'absent' is undefined
    rejects:
      - {place: [function, loop], kernel: {absent: "@absent::@work"}}
    before: &enter "{{ 'affine.for %i = 0 to 2 {' if place == 'loop' }}"
    after: &leave "{{ '}' if place == 'loop' }}"
  container-kind:
    text: That symbol is a `gpu.module` or a `gpu.binary`.
    error: kernel module '...' is undefined
    edits:
      function: {replace: "@kernels::@work", with: "@example::@work"}
      builtin-module:
        given: {callee: {lowered: "llvm.func @work() attributes {gpu.kernel}"}}
        replace: gpu.module @kernels
        with: module @kernels
  kernel-exists:
    text: In a `gpu.module`, the second name is that of a symbol. In a binary, nothing is looked up.
    error: kernel function '@kernels::@absent' is undefined
    rejects: {kernel: {absent: "@kernels::@absent"}}
    accepts: {container: binary, kernel: {absent: "@kernels::@absent"}}
  kernel-is-function:
    text: That symbol is a function.
    error: "' is {{ 'undefined' if release >= 24 and '::' not in kernel else 'not a function' }}"
    rejects:
      - callee: {global: "memref.global @work : memref<f32>"}
      - kernel: {container-only: "@kernels"}
  kernel-is-marked:
    text: The function has `gpu.kernel`.
    error: kernel function is missing the 'gpu.kernel' attribute
    edits:
      device-function: {replace: ") kernel {", with: ") {"}
    rejects: {callee: {lowered: "llvm.func @work()"}}
  argument-count:
    text: A `gpu.func` gets one argument for each input. Attributions do not count.
    error: got {{ passed | length }} kernel operands but expected {{ taken | length }}
    rejects:
      - {place: function, passed: none, taken: {one: {"%a": f32}}}
      - {place: [function, loop], passed: one, taken: {none: {}}}
    before: *enter
    after: *leave
    accepts:
      place: function
      callee: {attributions: "gpu.func @work() workgroup(%a : memref<f32, 3>) private(%b : memref<f32, 5>) kernel { gpu.return }"}
  argument-types:
    text: Each argument has exactly the type of its input.
    error: type of function argument {{ passed | length - 1 }} does not match
    rejects:
      - {passed: one, taken: {wider: {"%a": f64}}}
      - {passed: several, taken: {static: {"%a": f32, "%b": vector<4xi32>, "%c": memref<4x4xf32>}}}
  cluster-sizes:
    text: A cluster has three sizes or none, of the same type as the other sizes.
    error: expects types of the cluster dimensions must be the same
    let: {types: [index, index, index]}
    rejects:
      - types: {y-differs: [index, i32, index], z-differs: [index, index, i64]}
    form: &spelt-out |
      {% for type in types %}
      %k{{ loop.index }} = arith.constant 1 : {{ type }}
      {% endfor %}
      "gpu.launch_func"(%gx, %gy, %gz, %sx, %sy, %sz{% for type in types %}, %k{{ loop.index }}{% endfor %}) <{kernel = {{ kernel }}, operandSegmentSizes = array<i32: 0, {{ [1] * (6 + types | length) + [0] * (6 - types | length) }}>}> : ({{ ["index"] * 6 + types }}) -> ()
  printable-cluster:
    text: The generic form allows no cluster that the custom form cannot spell.
    error: "'gpu.launch_func' op"
    let: {types: [index, index, index]}
    rejects: {types: {only-x: [index], unlike-grid: [i32, i32, i32]}}
    form: *spelt-out
  three-of-each:
    text: Each list of sizes in the custom form has three entries.
    error: expected ','
    edits:
      two-grid-sizes: {replace: "(%gx, %gy, %gz)", with: "(%gx, %gy)"}
      one-cluster-size: {given: {clustered: yes}, replace: "(%kx, %ky, %kz)", with: "(%kx)"}
      four-block-sizes: {replace: "(%sx, %sy, %sz)", with: "(%sx, %sy, %sz, %sz)", error: "expected ')'"}
  typed-arguments:
    text: Each of `args` is followed by its type.
    error: expected ':'
    edits:
      untyped: {given: {passed: one}, replace: "args(%a : f32)", with: "args(%a)"}
  whole-grid:
    text: The kernel runs once for each thread of a grid of the given sizes.
  arguments-arrive:
    text: The kernel receives each argument unchanged and in order.
  in-order:
    text: A launch sees all that its dependencies wrote, and all that an earlier blocking launch wrote.
  reachable-memory:
    text: The kernel touches only memory that the device can reach.
    undefined: true

lowering:
  sizes:
    doc: The op stays, with integer sizes in their places.
    routes: host
    vary: [{size: all}, {clustered: yes}, {shared: given}, {container: binary}, {passed: one}]
    gone: index
    expect: >-
      gpu.launch_func {{ kernel }} {{ clustered | between("clusters in (", ")") }}
      blocks in (%gx, %gy, %gz) threads in (%sx, %sy, %sz) : {{ "i32" if size == "i32" else "i64" }}
      {{ shared | between("dynamic_shared_memory_size ") }} {{ "args(%a : f32)" if passed }}$
  memref:
    doc: A memref is passed as the fields of its descriptor, as a lowered kernel takes them.
    routes: host
    vary: {passed: several, container: binary}
    gone: memref
    expect: |
      %base = llvm.extractvalue %data[0]
      %start = llvm.extractvalue %data[1]
      %offset = llvm.extractvalue %data[2]
      %rows = llvm.extractvalue %data[3, 0]
      %columns = llvm.extractvalue %data[3, 1]
      %row_step = llvm.extractvalue %data[4, 0]
      %column_step = llvm.extractvalue %data[4, 1]
      args(%a : f32, %b : vector<4xi32>, %base : !llvm.ptr, %start : !llvm.ptr, %offset : i64, %rows : i64, %columns : i64, %row_step : i64, %column_step : i64)
  streams:
    doc: An async launch goes on the stream of its dependency, or on a new one, and its token is that stream.
    routes: host
    vary: {timing: [async, after-one]}
    before: "{{ '%first = gpu.wait async' if waits }}"
    keep: gpu.wait [%done]
    gone: async
    expect: |
      %queue = llvm.call @mgpuStreamCreate()
      not mgpuStream
      gpu.launch_func <%queue : !llvm.ptr> {{ kernel }} blocks in (%gx, %gy, %gz)
      llvm.call @mgpuStreamSynchronize(%queue)
  other-dependencies:
    where: release < 24 or timing.token
    routes: host
    vary: [{timing: after-two}, {timing: {sync-after-one: {token: false, waits: ["%first"]}}}]
    before: |
      %first = gpu.wait async
      %second = gpu.wait async
    keep: "{{ 'gpu.wait [%done]' if timing.token }}"
    gone: async
  given-stream:
    doc: A launch stays on the stream that it names.
    routes: host
    vary: {stream: given}
    gone: index
    expect: "gpu.launch_func <%stream : !llvm.ptr> {{ kernel }}"

execution:
  grid:
    doc: Each thread of a three-dimensional grid writes its ids and the sizes at its own place.
    proves: whole-grid
    vary:
      - {grid: {flat: [2, 3, 1]}, block: {tall: [1, 4, 5]}}
      - {grid: {deep: [1, 2, 3]}, block: {wide: [5, 4, 1]}}
      - {grid: {single: [1, 1, 1]}, block: {single: [1, 1, 1]}}
    context: launched-kernel
    let:
      declarations: ""
      queries: [block_id, thread_id, grid_dim, block_dim]
      table: "memref<{{ (grid + block) | join('x') }}x{{ 3 * queries | length }}xi32>"
    buffers: &seen
      seen: {type: "{{ table }}"}
    form: &record |
      {% for query in queries %}
      {% for axis in "xyz" %}
      %{{ query }}_{{ axis }} = gpu.{{ query }} {{ axis }}
      {% endfor %}
      {% endfor %}
      {% for slot in range(3 * queries | length) %}
      %slot{{ slot }} = arith.constant {{ slot }} : index
      %word{{ slot }} = arith.index_cast %{{ queries[slot // 3] }}_{{ "xyz"[slot % 3] }} : index to i32
      memref.store %word{{ slot }}, %seen[%block_id_x, %block_id_y, %block_id_z, %thread_id_x, %thread_id_y, %thread_id_z, %slot{{ slot }}] : {{ table }}
      {% endfor %}
    reference: kernels.launch_arguments
  clusters:
    doc: The grid is counted in blocks, which form clusters of the given size.
    proves: whole-grid
    vary: {cluster: {uneven: [2, 1, 4], along-y: [1, 2, 1], single: [1, 1, 1]}}
    needs: cluster
    context: launched-kernel
    let:
      declarations: ""
      grid: [6, 2, 8]
      block: [1, 1, 1]
      queries: [block_id, thread_id, grid_dim, block_dim, cluster_id, cluster_dim_blocks]
      table: memref<6x2x8x1x1x1x18xi32>
    buffers: *seen
    form: *record
    reference: kernels.launch_arguments
  largest-block:
    doc: A block of 1024 threads, the most that common devices allow.
    proves: whole-grid
    context: launched-kernel
    let:
      declarations: ""
      block: [1024, 1, 1]
    buffers:
      values: {type: memref<1024xi32>, fill: random}
      results: {type: memref<1024xi32>}
    form: |
      %thread = gpu.thread_id x
      %last = arith.constant 1023 : index
      %other = arith.subi %last, %thread : index
      %mine = memref.load %values[%thread] : memref<1024xi32>
      %theirs = memref.load %values[%other] : memref<1024xi32>
      %difference = arith.subi %theirs, %mine : i32
      memref.store %difference, %results[%thread] : memref<1024xi32>
    reference: kernels.mirror_difference
  buffer-order:
    doc: The buffers are passed in another order than @main has them, and one is left out.
    proves: arguments-arrive
    context: main
    let:
      declarations: |
        gpu.module @kernels {
          gpu.func @work(%c: memref<37xi32>, %b: memref<37xi32>, %a: memref<37xi32>) kernel attributes {known_block_size = array<i32: 37, 1, 1>} {
            %thread = gpu.thread_id x
            %x = memref.load %a[%thread] : memref<37xi32>
            %y = memref.load %b[%thread] : memref<37xi32>
            %z = arith.subi %x, %y : i32
            memref.store %z, %c[%thread] : memref<37xi32>
            gpu.return
          }
        }
      op: subi
    buffers:
      left: {type: memref<37xi32>, fill: special}
      unused: {type: memref<37xi32>, fill: random}
      results: {type: memref<37xi32>}
      right: {type: memref<37xi32>, fill: random}
    form: |
      %c1 = arith.constant 1 : index
      %c37 = arith.constant 37 : index
      gpu.launch_func @kernels::@work blocks in (%c1, %c1, %c1) threads in (%c37, %c1, %c1) args(%results : memref<37xi32>, %right : memref<37xi32>, %left : memref<37xi32>)
    reference: kernels.element_wise
  scalars:
    doc: A scalar follows a one-byte argument, so that it needs padding. The sizes are of each allowed type.
    proves: [arguments-arrive, whole-grid]
    vary: [{type: [i8, i16, i32, i64, f16, f32, f64]}, {type: i32, size: [i32, i64]}]
    needs: host
    context: main
    let:
      row: "memref<5x{{ type }}>"
      declarations: |
        gpu.module @kernels {
          gpu.func @work(%wanted: i1, %value: {{ type }}, %results: {{ row }}) kernel {
            %thread = gpu.thread_id x
            scf.if %wanted {
              memref.store %value, %results[%thread] : {{ row }}
            }
            gpu.return
          }
        }
    buffers:
      source: {type: "memref<{{ type }}>", fill: random, on_host: true}
      results: {type: "{{ row }}"}
    form: |
      %c1 = arith.constant 1 : {{ size }}
      %c5 = arith.constant 5 : {{ size }}
      %yes = arith.constant true
      %value = memref.load %source[] : memref<{{ type }}>
      gpu.launch_func @kernels::@work blocks in (%c1, %c1, %c1) threads in (%c5, %c1, %c1) : {{ size }} args(%yes : i1, %value : {{ type }}, %results : {{ row }})
    reference: kernels.broadcast
  view:
    doc: A memref with a dynamic offset, sizes and strides keeps them all.
    proves: arguments-arrive
    needs: host
    context: main
    let:
      window: "memref<?x?xi32, strided<[?, ?], offset: ?>>"
      declarations: |
        gpu.module @kernels {
          gpu.func @work(%window: {{ window }}) kernel {
            %c0 = arith.constant 0 : index
            %c1 = arith.constant 1 : index
            %row = gpu.thread_id x
            %columns = memref.dim %window, %c1 : {{ window }}
            %rows = memref.dim %window, %c0 : {{ window }}
            %mark = arith.index_cast %rows : index to i32
            scf.for %column = %c0 to %columns step %c1 {
              memref.store %mark, %window[%row, %column] : {{ window }}
            }
            gpu.return
          }
        }
    buffers:
      results: {type: memref<8x16xi32>, fill: random}
    form: |
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %part = memref.subview %results[1, 2] [3, 4] [2, 3] : memref<8x16xi32> to memref<3x4xi32, strided<[32, 3], offset: 18>>
      %window = memref.cast %part : memref<3x4xi32, strided<[32, 3], offset: 18>> to {{ window }}
      gpu.launch_func @kernels::@work blocks in (%c1, %c1, %c1) threads in (%c3, %c1, %c1) args(%window : {{ window }})
    reference: kernels.mark_window
  sequence:
    doc: Two launches of one kernel, the second on what the first wrote.
    proves: in-order
    vary: {order: [blocking, tokens, own-stream, joined]}
    needs: host
    context: main
    let:
      declarations: |
        gpu.module @kernels {
          gpu.func @work(%from: memref<37xi32>, %to: memref<37xi32>) kernel {
            %thread = gpu.thread_id x
            %last = arith.constant 36 : index
            %other = arith.subi %last, %thread : index
            %mine = memref.load %from[%thread] : memref<37xi32>
            %theirs = memref.load %from[%other] : memref<37xi32>
            %difference = arith.subi %theirs, %mine : i32
            memref.store %difference, %to[%thread] : memref<37xi32>
            gpu.return
          }
        }
      call: "@kernels::@work blocks in (%c1, %c1, %c1) threads in (%c37, %c1, %c1)"
      one: "{{ call }} args(%values : memref<37xi32>, %between : memref<37xi32>)"
      two: "{{ call }} args(%between : memref<37xi32>, %results : memref<37xi32>)"
      orders:
        blocking: |
          gpu.launch_func {{ one }}
          gpu.launch_func {{ two }}
        tokens: |
          %start = gpu.wait async
          %first = gpu.launch_func async [%start] {{ one }}
          %second = gpu.launch_func async [%first] {{ two }}
          gpu.wait [%second]
        own-stream: |
          %first = gpu.launch_func async {{ one }}
          %second = gpu.launch_func async [%first] {{ two }}
          gpu.wait [%second]
        joined: |
          %first = gpu.launch_func async {{ one }}
          %other = gpu.wait async
          %both = gpu.wait async [%other, %first]
          %second = gpu.launch_func async [%both] {{ two }}
          gpu.wait [%second]
    buffers:
      values: {type: memref<37xi32>, fill: special}
      between: {type: memref<37xi32>}
      results: {type: memref<37xi32>}
    form: |
      %c1 = arith.constant 1 : index
      %c37 = arith.constant 37 : index
      {{ orders[order] }}
    reference: kernels.mirror_difference_twice
