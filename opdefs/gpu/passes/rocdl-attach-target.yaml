format: 1
name: rocdl-attach-target
extends: attach-target
summary: Marks GPU modules to be compiled for an AMD GPU.
description: |
  Appends a `#rocdl.target`, made from the options, to each `gpu.module` whose name matches. It changes no code.
  Give it the chip that `convert-gpu-to-rocdl` had as its `chipset`: AMD code runs only on the chip that it was
  compiled for.
syntax: "rocdl-attach-target{module=REGEX chip=CHIP}"
changes:
  21: "`abi` is 600 by default. Before, it was 500."
options:
  triple: {type: string, default: amdgcn-amd-amdhsa, doc: The target triple.}
  chip: {type: string, default: gfx900, doc: The GPU to compile for.}
  features: {type: string, doc: LLVM's target features.}
  abi: {type: string, default: "600", doc: "The code object version, times 100."}
  O: {type: unsigned, default: "2", doc: "How hard LLVM optimizes, from 0 to 3."}
  wave64: {type: bool, default: "true", doc: "Whether a subgroup has 64 lanes, and not 32."}
  fast: {type: bool, default: "false", doc: Lets the device libraries relax every floating-point rule.}
  daz: {type: bool, default: "false", doc: Lets them treat subnormal numbers as zero.}
  finite-only: {type: bool, default: "false", doc: Lets them assume that no value is NaN or infinite.}
  unsafe-math: {type: bool, default: "false", doc: Lets them use less exact algorithms.}
  correct-sqrt: {type: bool, default: "true", doc: Whether their square roots are correctly rounded.}
  l: {type: list of string, doc: Bitcode libraries to link in.}
let: {plain: "#rocdl.target"}

rules:
  optimization-level:
    text: "`O` is at most 3."
    error: optimization level must be a number between 0 and 3
    rejects: {options: {level-4: O=4}}
    accepts: {options: {level-3: O=3}}
  known-abi:
    text: "`abi` is 400, 500 or 600."
    error: Invalid ABI version
    rejects: {options: {abi-300: abi=300}}
    accepts: {options: {abi-400: abi=400}}

lowering:
  options:
    where: release >= 21 or label.option != "abi"
    vary:
      option:
        triple: {given: triple=amdgcn-amd-amdpal, field: 'triple = "amdgcn-amd-amdpal"'}
        chip: {given: chip=gfx1100, field: 'chip = "gfx1100"'}
        features: {given: features=+xnack, field: 'features = "+xnack"'}
        abi: {given: abi=500, field: 'abi = "500"'}
        level: {given: O=0, field: O = 0}
        wave32: {given: wave64=false, field: "flags = {no_wave64}"}
        fast: {given: fast=true, field: "flags = {fast}"}
        daz: {given: daz=true, field: "flags = {daz}"}
        finite-only: {given: finite-only=true, field: "flags = {finite_only}"}
        unsafe-math: {given: unsafe-math=true, field: "flags = {unsafe_math}"}
        inexact-sqrt: {given: correct-sqrt=false, field: "flags = {unsafe_sqrt}"}
        libraries: {given: "l=a.bc,b.bc", field: 'link = ["a.bc", "b.bc"]'}
