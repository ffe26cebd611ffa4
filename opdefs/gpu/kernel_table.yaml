format: 1
name: gpu.kernel_table
kind: attribute
group: Binaries and targets
since: 20
summary: Lists the kernels of a compiled object.
description: |
  It is the `kernels` part of a `gpu.object`, and has one `gpu.kernel_metadata` for each kernel. The entries are
  kept sorted by name, so that a tool can search them, and two tables with the same entries are equal.
syntax: "#gpu.kernel_table<[[METADATA, ...]]>"
assembly_format: "`<` (`[` qualified($kernel_table)^ `]`)? `>`"
see: [gpu.kernel_metadata, gpu.object]
options:
  kernel_table: {type: ArrayRef<KernelMetadataAttr>, doc: The entries. There may be none.}

context: attribute
form: "#gpu.kernel_table<{{ entries | between('[', ']') }}>"
prints: "#gpu.kernel_table<{{ entries | sort(case_sensitive=true) | between('[', ']') }}>"
parameters:
  kernel_table: {one: [work], none: [], several: [first, second, third]}
let:
  entries: >-
    {{ kernel_table | map("between", '#gpu.kernel_metadata<"', '", () -> ()>') | list }}

rules:
  sorted:
    text: Entries are sorted by the bytes of their names, whatever order they were written in.
    accepts: {kernel_table: {reversed: [c, b, a], mixed-case: [b, a, B], prefix: [work2, work]}}
  unique-names:
    text: No two entries have the same name.
    error: expected all kernels to be uniquely named
    rejects: {kernel_table: {adjacent: [work, work], apart: [work, other, work]}}
    edits:
      other-type: {given: {kernel_table: several}, replace: '"second", ()', with: '"first", (i32)'}
  metadata-entries:
    text: Each entry is a `gpu.kernel_metadata`.
    error: failed to parse GPU_KernelTableAttr parameter 'kernel_table'
    rejects: {entries: {string: ['"work"']}}
