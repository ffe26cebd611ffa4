# What gpu.shuffle and gpu.rotate share.
format: 1
kind: op
group: Subgroup and workgroup collectives

context: kernel
before: "{{ load }}"
values: {input: "memref<{{ type }}>"}
let:
  # A Vulkan kernel cannot take a vector or an i1 as an argument.
  load: >-
    {{ "%value = memref.load %input[] : memref<" ~ type ~ ">" if route == "vulkan" and (type == "i1" or "vector" in type) }}

lowering:
  unused:
    doc: The op is pure, so it goes if nothing reads it.
    passes: canonicalize
    keep: ""
    gone: "{{ name }}"
