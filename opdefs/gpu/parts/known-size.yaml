# A promise about a launch, on any function. Its heir names the `id` and `extent` ops that it informs, and
# their `registers` in NVVM.
kind: attribute
group: Ids and sizes
context: gpu-module
routes: []
form: "func.func @helper() attributes {{ '{' }}{{ name }} = {{ sizes }}} {\n  return\n}"
prints: "{{ name }} = {{ sizes }}"
parameters:
  sizes: {unequal: "array<i32: 2, 4, 3>", largest: "array<i32: 2147483647, 1, 1>"}
let:
  dimension: x
  size: "{{ {'x': 2, 'y': 4, 'z': 3}[dimension] }}"
  reader: |
    func.func @helper() -> (index, index, i1, i1) attributes {{ '{' }}{{ name }} = {{ sizes }}} {
      %id = {{ id }} {{ dimension }}
      %extent = {{ extent }} {{ dimension }}
      %last = arith.constant {{ size - 1 }} : index
      %to = arith.cmpi ule, %id, %last : index
      %below = arith.cmpi ult, %id, %last : index
      return %id, %extent, %to, %below : index, index, i1, i1
    }

rules:
  dense-i32:
    text: The value is an `array<i32>`.
    error: "{{ name }} must be a dense i32 array"
    rejects: {sizes: {i64: "array<i64: 2, 4, 3>", list: "[2, 4, 3]", scalar: "2 : i32"}}
  three-sizes:
    text: It has one size for each of x, y and z.
    error: "{{ name }} must contain exactly 3 elements"
    rejects: {sizes: {none: "array<i32>", two: "array<i32: 2, 4>", four: "array<i32: 2, 4, 3, 1>"}}
  informs:
    text: Inside the function, the size is that constant and the id is below it.
  other-launch:
    text: The function must not run in a launch of any other size.
    undefined: true

lowering:
  inferred-range:
    proves: informs
    vary: {dimension: [x, y, z]}
    form: "{{ reader }}"
    passes: int-range-optimizations
    gone: "{{ extent }}"
    expect:
      - |
        %extent = arith.constant {{ size }} : index
        return %_, %extent,
      - |
        %true = arith.constant true
        %id = {{ id }} {{ dimension }}
        %below = arith.cmpi ult, %id,
        return %id, %_, %true, %below
  nvvm:
    since: 20
    proves: informs
    vary: {dimension: [x, y, z]}
    form: "{{ reader }}"
    expect: |
      sreg.{{ registers[0] }}.{{ dimension }} range <i32, 0, {{ size }}>
      sreg.{{ registers[1] }}.{{ dimension }} range <i32, 1, {{ size + 1 }}>
  from-kernel:
    doc: A kernel's own size becomes this attribute in the LLVM dialect.
    routes: [nvvm, rocdl]
    form: |
      gpu.func @kernel() kernel attributes { {{ name[4:] }} = {{ sizes }} } {
        gpu.return
      }
    expect: "llvm.func @kernel() ...{{ name }} = {{ sizes }}"
  empty:
    doc: A function that may never run must still compile.
    routes: nvvm
    let: {sizes: "array<i32: 0, 4, 3>"}
    form: "{{ reader }}"
