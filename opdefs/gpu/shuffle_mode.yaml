format: 1
name: gpu.shuffle_mode
kind: attribute
group: Subgroup and workgroup collectives
summary: Says how a shuffle finds each lane's source.
description: |
  The custom form of `gpu.shuffle` writes only the keyword. The whole attribute appears in the generic form.
syntax: "#gpu<shuffle_mode MODE>"
see: [gpu.shuffle]
changes:
  24: It is written `#gpu.shuffle_mode<...>`, in place of `#gpu<shuffle_mode ...>`.
enums:
  ShuffleMode:
    xor: Lane `k` reads lane `k ^ offset`.
    up: Lane `k` reads lane `k - offset`.
    down: Lane `k` reads lane `k + offset`.
    idx: A lane reads lane `offset`.

context: attribute
form: "#gpu<shuffle_mode {{ mode }}>"
parameters:
  mode: ShuffleMode

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...ShuffleMode to be one of
    rejects: {mode: butterfly}
