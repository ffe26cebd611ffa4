format: 1
name: gpu.set_default_device
kind: op
group: Host memory and async
summary: Chooses the device for the host ops that follow.
description: |
  Later allocations, copies and launches go to the device that has this number. The runtime numbers devices from 0,
  and starts with device 0. A runtime may keep the choice for each host thread apart.

  Use it on a machine with several devices, before the first op that touches one. Whether buffers, tokens and
  kernels of one device can be used with another is unspecified.
syntax: "gpu.set_default_device %devIndex"
assembly_format: "attr-dict $devIndex"
see: [gpu.alloc]

operands:
  devIndex: {is: I32, type: i32, doc: The device's number.}
traits: [MemoryEffects]

context: host
form: gpu.set_default_device %devIndex

rules:
  value-operand:
    text: The number is a value, and not a literal.
    error: expected SSA operand
    edits:
      literal: {replace: "device %devIndex", with: device 0}
  chooses:
    text: Later ops run on the chosen device.
  device-exists:
    text: The machine must have a device with that number.
    undefined: true

lowering:
  host:
    expect: llvm.call @mgpuSetDefaultDevice(%devIndex)
  kept:
    doc: The op has an effect, so a choice that is made again is neither dropped nor merged with the first.
    passes: canonicalize, cse
    values: {other: i32}
    after: |
      gpu.set_default_device %other
      gpu.set_default_device %devIndex
    expect: |
      gpu.set_default_device %devIndex
      gpu.set_default_device %other
      gpu.set_default_device %devIndex

execution:
  first-device:
    doc: A copy runs after device 0 is chosen. The runtime refuses any other number.
    proves: chooses
    needs: host
    context: main
    buffers:
      device: {type: memref<i32>, fill: 0, on_host: true}
      source: {type: memref<37xi32>, fill: random}
      target: {type: memref<37xi32>}
    form: |
      %number = memref.load %device[] : memref<i32>
      gpu.set_default_device %number
      %start = gpu.wait async
      %copied = gpu.memcpy async [%start] %target, %source : memref<37xi32>, memref<37xi32>
      gpu.wait [%copied]
    reference: host.copy
