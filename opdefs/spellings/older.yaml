format: 1
spellings:
  printf-comma:
    doc: No comma follows the format of `gpu.printf`.
    until: 19
    find: '(gpu\.printf "(?:[^"\\]|\\.)*"),'
    replace: '\1'
  data-layout-entries:
    doc: Each entry of a data layout is an attribute.
    until: 19
    find: '#dlti\.dl_spec<index = ([^<>]*)>'
    replace: '#dlti.dl_spec<#dlti.dl_entry<index, \1>>'
  type-count:
    doc: The error for a list of types of the wrong length.
    until: 19
    find: number of operands and types do not match
    replace: operands present, but expected
  register-range:
    doc: The range of a register is a plain attribute.
    until: 19
    find: 'range <i32, ([^<>]*)>'
    replace: '{range = array<i32: \1>}'
  spirv-reduction-scope:
    doc: The scope and the kind of a SPIR-V reduction are strings.
    until: 19
    find: '(spirv\.GroupNonUniform\w+) <Subgroup> <Reduce>'
    replace: '\1 "Subgroup" "Reduce"'
  llvm-spv-wide-index:
    doc: "`convert-gpu-to-llvm-spv` takes the width of `index` as a number."
    until: 19
    find: '(convert-gpu-to-llvm-spv\{)use-64bit-index=true'
    replace: '\1index-bitwidth=64'
  llvm-spv-narrow-index:
    doc: The same, for 32 bits.
    until: 19
    find: '(convert-gpu-to-llvm-spv\{)use-64bit-index=false'
    replace: '\1index-bitwidth=32'
  module-handler:
    doc: A space precedes the handler of a `gpu.module`.
    until: 19
    subjects: gpu.module
    find: '(gpu\.module @\w+)<'
    replace: '\1 <'
  shuffle-types:
    doc: The types that a shuffle takes.
    until: 19
    subjects: gpu.shuffle
    find: Integer or Float or fixed-length vector of .*
    replace: i32, i64, f32 or f64
  scalable-vectors:
    doc: The constraint on the values of collectives does not ask for a fixed length.
    until: 20
    find: fixed-length (vector of Integer or Float)
    replace: '\1'
  typed-ptx-stores:
    doc: A store in PTX names the type of its value, and not only the width.
    until: 20
    find: '\b(st(?:\.global|\.shared)?)\.b(8|32)\b'
    replace: '\1...\2'
  address-flags:
    doc: The address of an element has no flags.
    until: 20
    find: 'llvm\.getelementptr \.\.\. %'
    replace: llvm.getelementptr %
  spirv-target-attribute:
    doc: The conversion to SPIR-V looks for its target in an attribute, and not among a module's targets.
    until: 21
    subjects: convert-gpu-to-spirv
    find: '(gpu\.module @\w+ +\[(#spirv\.target_env<.*>)\]) \{'
    replace: '\1 attributes {spirv.target_env = \2} {'
  matrix-constraints:
    doc: The constraints of matrix ops have no `f64`.
    until: 21
    subjects: gpu.subgroup_mma_*
    find: " or 64-bit float"
    replace: ""
  matrix-elements:
    doc: Nor has the type's error.
    until: 21
    find: F16, F32, or F64
    replace: F16, or F32
  allocation-sizes:
    doc: The error for the wrong number of sizes.
    until: 21
    subjects: gpu.alloc
    find: incorrect number of dynamic sizes
    replace: dimension operand count does not equal memref dynamic dimension count
  lane-count-ranges:
    doc: The ops that count a wavefront's lanes have no range.
    until: 21
    find: '(rocdl\.mbcnt\.\w+ %\w+, %\w+) \.\.\.constant_range<.*'
    replace: '\1'
