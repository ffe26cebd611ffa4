format: 1
name: gpu.host_register
extends: host-registration
summary: Lets kernels use a buffer in the host's memory.
description: |
  From this op until `gpu.host_unregister`, kernels may load and store the buffer where it is. A kernel sees the
  stores that the host made before the launch. The host sees a kernel's stores once it has waited for that kernel.

  It saves the copies that `gpu.alloc` needs, which suits tests and data that is touched once. On a device with its
  own memory, each access crosses the bus. Cast the buffer to an unranked memref first.
syntax: "gpu.host_register %value : memref<*xTYPE>"
see: [gpu.host_unregister, gpu.alloc]

operands:
  value: {doc: The buffer that kernels are to reach.}
let:
  function: mgpuMemHostRegisterMemRef

rules:
  reachable:
    text: Kernels can load and store every element of a registered buffer.
  contiguous:
    text: The buffer must be contiguous, must be in the host's memory, and must not be registered already.
    undefined: true

execution:
  kernel:
    doc: A kernel transposes one buffer of the host into another. The larger ones span several pages.
    proves: reachable
    vary:
      - element: [f32, i8]
      - {element: f64, rows: 13, columns: 101}
