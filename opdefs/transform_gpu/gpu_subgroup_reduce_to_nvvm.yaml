format: 1
name: transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
extends: conversion-patterns
summary: Converts a `gpu.subgroup_reduce` of an `i32` to NVIDIA's `redux.sync`.
description: |
  What `convert-gpu-to-nvvm` adds with `has-redux`. It is a set of its own because the instruction needs `sm_80`
  or later, which nothing here checks.
syntax: transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
see: [gpu.subgroup_reduce, convert-gpu-to-nvvm, transform.apply_conversion_patterns.gpu.gpu_to_nvvm]

let:
  op: add
  type: i32
  modifiers: uniform
  parameters: "%value: {{ type }}, %out: memref<{{ type }}>"
  kernel: |
    %total = gpu.subgroup_reduce {{ op }} %value {{ modifiers }} : ({{ type }}) -> {{ type }}
    memref.store %total, %out[] : memref<{{ type }}>

rules:
  redux:
    text: A `uniform` `add`, `minsi`, `maxsi`, `and`, `or` or `xor` of an `i32` becomes one instruction over all 32 lanes.
  others-stay:
    text: A reduction of another kind or type, a clustered one, and one that is not `uniform` are not converted.

lowering:
  redux:
    proves: redux
    vary: &kinds {op: [add, minsi, maxsi, and, or, xor]}
    gone: "= gpu.subgroup_reduce"
    expect: |
      @kernel(%value: i32
      %lanes = llvm.mlir.constant(-1 : i32)
      %total = nvvm.redux.sync {{ op.removesuffix("si") }} %value, %lanes : i32
      memref.store %total
  kept:
    where: release >= 20 or "cluster" not in modifiers
    proves: others-stay
    vary:
      - {op: [mul, minui, maxui]}
      - {type: [i16, i64, f32, "vector<2xi32>"]}
      - {modifiers: {divergent: "", clustered: uniform cluster(size = 8)}}
    gone: nvvm.redux
    expect: |
      %total = gpu.subgroup_reduce {{ op }}
      memref.store %total

execution:
  redux:
    doc: Each of three warps reduces its own values.
    proves: redux
    covers: gpu.subgroup_reduce
    vary: *kinds
    routes: nvvm
    needs: subgroup
    context: transformed-main
    passes: "{{ outline }}, transform-interpreter"
    let: {block: [96, 1, 1], group: 32}
    buffers:
      values: {type: memref<96xi32>, fill: patterns.telling_bits}
      results: {type: memref<96xi32>}
    form: |
      %value = memref.load %values[%tx] : memref<96xi32>
      %total = gpu.subgroup_reduce {{ op }} %value uniform : (i32) -> i32
      memref.store %total, %results[%tx] : memref<96xi32>
    reference: patterns.reduced
