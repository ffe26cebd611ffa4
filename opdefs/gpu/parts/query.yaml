# An op that reads an id or a size. Its heir gives, under `let`:
#   least      0 for an id, 1 for a size
#   size       what an id counts up to, or a size equals, for the current `block`, `grid` and `cluster`
#   limit      the bound that holds where none is written
#   intrinsic  by route, the NVVM or ROCDL op that reads it
#   builtin    the SPIR-V variable, and `function`, the mangled OpenCL function
kind: op
group: Ids and sizes
attributes:
  upper_bound:
    is: IndexAttr
    optional: true
    value: '{{ bound | between("", " : index") }}'
    doc: "A promise about the launch: an id is below it, and a size is at most it."
traits: [Pure, InferIntRangeInterface]

context: kernel
form: "%value = {{ query }}"
parameters:
  bound: {none: "", given: 64}
let:
  promise: '{{ bound | between("upper_bound ") }}'
  limit: 4294967295
  intrinsic: {}
  builtin: ""
  function: ""
  limits: '{{ "range <i32, %d, %d>" % (least, bound + least) if bound and ranged }}'
  ranged: "{{ release >= 20 or route == 'rocdl' }}"
  place: |
    %x = gpu.global_id x
    %y = gpu.global_id y
    %z = gpu.global_id z
  threads: "memref<{{ grid[2] * block[2] }}x{{ grid[1] * block[1] }}x{{ grid[0] * block[0] }}xi32>"

examples:
  edges:
    doc: Any `index` constant is accepted as a bound, and is kept whole.
    vary: {bound: [0, 4294967296, -1]}

rules:
  integer-bound:
    text: The bound is an integer literal.
    error: "{{ 'expected attribute value' if bound == '%size' else 'floating point value not valid' }}"
    rejects: {bound: {value: "%size", float: "2.5"}}
  value:
    text: The result is exact, and a bound that holds does not change it.
  range:
    text: Range analysis may rely on the bound, and must keep every value that the bound allows.
  broken-bound:
    text: The launch must keep to `upper_bound`, or to the op's own limit where there is none. No launch keeps to 0.
    undefined: true

lowering:
  register:
    doc: A bound becomes a half-open range on the read.
    routes: [nvvm, rocdl]
    where: route in intrinsic
    vary: {bound: all}
    expect: |
      %word = {{ intrinsic[route] }} {{ limits }} : i32
      %value = llvm.sext %word : i32 to i64
      llvm.store %value, %_ : i64
    assembly: '{{ intrinsic.nvvm | replace("nvvm.read.ptx.sreg.", "") | replace("cluster.", "cluster_") if route == "nvvm" }}'
  narrow-index:
    doc: A 32-bit `index` takes the register as it is.
    routes: [nvvm, rocdl]
    where: route in intrinsic
    let: {options: index-bitwidth=32}
    expect: |
      %value = {{ intrinsic[route] }} {{ limits }} : i32
      llvm.store %value, %_ : i32
  wide-bound:
    doc: A bound that does not fit the 32-bit register must not be cut down to its low bits.
    routes: [nvvm, rocdl]
    where: route in intrinsic and ranged
    vary: {bound: [4294967296, 4294967298]}
    expect:
      - "{{ intrinsic[route] }}"
      - "not range <i32, ..., {{ bound % 4294967296 + least }}>"
  high-bound:
    doc: A bound is unsigned, so the register's top bit is no sign.
    routes: [nvvm, rocdl]
    where: route in intrinsic and ranged
    vary: {bound: 2147483648}
    expect: "{{ intrinsic[route] }} range <i32, ..., {{ bound + least - 4294967296 }}>"
  empty-bound:
    doc: A kernel that may never be launched must still compile.
    routes: [nvvm, rocdl]
    where: route in intrinsic
    vary: {bound: 0}
  inferred-range:
    doc: Tests that the whole range passes are folded. Tests that one end of it fails are kept.
    proves: range
    vary: {bound: [none, 2, 100]}
    passes: int-range-optimizations
    let: {most: "{{ (bound or limit) - 1 + least }}"}
    keep: |
      %least = arith.constant {{ least }} : index
      %most = arith.constant {{ most }} : index
      %from = arith.cmpi uge, %value, %least : index
      %to = arith.cmpi ule, %value, %most : index
      %above = arith.cmpi ugt, %value, %least : index
      %below = arith.cmpi ult, %value, %most : index
      gpu.printf "range", %from, %to, %above, %below : i1, i1, i1, i1
    expect: |
      %true = arith.constant true
      %value = {{ name }}
      %above = arith.cmpi ugt, %value,
      %below = arith.cmpi ult, %value,
      gpu.printf "range", %true, %true, %above, %below
  only-value:
    doc: A bound of 1 leaves one value.
    proves: range
    vary: {bound: 1}
    passes: int-range-optimizations
    gone: "{{ name }}"
    expect: |
      %value = arith.constant {{ least }} : index
      memref.store %value,
  pure:
    doc: Equal reads merge, and an unused one is dropped.
    passes: cse
    keep: |
      %again = {{ query }}
      gpu.printf "both", %value, %again : index, index
      %unused = {{ query }}
    expect: |
      %value = {{ name }}
      gpu.printf "both", %value, %value
      not {{ name }}

execution:
  launch:
    doc: >-
      Every thread stores what it reads, and whether that is the greatest possible value. A compiler that
      assumes too narrow a range folds that test to false.
    proves: [value, range]
    context: launched-kernel
    buffers:
      values: {type: "{{ threads }}"}
      greatest: {type: "{{ threads }}"}
    form: |
      {{ place }}
      %value = {{ query }}
      %most = arith.constant {{ size - 1 + least }} : index
      %is_most = arith.cmpi eq, %value, %most : index
      %word = arith.index_cast %value : index to i32
      %flag = arith.extui %is_most : i1 to i32
      memref.store %word, %values[%z, %y, %x] : {{ threads }}
      memref.store %flag, %greatest[%z, %y, %x] : {{ threads }}
