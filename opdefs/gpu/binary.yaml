format: 1
name: gpu.binary
kind: op
group: Binaries and targets
extends: numbered-objects
summary: Holds compiled device code, one object for each target.
description: |
  `gpu-module-to-binary` makes one from each `gpu.module`, and code compiled by other means can be written in
  directly. `gpu.launch_func` names its kernels as `@binary::@kernel`. Nothing checks, before the program runs,
  that such a kernel exists or what it takes.

  The handler acts when the host code is translated to LLVM IR. The default, `gpu.select_object`, embeds one
  object, loads it in a global constructor and unloads it in a global destructor. So the binary is loaded once,
  before `main`, however often its kernels are launched.
syntax: "gpu.binary @name [<HANDLER>] [{attributes}] [OBJECT, ...]"
assembly_format: "$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects"
see: [gpu.object, gpu.select_object, gpu.module, gpu.launch_func]

attributes:
  sym_name: {is: SymbolNameAttr, value: '"kernels"', doc: The binary's name.}
  offloadingHandler:
    is: OffloadingTranslationAttr
    optional: true
    value: "{{ handler or '#gpu.select_object' }}"
    doc: How the binary is embedded and launched. The custom form fills in `#gpu.select_object`, and does not print it.
  objects: {is: NonEmptyObjectArrayAttr, value: "[{{ objects }}]", doc: The code.}
traits: [Symbol]

context: symbol-table
form: "gpu.binary @kernels {{ handler | between('<', '>') }} [{{ objects }}]"
parameters:
  objects:
    one: ['#gpu.object<#nvvm.target, "first">']
    several: ['#gpu.object<#nvvm.target, assembly = "first">', '#gpu.object<#rocdl.target, bin = "second">']
  handler: {default: "", index: "#gpu.select_object<0 : i64>", target: "#gpu.select_object<#nvvm.target>"}

examples:
  default-handler:
    doc: The default handler is not printed.
    form: "gpu.binary @kernels <#gpu.select_object> [{{ objects }}]"
    prints: "gpu.binary @kernels [{{ objects }}]"
  no-handler:
    doc: The generic form may leave the handler out, which means the default.
    form: '"gpu.binary"() <{objects = [{{ objects }}], sym_name = "kernels"}> : () -> ()'
    prints: "gpu.binary @kernels [{{ objects }}]"
    generic: '"gpu.binary"() <{objects = [{{ objects }}], ...sym_name = "kernels"}>'
  other-attributes:
    form: "gpu.binary @kernels {note} [{{ objects }}]"
    generic: 'sym_name = "kernels"}> {note}'

rules:
  some-object:
    text: The custom form lists one or more `gpu.object`.
    error: attribute 'objects' failed to satisfy constraint
    rejects: {objects: {none: [], bare-target: ['#gpu.object<#nvvm.target, "first">', "#nvvm.target"]}}
  handler-kind:
    text: The custom form's handler is an attribute that can embed a binary.
    error: attribute 'offloadingHandler' failed to satisfy constraint
    rejects: {handler: {target-itself: "#nvvm.target"}}
  unique-name:
    text: It shares its name with no other symbol, not even the module that it came from.
    error: redefinition of symbol named 'kernels'
    before: "gpu.module @source {}"
    edits:
      module: {replace: "@source", with: "@kernels"}
  loaded-first:
    text: The selected object is loaded before the program starts, and a launch runs its kernel.
  choice-unchecked:
    text: The verifier does not compare the handler's choice with the objects.
    accepts: {handler: {past-the-end: "#gpu.select_object<1 : i64>", other-target: "#gpu.select_object<#rocdl.target>"}}
  kernel-matches:
    text: A launch names a kernel that the object has, and passes what that kernel takes.
    undefined: true

lowering:
  host:
    doc: The binary is left as it is, for translation to embed.
    vary: {objects: several, handler: index}
    gone: []
    expect: "gpu.binary @kernels <{{ handler }}> [{{ objects }}]"

execution:
  selected:
    proves: loaded-first
    vary:
      - {chooser: {default: ""}}
      - {chooser: {last: "#gpu.select_object<2>"}, source: 75}
  two-binaries:
    doc: Two binaries are loaded side by side, and their kernels of the same name stay apart.
    proves: loaded-first
    routes: nvvm
    needs: host
    context: main
    let:
      source: [80, 70]
      declarations: |
        gpu.binary @one [{{ numbered }}]
        gpu.binary @two <#gpu.select_object<1>> [{{ numbered }}]
    buffers:
      results: {type: memref<2xi32>}
    form: |
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %first = memref.extract_aligned_pointer_as_index %results : memref<2xi32> -> index
      %second = arith.addi %first, %c4 : index
      gpu.launch_func @two::@work blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%first : index)
      gpu.launch_func @one::@work blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%second : index)
    reference: kernels.broadcast
