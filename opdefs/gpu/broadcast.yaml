format: 1
name: gpu.broadcast
kind: attribute
group: Subgroup and workgroup collectives
since: 22
summary: Says which lane a broadcast reads.
description: |
  The custom form of `gpu.subgroup_broadcast` writes only the keyword. The whole attribute appears in the
  generic form.
syntax: "#gpu<broadcast SOURCE>"
see: [gpu.subgroup_broadcast]
changes:
  24: It is written `#gpu.broadcast<...>`, in place of `#gpu<broadcast ...>`.
enums:
  BroadcastType:
    first_active_lane: The lowest lane among those that execute the op.
    specific_lane: The lane that the op's `lane` operand names.

context: attribute
form: "#gpu<broadcast {{ source }}>"
parameters:
  source: BroadcastType

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...BroadcastType to be one of
    rejects: {source: any_lane}
