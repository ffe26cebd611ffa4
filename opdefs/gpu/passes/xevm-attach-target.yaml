format: 1
name: xevm-attach-target
extends: attach-target
since: 21
summary: Marks GPU modules to be compiled for an Intel GPU.
description: |
  Appends an `#xevm.target`, made from the options, to each `gpu.module` whose name matches. It changes no code.
  Use it for modules that `convert-gpu-to-llvm-spv` lowers.
syntax: "xevm-attach-target{module=REGEX chip=CHIP}"
options:
  triple: {type: string, default: spirv64-unknown-unknown, doc: The target triple.}
  chip: {type: string, default: bmg, doc: The GPU to compile for.}
  O: {type: unsigned, default: "2", doc: "How hard LLVM optimizes, from 0 to 3."}
  l: {type: list of string, doc: Bitcode libraries to link in. Each must exist when the pass runs.}
  cmd-options: {type: string, doc: Further arguments for Intel's compiler.}
let: {plain: "#xevm.target"}

rules:
  optimization-level:
    text: "`O` is at most 3."
    error: optimization level must be a number between 0 and 3
    rejects: {options: {level-4: O=4}}
    accepts: {options: {level-3: O=3}}
  libraries-exist:
    text: Each library is a file.
    error: missing.bc...does not exist
    rejects: {options: {missing: l=missing.bc}}

lowering:
  options:
    vary:
      option:
        triple: {given: triple=spirv32-unknown-unknown, field: 'triple = "spirv32-unknown-unknown"'}
        chip: {given: chip=pvc, field: 'chip = "pvc"'}
        level: {given: O=0, field: O = 0}
        libraries: {given: l=., field: 'linkFiles = ["."]'}
        arguments: {given: "cmd-options='-g -w'", field: 'flags = {"cmd-options" = ["-g", "-w"]}'}
