format: 1
name: "!gpu.async.token"
kind: type
group: Host memory and async
summary: Stands for work that the host has handed to the device, and that may not be over.
description: |
  An op written with `async` returns a token and lets the host go on. An op that lists tokens in square brackets
  starts only when all the work that they stand for is over. A token stands for its op's work and for everything
  that the op depends on. Work that no chain of tokens orders may overlap, or run in either order.

  | Form | Starts | The host goes on |
  |---|---|---|
  | `OP` | at once | when the op is over |
  | `OP [%a, %b]` | after `%a` and `%b` | when the op is over |
  | `%t = OP async` | at once | at once |
  | `%t = OP async [%a, %b]` | after `%a` and `%b` | at once |

  A chain starts with `gpu.wait async` and ends with a plain `gpu.wait`. `gpu-async-region` builds such chains from
  blocking ops. In `gpu-to-llvm` a token becomes a pointer to a stream, or to an event where it leaves an
  `async.execute`. The type is unrelated to the `async` dialect's own token.
syntax: "!gpu.async.token"
see: [gpu.wait, gpu-async-region, gpu-to-llvm]

extends: opaque-type
