format: 1
name: gpu.printf
kind: op
group: Kernels and launches
summary: Prints formatted text from a kernel.
description: |
  Each thread that executes the op formats `args` as C's `printf` would, and the text appears on the host's
  standard output by the time that the kernel has been waited for. The order among threads is unspecified, and a
  runtime whose buffer fills may drop text.

  The format goes to the target's own `printf` unchecked, so that decides which conversions exist. `%ld` suits
  an `i64`, and `%f` any float. The width of an `index` depends on the target.

  Use it for debugging. For AMD, `convert-gpu-to-rocdl` must be told the `runtime`. Vulkan has no lowering.
syntax: 'gpu.printf "FORMAT"[, %value, ... : TYPE, ...]'
assembly_format: "$format attr-dict (`,` $args^ `:` type($args))?"
changes:
  20: A comma follows the format. The conversion to SPIR-V lowers it.
  22: The conversion to LLVM-SPV lowers it.

operands:
  args:
    is: Printable
    count: variadic
    value: "{{ names }}"
    type: "{{ types }}"
    doc: One value for each conversion in the format.
attributes:
  format: {is: StrAttr, value: '"{{ text }}"', doc: "A format of C's `printf`, without the closing NUL."}
traits: [MemoryEffects]

context: kernel
form: &op 'gpu.printf "{{ text }}"{{ names | between(", ") }} {{ types | between(": ") }}'
parameters:
  types:
    one: [i32]
    none: []
    several: [f32, i64, f64]
    index: [index]
    bit: [i1]
    narrow: [i8, i16]
    half: [f16, bf16]
    i128: [i128]
    f128: [f128]
let:
  text: 'at %d\0A'
  names: "{% for type in types %}%value{{ loop.index0 }}{{ ', ' if not loop.last }}{% endfor %}"
  options: "{{ 'runtime=HIP' if route == 'rocdl' }}"

examples:
  formats:
    doc: The format may be empty, and may hold any byte.
    vary: {text: {empty: "", escapes: '\22100%\22\09\\\C3\A9'}}

rules:
  format-first:
    text: The format is a string, and a comma parts it from the values.
    since: 20
    error: expected
    edits:
      no-format: {replace: '"at %d\0A", ', with: "", error: expected attribute value}
      no-comma: {replace: '", %value0', with: '" %value0', error: expected integer number of results}
  type-for-each:
    text: Each value has a type.
    error: number of operands and types do not match
    edits:
      too-few: {given: {types: several}, replace: " : f32, i64, f64", with: " : f32, i64"}
      too-many: {replace: "%value0 : i32", with: "%value0 : i32, i32"}
  prints:
    text: Each thread that executes the op prints the format once, with its own values in place of the conversions.
  conversions-match:
    text: The format must have one conversion for each value, of the value's class and width.
    undefined: true

