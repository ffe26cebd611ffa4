# A query about subgroups. It has no axis, and reads a scalar built-in variable.
assembly_format: "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)"
let:
  query: "{{ name }} {{ promise }} : index"
  grid: [2, 1, 1]
  block: ["{{ 3 * subgroup_size }}", 1, 1]
  subgroups: "{{ (block[0] * block[1] * block[2] + subgroup_size - 1) // subgroup_size }}"
  place: |
    %block = gpu.block_id x
    %width = arith.constant {{ block[0] }} : index
    %start = arith.muli %block, %width : index
    %thread = gpu.thread_id x
    %x = arith.addi %start, %thread : index
    %y = gpu.thread_id y
    %z = gpu.thread_id z

lowering:
  spirv:
    routes: [vulkan, opencl]
    expect: |
      spirv.GlobalVariable @__builtin__{{ builtin }}__ built_in("{{ builtin }}") : !spirv.ptr<i32, Input>
      %address = spirv.mlir.addressof @__builtin__{{ builtin }}__
      %word = spirv.Load "Input" %address : i32
      {{ "%wide = spirv.UConvert %word : i32 to i64" if route == "opencl" }}
      spirv.Store ..%_, {{ "%wide" if route == "opencl" else "%word" }}
  llvm-spv:
    vary: {bits: [32, 64]}
    let: {options: "use-64bit-index={{ bits == 64 }}"}
    expect: |
      %word = llvm.call spir_funccc @{{ function }}() ... -> i32
      {{ "%wide = llvm.zext %word : i32 to i64" if bits == 64 }}
      %value = builtin.unrealized_conversion_cast {{ "%wide" if bits == 64 else "%word" }} : i{{ bits }} to index
      memref.store %value,

execution:
  launch:
    needs: subgroup
    vary:
      - block:
          one: ["{{ subgroup_size }}", 1, 1]
          three: ["{{ 3 * subgroup_size }}", 1, 1]
          ragged: ["{{ 2 * subgroup_size + 3 }}", 1, 1]
          rows: ["{{ subgroup_size }}", 3, 2]
          short-rows: ["{{ subgroup_size // 2 }}", 3, 2]
      - bound: {exact: "{{ size }}"}
