format: 1
name: gpu.dim
kind: attribute
group: Ids and sizes
summary: Names one of the three axes of a launch.
description: |
  Ops such as `gpu.thread_id` write only the keyword. The whole attribute appears in their generic form. A launch
  always has three axes, and one that it does not use has size 1.
syntax: "#gpu<dim AXIS>"
see: [gpu.thread_id, gpu.block_id, gpu.launch]
changes:
  24: It is written `#gpu.dim<...>`, in place of `#gpu<dim ...>`.
enums:
  Dimension:
    x: The first size of a launch. It varies fastest when threads are counted in a line.
    y: The second size.
    z: The third size. It varies slowest.

context: attribute
form: "#gpu<dim {{ dimension }}>"
parameters:
  dimension: Dimension

rules:
  known-case:
    text: The keyword is one of the enum's cases, in lower case.
    error: expected ...Dimension to be one of
    rejects: {dimension: [w, X]}
