format: 1
name: gpu.host_unregister
extends: host-registration
summary: Takes a buffer in the host's memory away from kernels again.
description: |
  It undoes `gpu.host_register`. The buffer keeps its contents, and the host may go on using it, free it, or register
  it again. The op waits for nothing, so wait for the kernels that use the buffer first.
syntax: "gpu.host_unregister %value : memref<*xTYPE>"
see: [gpu.host_register]

operands:
  value: {doc: A buffer that is registered.}
let:
  function: mgpuMemHostUnregisterMemRef

rules:
  undoes:
    text: The buffer keeps its contents and can be registered again. Other buffers stay registered.
  registered:
    text: The buffer must be registered, and no work that is not over may use it.
    undefined: true

execution:
  kernel:
    doc: One of two buffers is unregistered and registered again, which the driver allows only after this op.
    proves: undoes
    vary: {buffer: [read, written]}
    let:
      again: |
        gpu.host_unregister %{{ buffer }} : memref<*xf32>
        gpu.host_register %{{ buffer }} : memref<*xf32>
