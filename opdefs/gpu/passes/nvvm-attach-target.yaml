format: 1
name: nvvm-attach-target
extends: attach-target
summary: Marks GPU modules to be compiled for an NVIDIA GPU.
description: |
  Appends an `#nvvm.target`, made from the options, to each `gpu.module` whose name matches. It changes no code.
  Run it once for each chip, and `gpu-module-to-binary` makes one object for each.
syntax: "nvvm-attach-target{module=REGEX chip=CHIP features=FEATURES}"
changes:
  21: "`ptxas-cmd-options` was added."
  22: "`features` is empty by default. Before, it was `+ptx60`."
options:
  triple: {type: string, default: nvptx64-nvidia-cuda, doc: The target triple.}
  chip: {type: string, default: sm_50, doc: The oldest GPU that the code must run on.}
  features: {type: string, doc: "LLVM's target features, such as `+ptx80`. Empty means the oldest PTX that the chip allows."}
  O: {type: unsigned, default: "2", doc: "How hard LLVM optimizes, from 0 to 3."}
  fast: {type: bool, default: "false", doc: Allows fast and less exact floating-point code.}
  ftz: {type: bool, default: "false", doc: Flushes subnormal numbers to zero.}
  l: {type: list of string, doc: Bitcode libraries to link in.}
  ptxas-cmd-options: {type: string, doc: "Further arguments for `ptxas`."}
let: {plain: "#nvvm.target"}

rules:
  optimization-level:
    text: "`O` is at most 3."
    error: optimization level must be a number between 0 and 3
    rejects: {options: {level-4: O=4}}
    accepts: {options: {level-3: O=3}}
  chip-is-named:
    text: The chip and the triple are not empty.
    error: cannot be empty
    rejects: {options: {no-chip: chip=, no-triple: triple=}}

lowering:
  options:
    where: release >= 21 or label.option != "ptxas"
    vary:
      option:
        triple: {given: triple=nvptx-nvidia-cuda, field: 'triple = "nvptx-nvidia-cuda"'}
        chip: {given: chip=sm_90a, field: 'chip = "sm_90a"'}
        features: {given: features=+ptx80, field: 'features = "+ptx80"'}
        level: {given: O=0, field: O = 0}
        fast: {given: fast=true, field: "flags = {fast}"}
        ftz: {given: ftz=true, field: "flags = {ftz}"}
        libraries: {given: "l=a.bc,b.bc", field: 'link = ["a.bc", "b.bc"]'}
        ptxas: {given: "ptxas-cmd-options='-v --warn-on-spills'", field: 'flags = {"ptxas-cmd-options" = ["-v", "--warn-on-spills"]}'}
