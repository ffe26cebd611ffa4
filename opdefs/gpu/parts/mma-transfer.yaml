# A load or a store of a matrix, at %memory[indices].
attributes:
  leadDimension:
    is: IndexAttr
    value: "{{ lead }} : index"
    doc: The distance in elements from one row to the next, or with `transpose` from one column to the next.
  transpose:
    is: UnitAttr
    optional: true
    value: "{{ 'unit' if transpose }}"
    doc: Memory holds the matrix column by column.
traits: [MemoryEffects]

parameters:
  transpose: [false, true]
  view:
    plain: {type: "memref<34x64x{{ stored }}>", indices: ["%i", "%j"]}
    scalar: {type: "memref<{{ stored }}>", indices: []}
    flat: {type: "memref<4096x{{ stored }}>", indices: ["%i"]}
    batched: {type: "memref<2x34x64x{{ stored }}>", indices: ["%h", "%i", "%j"]}
    vectors: {type: "memref<34x16xvector<4x{{ stored }}>>", indices: ["%i", "%j"]}
    dynamic: {type: "memref<?x?x{{ stored }}>", indices: ["%i", "%j"]}
    strided: {type: "memref<34x48x{{ stored }}, strided<[64, 1], offset: 128>>", indices: ["%i", "%j"]}
let:
  lead: 64
  address: "%memory[{{ view.indices }}] {leadDimension = {{ lead }} : index{{ ', transpose' if transpose }}}"
  layout: "{{ 'col' if transpose else 'row' }}"
  major: "{{ 'Column' if transpose else 'Row' }}Major"
  # Executed accesses start at [2, 32], which is aligned for every type.
  start: 160
  corner: |
    {{ zero }}
    %h = arith.constant 0 : index
    %i = arith.constant {{ start if label.view == "flat" else 2 }} : index
    %j = arith.constant 32 : index
  nvvm_pointer: |
    %width = llvm.mlir.constant(64 : index) : i64
    %row = llvm.mul %i, %width
    %offset = llvm.add %row, %j
    %pointer = llvm.getelementptr %_[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, {{ stored }}
    %lead = llvm.mlir.constant({{ lead }} : index) : i32
  spirv_pointer: |
    %width = spirv.Constant 64 : i32
    %row = spirv.IMul %i, %width
    %offset = spirv.IAdd %j, %row
    %pointer = spirv.AccessChain %_[%_, %offset]
    %lead = spirv.Constant {{ lead }} : i32

lowering:
  view:
    doc: The address takes in the memref's offset, and its stride where that is not static.
    routes: [nvvm, vulkan]
    where: route == "nvvm" or label.view == "strided"
    vary: {view: [strided, dynamic]}
    expect: |
      {% if route == "vulkan" %}
      %skipped = spirv.Constant 128 : i32
      %row = spirv.IMul %i, %_
      %start = spirv.IAdd %row, %skipped
      %offset = spirv.IAdd %j, %start
      spirv.AccessChain %_[%_, %offset]
      {% elif label.view == "strided" %}
      %skipped = llvm.mlir.constant(128 : index)
      %start = llvm.getelementptr %_[%skipped]
      llvm.getelementptr %start[
      {% else %}
      %stride = llvm.extractvalue %_[4, 0]
      llvm.mul %i, %stride
      {% endif %}

examples:
  workgroup:
    let: {view: {type: "memref<34x64xf32, #gpu.address_space<workgroup>>", indices: ["%i", "%j"]}}

rules:
  unit-stride:
    text: The memref's last dimension has stride 1.
    error: "expected {{ side }} memref most minor dim must have unit stride"
    rejects:
      view:
        spaced: {type: "memref<34x64xf32, strided<[128, 2]>>", indices: ["%i", "%j"]}
        unknown: {type: "memref<34x64xf32, strided<[?, ?]>>", indices: ["%i", "%j"]}
  index-count:
    text: There is one index for each dimension of the memref.
    error: "'{{ name }}' op"
    rejects:
      view:
        too-few: {type: "memref<34x64xf32>", indices: ["%i"]}
        too-many: {type: "memref<34x64xf32>", indices: ["%h", "%i", "%j"]}
  placement:
    text: >-
      Element `(r, c)` lies `r * leadDimension + c` elements after the one that the indices name, or with `transpose`
      `c * leadDimension + r`. Values are moved bit for bit.
  addressable:
    text: >-
      Every lane must give the same address, and every element must lie inside the buffer. Rows must not overlap.
      The address and the leading dimension must be aligned as the target asks, for which 32 bytes are enough on NVVM.
    undefined: true