lowering:
  nvvm:
    doc: The values are packed into a structure for `vprintf`, with floats widened to `f64`.
    vary: {types: [one, none, several, index, half]}
    let:
      fields: "{% for type in types %}{{ 'f64' if 'f' in type else 'i64' if type == 'index' else type }}{{ ', ' if not loop.last }}{% endfor %}"
    expect:
      - llvm.mlir.global internal constant @printfFormat_0("at %d\0A\00")
      - |
        %global = llvm.mlir.addressof @printfFormat_0
        %format = llvm.getelementptr %global[0, 0]
        {% for type in types %}
        {{ "%%wide%d = llvm.fpext %%value%d : %s to f64" % (loop.index0, loop.index0, type) if "f" in type and type != "f64" }}
        {% endfor %}
        %packed = llvm.alloca %_ x !llvm.struct<({{ fields }})>
        {% for type in types %}
        %field = llvm.getelementptr %packed[0, {{ loop.index0 }}]
        llvm.store {{ "%_" if type == "f64" else ("%wide" if "f" in type else "%value") ~ loop.index0 }}, %field
        {% endfor %}
        llvm.call @vprintf(%format, %packed)
    assembly: vprintf
  promotion:
    doc: "`vprintf` reads at least 32 bits for each value, as C's promotions give it."
    routes: nvvm
    vary: {types: narrow}
    expect: llvm.alloca %_ x !llvm.struct<(i32, i32)>
  hip:
    doc: A message is begun, and takes the format and then seven 64-bit words at a time. The last call says so.
    routes: rocdl
    vary:
      types:
        none: []
        several: [f32, i64, f64]
        seven: [i32, i32, i32, i32, i32, i32, i32]
        eight: [i32, i32, i32, i32, i32, i32, i32, i32]
    expect:
      - llvm.mlir.global internal constant @printfFormat_0("at %d\0A\00")
      - |
        %zero = llvm.mlir.constant(0 : i64)
        %begun = llvm.call @__ockl_printf_begin(%zero)
        %global = llvm.mlir.addressof @printfFormat_0
        %format = llvm.getelementptr %global[0, 0]
        %bytes = llvm.mlir.constant(7 : i64)
        %last = llvm.mlir.constant(1 : i32)
        %more = llvm.mlir.constant(0 : i32)
        %message0 = llvm.call @__ockl_printf_append_string_n(%begun, %format, %bytes, {{ "%more" if types else "%last" }})
        {% for group in range(types | length) | batch(7) %}
        %count = llvm.mlir.constant({{ group | length }} : i32)
        {% for k in group %}
        {% if types[k] == "f32" %}
        %double = llvm.fpext %value{{ k }} : f32 to f64
        %word{{ k }} = llvm.bitcast %double : f64 to i64
        {% elif types[k] != "i64" %}
        %word{{ k }} = llvm.{{ "bitcast" if types[k] == "f64" else "zext" }} %value{{ k }} : {{ types[k] }} to i64
        {% endif %}
        {% endfor %}
        %message{{ loop.index }} = llvm.call @__ockl_printf_append_args(%message{{ loop.index0 }}, %count, {% for k in group %}%{{ "value" if types[k] == "i64" else "word" }}{{ k }}, {% endfor %}{{ "%zero, " * (7 - group | length) }}{{ "%last" if loop.last else "%more" }})
        {% endfor %}
  variadic-call:
    doc: For OpenCL runtimes it is a call of `printf`, with the format in constant memory.
    routes: [rocdl, llvm-spv]
    vary: {types: [one, none, several]}
    let:
      options: "{{ 'runtime=OpenCL' if route == 'rocdl' }}"
    expect:
      - 'llvm.mlir.global internal constant @printfFormat_0("at %d\0A\00") {addr_space = {{ 4 if route == "rocdl" else 2 }} : i32}'
      - |
        %global = llvm.mlir.addressof @printfFormat_0
        %format = llvm.getelementptr %global[0, 0]
        llvm.call {{ "@printf" if route == "rocdl" else "spir_funccc @_Z6printfPU3AS2Kcz" }}(%format{{ names | between(", ") }}) vararg
  no-runtime:
    routes: rocdl
    let: {options: ""}
  opencl:
    doc: The format becomes an array of constants, one for each byte.
    vary: {types: [one, none, several]}
    expect:
      - |
        {% for byte in [97, 116, 32, 37, 100, 10, 0] %}
        spirv.SpecConstant @printfMsg0_sc{{ loop.index0 }} = {{ byte }} : i8
        {% endfor %}
        spirv.GlobalVariable @printfMsg0 initializer(@printfMsg0_scc) ... !spirv.ptr<!spirv.array<7 x i8>, UniformConstant>
      - |
        %global = spirv.mlir.addressof @printfMsg0
        %format = spirv.Bitcast %global
        spirv.CL.printf %format {{ names }}{{ " " if names }}:
  two-formats:
    doc: Each format has a global of its own.
    routes: [nvvm, rocdl, llvm-spv, opencl]
    after: 'gpu.printf "done"'
    let:
      stem: "{{ 'printfMsg' if route == 'opencl' else 'printfFormat_' }}"
    expect:
      - |
        addressof @{{ stem }}0
        addressof @{{ stem }}1
      - '{{ "@printfMsg1_sc0 = 100 : i8" if route == "opencl" else "@printfFormat_1(\"done\\00\")" }}'
  kept:
    doc: Printing is an effect, so equal ops are neither merged nor dropped.
    passes: cse, canonicalize
    after: *op
    expect: |
      gpu.printf "at %d\0A", %value0
      gpu.printf "at %d\0A", %value0

execution:
  lines:
    doc: Each thread of two blocks prints values of its own.
    proves: prints
    vary:
      message:
        text: ['\22quoted\22\09100%%\0A', []]
        i32: ['%d\0A', [i32]]
        i64: ['%ld\0A', [i64]]
        f32: ['%.4f\0A', [f32]]
        f64: ['%.12e\0A', [f64]]
        f16: ['%.3f\0A', [f16]]
        narrow: ['%hhd %hhd %hd\0A', [i8, i8, i16]]
        mixed: ['%d %.2f %d %ld\0A', [i32, f64, i32, i64]]
        flags: ['[%+14d] [%-9.2f] [%014d]\0A', [i32, f32, i32]]
        nine: ['%d %d %d %d %d %d %d %d %d\0A', [i32, i32, i32, i32, i32, i32, i32, i32, i32]]
    needs: printf
    context: launched-kernel
    let:
      op: *op
      text: "{{ message[0] }}"
      types: "{{ message[1] }}"
      grid: [2, 1, 1]
      block: [3, 1, 1]
    buffers:
      integers: {type: memref<6x9xi64>, fill: special}
      floats: {type: memref<6x9xf64>, fill: random}
    form: |
      %block = gpu.block_id x
      %x = gpu.thread_id x
      %width = arith.constant 3 : index
      %start = arith.muli %block, %width : index
      %thread = arith.addi %start, %x : index
      {% for type in types %}
      {% set k, wide = loop.index0, type[0] ~ "64" %}
      %column{{ k }} = arith.constant {{ k }} : index
      %{{ "value" if type == wide else "wide" }}{{ k }} = memref.load %{{ "floats" if wide == "f64" else "integers" }}[%thread, %column{{ k }}] : memref<6x9x{{ wide }}>
      {% if type != wide %}
      %value{{ k }} = arith.trunc{{ type[0] }} %wide{{ k }} : {{ wide }} to {{ type }}
      {% endif %}
      {% endfor %}
      {{ op }}
    reference: printf.lines
