format: 1
name: gpu.object
kind: attribute
group: Binaries and targets
extends: numbered-objects
summary: Device code that was compiled for one target.
description: |
  A `gpu.binary` holds a list of these. The code is a string of bytes that MLIR never looks into. The format says
  how far compilation went, and so how the runtime must load it.

  Among the properties, `O` is the optimization level for compiling `assembly` at load time, and `section` names
  the section of the host program that holds the bytes.
syntax: '#gpu.object<TARGET, [properties = {...},] [kernels = TABLE,] [FORMAT =] "BYTES">'
assembly_format: >-
  `<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)?
  custom<Object>($format, $object) `>`
see: [gpu.binary, gpu.select_object, gpu.kernel_table]
changes:
  20: "`kernels` was added."
options:
  target: {type: Attribute, doc: "What the code was compiled for, such as an `#nvvm.target`."}
  format: {type: CompilationTarget, default: fatbin, doc: What kind of code it is. The default is not printed.}
  object: {type: StringAttr, doc: The code.}
  properties: {type: DictionaryAttr, doc: Facts about the code as a whole. Optional.}
  kernels: {type: KernelTableAttr, doc: Facts about each kernel. Optional.}
enums:
  CompilationTarget:
    offload: An intermediate form, such as LLVM bitcode, for another tool to finish.
    assembly: The target's assembly text, such as PTX, which the driver compiles on loading.
    bin: Machine code for one chip.
    fatbin: A container that may hold code for several chips, with assembly to fall back on.

context: attribute
form: >-
  #gpu.object<{{ target }}, {{ properties | between("properties = ", ", ") }}{{ kernels | between("kernels = ", ", ") }}{{ keyword }}{{ code }}>
prints: >-
  #gpu.object<{{ target }}, {{ properties | between("properties = ", ", ") }}{{ kernels | between("kernels = ", ", ") }}{{ keyword if format != "fatbin" }}{{ code }}>
parameters:
  format: CompilationTarget
  target:
    nvvm: "#nvvm.target"
    rocdl: '#rocdl.target<chip = "gfx942">'
    spirv: "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"
  code: {text: '"code"', empty: '""', bytes: '"\00\FF\22\0A"'}
  properties: {none: "", empty: "{}", some: '{O = 2 : i32, section = ".kernels"}'}
  kernels: {none: "", some: '<[#gpu.kernel_metadata<"work", (i32) -> ()>]>'}
where: release >= 20 or not kernels
let:
  keyword: "{{ format }} = "
gaps:
  CompilationTarget=fatbin: It is the default, so the printer leaves it out. The cases that parse it check that.

examples:
  default-format:
    doc: Without a keyword, the format is `fatbin`.
    vary: {format: fatbin, keyword: ""}

rules:
  gpu-target:
    text: The target is an attribute that knows how to compile a `gpu.module`.
    error: the target attribute must implement or promise the `gpu::TargetAttrInterface`
    rejects: {target: {string: '"sm_90"', handler: "#gpu.select_object"}}
  known-format:
    text: The format is one of the enum's cases.
    error: expected keyword for GPU object format
    rejects: {format: isa}
  format-then-equals:
    text: An equals sign follows the format.
    error: expected an equal sign
    rejects: {keyword: {bare: "bin "}}
  string-code:
    text: The code is a string.
    error: failed to parse GPU_ObjectAttr parameter 'object'
    rejects: {code: {number: "7", absent: ""}}
  parts-in-order:
    text: "`properties` comes before `kernels`."
    error: expected keyword for GPU object format
    edits:
      swapped: {given: {kernels: some}, replace: "offload =", with: "properties = {}, offload ="}
  loadable:
    text: The runtime is given the bytes unchanged, whatever the format and the properties.

execution:
  selected:
    doc: CUDA loads PTX through either entry point, so the same text serves for each format.
    proves: loadable
    vary:
      spelling:
        bin: "bin ="
        fatbin: ""
        optimized: "properties = {O = 3 : i32}, assembly ="
        in-section: 'properties = {section = ".kernels"}, assembly ='
