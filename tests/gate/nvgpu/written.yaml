# What an author adds to each draft. The signatures come from the import alone.
constraints/imported.yaml:
  constraints:
    NVGPU_DeviceAsyncToken: {doc: the token of asynchronous copies, rejects: [i32]}

nvgpu/device_async_create_group.yaml:
  group: Asynchronous copies
  summary: Closes a batch of copies.
  description: The copies that the thread has begun since its last batch become a new one, which it can wait for.
  syntax: "%batch = nvgpu.device_async_create_group %copies..."
  operands:
    inputTokens: {type: "!nvgpu.device.async.token", value: "{{ copies }}", doc: The copies in the batch.}
  results:
    asyncToken: {type: "!nvgpu.device.async.token", doc: Stands for the batch.}
  routes: []
  form: "%batch = nvgpu.device_async_create_group {{ copies }}"
  parameters:
    copies: {one: "%a", none: "", two: "%a, %b"}
  lowering:
    commit: {passes: convert-nvgpu-to-nvvm, expect: nvvm.cp.async.commit.group, gone: nvgpu.device_async_create}
  gaps: {execution: It has no effect without a copy.}

nvgpu/device_async_wait.yaml:
  group: Asynchronous copies
  summary: Waits for batches of copies.
  description: The thread goes on once all but its latest `numGroups` batches have landed.
  syntax: nvgpu.device_async_wait %batch
  operands:
    asyncDependencies: {type: "!nvgpu.device.async.token", value: "%batch", doc: The batch to wait for.}
  attributes:
    numGroups: {value: "{{ pending | between('', ' : i32') }}", doc: How many batches may still be under way.}
  routes: []
  form: "nvgpu.device_async_wait %batch {{ pending | between('{numGroups = ', ' : i32}') }}"
  parameters:
    pending: {none: "", two: "2"}
  lowering:
    wait:
      vary: {pending: all}
      passes: convert-nvgpu-to-nvvm
      expect: nvvm.cp.async.wait.group {{ pending or 0 }}
  gaps: {execution: It has no effect without a copy.}
