format: 1
name: gpu.select_object
kind: attribute
group: Binaries and targets
extends: numbered-objects
summary: A handler that embeds one of a binary's objects in the host program.
description: |
  It picks by position, by target, or else the first. The choice is made when the host code is translated to LLVM
  IR, and not by looking at the device. A choice that matches no object verifies, and translation refuses it.

  The object is loaded by `mgpuModuleLoadJIT` if its format is `assembly`, and by `mgpuModuleLoad` otherwise.
syntax: "#gpu.select_object[<INDEX | TARGET>]"
assembly_format: "(`<` $target^ `>`)?"
see: [gpu.binary, gpu.object, gpu.module]
options:
  target: {type: Attribute, doc: "The object's position, counted from 0, or its target. Optional."}
traits: [OffloadingTranslationAttrTrait]

context: attribute
form: "#gpu.select_object{{ target | between('<', '>') }}"
parameters:
  target:
    none: ""
    zero: "0 : i64"
    index: "2 : i32"
    nvvm: '#nvvm.target<chip = "sm_90">'
    rocdl: "#rocdl.target"

rules:
  index-not-negative:
    text: A position is 0 or more.
    error: the object index must be positive
    rejects: {target: {negative: "-1"}}
  index-or-target:
    text: The parameter is an integer or a GPU target.
    error: the target attribute must be a GPU Target attribute
    rejects: {target: {string: '"sm_90"', float: "1.0", object: '#gpu.object<#nvvm.target, "">'}}
  any-integer-type:
    text: A position may have any integer type.
    accepts: {target: {index-typed: "1 : index", unsigned: "1 : ui32", signed: "1 : si32"}}
  picks:
    text: The object at that position runs, or the one whose target is equal to the parameter.

execution:
  selected:
    proves: picks
    vary:
      - {chooser: {bare: "#gpu.select_object"}}
      - {chooser: {index-0: "#gpu.select_object<0>"}}
      - {chooser: {index-1: "#gpu.select_object<1>"}, source: 80}
      - {chooser: {middle-target: '#gpu.select_object<#nvvm.target<chip = "sm_80">>'}, source: 80}
      - {chooser: {last-target: '#gpu.select_object<#nvvm.target<chip = "sm_75">>'}, source: 75}
