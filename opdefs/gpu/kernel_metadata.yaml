format: 1
name: gpu.kernel_metadata
kind: attribute
group: Binaries and targets
since: 20
summary: Describes one kernel of a compiled object.
description: |
  It keeps what is lost when a kernel becomes bytes: its name, type and argument attributes, and whatever the
  target reports, such as the registers it needs. A `gpu.kernel_table` collects them. It is there for tools to
  read: launching does not use it, and nothing checks it against the code.
syntax: '#gpu.kernel_metadata<"NAME", TYPE[, arg_attrs = [{...}, ...]][, metadata = {...}]>'
assembly_format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"
see: [gpu.kernel_table, gpu.object]
options:
  name: {type: StringAttr, doc: The kernel's symbol.}
  function_type: {type: Type, doc: "Its type, in any dialect."}
  arg_attrs: {type: ArrayAttr, doc: A dictionary for each argument. Optional.}
  metadata: {type: DictionaryAttr, doc: Facts whose meaning the target defines. Optional.}

context: attribute
form: >-
  #gpu.kernel_metadata<"{{ kernel }}", {{ function_type }}{{ arg_attrs | between(", arg_attrs = ") }}{{ metadata | between(", metadata = ") }}>
parameters:
  function_type: {builtin: "(i32, f32) -> ()", llvm: "!llvm.func<void (ptr, i64)>"}
  arg_attrs: {none: "", empty: "[]", some: "[{llvm.noundef}, {}]"}
  metadata: {none: "", empty: "{}", some: "{registers = 40 : i64, spills = false}"}
let:
  kernel: work

examples:
  any-order:
    doc: The optional parts may be written in either order.
    form: '#gpu.kernel_metadata<"work", (i32) -> (), metadata = {spills}, arg_attrs = [{}]>'
    prints: '#gpu.kernel_metadata<"work", (i32) -> (), arg_attrs = [{}], metadata = {spills}>'

rules:
  named:
    text: The name is not empty.
    error: the kernel name can't be empty
    rejects: {kernel: ""}
    accepts: {kernel: k}
  argument-dictionaries:
    text: Each entry of `arg_attrs` is a dictionary.
    error: all attributes in the array must be a dictionary attribute
    rejects: {arg_attrs: {first: "[1, {}]", last: '[{}, "noundef"]'}}
  known-parts:
    text: The only named parts are `arg_attrs` and `metadata`, each at most once.
    error: duplicate or unknown struct parameter name
    edits:
      unknown: {given: {metadata: empty}, replace: "metadata =", with: "notes ="}
      twice: {given: {metadata: empty}, replace: "metadata =", with: "metadata = {}, metadata ="}
  typed:
    text: The type is required.
    error: expected ','
    edits:
      absent: {replace: ", (i32, f32) -> ()", with: ""}
