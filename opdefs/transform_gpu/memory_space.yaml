format: 1
name: gpu.memory_space
kind: attribute
group: Mapping loops
summary: Tells a transform in which kind of memory to put a buffer.
description: |
  `transform.structured.promote` reads it from its `mapping`, and allocates the copy that it makes of an operand in
  workgroup or private memory. It is a request to a transform and no part of a type: a memref's own space is a
  `gpu.address_space`.

  It names no unit of execution, so a loop cannot be mapped with it.
syntax: "#gpu.memory_space<SPACE>"
see: [gpu.address_space]
assembly_format: "`<` params `>`"
changes:
  24: The case that promotes a buffer uses `linalg.exp`, which is gone.
traits: [DeviceMappingAttrInterface]
options:
  address_space: {type: AddressSpace, doc: "`global`, `workgroup` or `private`."}

context: attribute
form: "#gpu.memory_space<{{ space }}>"
parameters:
  space: AddressSpace

rules:
  known-space:
    text: The parameter is one of the address spaces, by name.
    error: expected ...AddressSpace to be one of
    rejects: {space: shared}
    edits:
      number: {replace: <global>, with: <3>, error: expected valid keyword}
  placement:
    text: A promoted copy is allocated in the address space of the same name.

lowering:
  promoted:
    until: 22
    proves: placement
    vary: {space: [workgroup, private]}
    context: transform-script
    passes: transform-interpreter
    let:
      matched: linalg.exp
      payload: |
        func.func @payload(%whole: memref<8x8xf32>, %out: memref<2x4xf32>) {
          %tile = memref.subview %whole[0, 0] [2, 4] [1, 1] : memref<8x8xf32> to memref<2x4xf32, strided<[8, 1]>>
          linalg.exp ins(%tile : memref<2x4xf32, strided<[8, 1]>>) outs(%out : memref<2x4xf32>)
          return
        }
    form: >-
      transform.structured.promote %target {operands_to_promote = [0], mapping = [#gpu.memory_space<{{ space }}>]}
      : (!transform.any_op) -> !transform.any_op
    expect: |
      %buffer = memref.{{ "alloc" if space == "workgroup" else "alloca" }}() : memref<2x4xf32, #gpu.address_space<{{ space }}>>
      %copy = memref.subview %buffer
      linalg.exp ins(%copy :
