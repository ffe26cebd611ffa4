# A query along x, y or z. Its heir gives `sizes`, and `size` is the one along the axis.
assembly_format: "$dimension (`upper_bound` $upper_bound^)? attr-dict"
attributes:
  dimension: {is: GPU_DimensionAttr, value: "#gpu<dim {{ dimension }}>", doc: The axis.}
  upper_bound: {}
traits: [OpAsmOpInterface]

parameters:
  dimension: Dimension
  bound: {none: "", given: 64}
let:
  query: "{{ name }} {{ dimension }} {{ promise }}"
  axis: "{{ 'xyz'.index(dimension) }}"
  size: "{{ sizes[axis] }}"
  block: [5, 3, 2]
  grid: [3, 2, 4]

rules:
  known-dimension:
    text: The axis is `x`, `y` or `z`.
    error: "Dimension to be one of: x, y, z"
    rejects: {dimension: w}

lowering:
  register: {vary: [{dimension: all}, {bound: given}, {dimension: [y, z], bound: given}]}
  spirv:
    routes: [vulkan, opencl]
    where: builtin
    vary: {dimension: all}
    let: {word: "{{ 'i64' if route == 'opencl' else 'i32' }}"}
    expect: |
      spirv.GlobalVariable @__builtin__{{ builtin }}__ built_in("{{ builtin }}") : !spirv.ptr<vector<3x{{ word }}>, Input>
      %address = spirv.mlir.addressof @__builtin__{{ builtin }}__
      %all = spirv.Load "Input" %address
      %value = spirv.CompositeExtract %all[{{ axis }} : i32]
      spirv.Store ..%_, %value : {{ word }}
  wide-index:
    doc: Vulkan's built-in variables stay 32 bits wide, so a 64-bit `index` extends them.
    routes: vulkan
    where: builtin
    let: {options: use-64bit-index=true}
    expect: |
      %word = spirv.CompositeExtract %_[0 : i32] : vector<3xi32>
      %value = spirv.UConvert %word : i32 to i64
      spirv.Store ..%_, %value : i64
  llvm-spv:
    where: function
    vary: [{dimension: all}, {bits: 64}]
    let: {bits: 32, options: "use-64bit-index={{ bits == 64 }}"}
    expect: |
      %axis = llvm.mlir.constant({{ axis }} : i32)
      %word = llvm.call spir_funccc @{{ function }}(%axis) ... -> i{{ bits }}
      %value = builtin.unrealized_conversion_cast %word : i{{ bits }} to index
      memref.store %value,

execution:
  launch:
    vary:
      - {dimension: all, bound: {none: "", exact: "{{ size }}"}}
      - {bound: {wide: 4294967298}}
