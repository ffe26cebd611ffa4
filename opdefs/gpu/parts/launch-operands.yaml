# What gpu.launch and gpu.launch_func share: tokens, sizes and dynamic shared memory.
operands:
  asyncDependencies:
    is: GPU_AsyncToken
    count: variadic
    type: "!gpu.async.token"
    value: "{{ waits }}"
    doc: Work that must finish before the kernel starts.
  gridSizeX: {is: Index, type: "{{ size }}", value: "%gx", doc: Blocks in the grid along x.}
  gridSizeY: {is: Index, type: "{{ size }}", value: "%gy", doc: Blocks in the grid along y.}
  gridSizeZ: {is: Index, type: "{{ size }}", value: "%gz", doc: Blocks in the grid along z.}
  blockSizeX: {is: Index, type: "{{ size }}", value: "%sx", doc: Threads in a block along x.}
  blockSizeY: {is: Index, type: "{{ size }}", value: "%sy", doc: Threads in a block along y.}
  blockSizeZ: {is: Index, type: "{{ size }}", value: "%sz", doc: Threads in a block along z.}
  clusterSizeX: {is: Index, count: optional, type: "{{ size }}", value: "{{ clustered[0:1] }}", doc: Blocks in a cluster along x.}
  clusterSizeY: {is: Index, count: optional, type: "{{ size }}", value: "{{ clustered[1:2] }}", doc: Blocks in a cluster along y.}
  clusterSizeZ: {is: Index, count: optional, type: "{{ size }}", value: "{{ clustered[2:3] }}", doc: Blocks in a cluster along z.}
  dynamicSharedMemorySize:
    is: I32
    count: optional
    type: i32
    value: "{{ shared }}"
    doc: Bytes that `gpu.dynamic_shared_memory` gives each block. Without it there are none.
results:
  asyncToken:
    is: GPU_AsyncToken
    count: optional
    type: "{{ '!gpu.async.token' if timing.token }}"
    doc: Completes when the kernel has. Without it, the host waits for the kernel.
traits: [GPU_AsyncOpInterface, AttrSizedOperandSegments]

context: host
routes: []
parameters:
  timing:
    sync: {token: false, waits: []}
    async: {token: true, waits: []}
    after-one: {token: true, waits: ["%first"]}
    after-two: {token: true, waits: ["%first", "%second"]}
  clustered: {no: [], yes: ["%kx", "%ky", "%kz"]}
  shared: {none: "", given: "%bytes"}
let:
  size: index
  waits: "{{ timing.waits }}"
  head: "{{ '%done = ' if timing.token }}{{ name }} {{ 'async' if timing.token }} {{ waits | between('[', ']') }}"

examples:
  blocking-after:
    doc: A launch that blocks the host may still wait for tokens.
    vary: {timing: {sync-after-one: {token: false, waits: ["%first"]}}}

rules:
  named-token:
    text: The op has a result exactly when it is marked `async`.
    error: needs to be named when marked 'async'
    edits:
      unnamed: {given: {timing: async}, replace: "%done = ", with: ""}
      unmarked: {given: {timing: async}, replace: " async ", with: " ", error: cannot name an operation with no results}
  sizes-in-range:
    text: >-
      Each size is at least 1 and within the device's limits, and each grid size is a multiple of the cluster
      size along the same dimension.
    undefined: true
