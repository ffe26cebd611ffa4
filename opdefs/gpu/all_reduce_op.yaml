format: 1
name: gpu.all_reduce_op
kind: attribute
group: Subgroup and workgroup collectives
summary: Says how a reduction combines two values.
description: |
  `add` and `mul` take integers or floats. A kind whose name ends in `f` takes floats, and the rest take integers.
  The custom forms of `gpu.all_reduce` and `gpu.subgroup_reduce` write only the keyword.
syntax: "#gpu<all_reduce_op KIND>"
see: [gpu.all_reduce, gpu.subgroup_reduce]
changes:
  24: >-
    It is written `#gpu.all_reduce_op<...>`, in place of `#gpu<all_reduce_op ...>`. `minimumnumf` and `maximumnumf`
    were added, and are not tested.
enums:
  AllReduceOperation:
    add: The sum. Integers wrap around.
    mul: The product. Integers wrap around.
    minui: The smallest, with the bits read as unsigned.
    minsi: The smallest, with the bits read as signed.
    minnumf: The smallest value that is not NaN, or NaN if all are. Of two zeros it picks either.
    maxui: The largest, with the bits read as unsigned.
    maxsi: The largest, with the bits read as signed.
    maxnumf: The largest value that is not NaN, or NaN if all are. Of two zeros it picks either.
    and: The bits that are set in every value.
    or: The bits that are set in some value.
    xor: The bits that are set in an odd number of values.
    minimumf: The smallest, or NaN if any value is. It takes -0 to be less than +0.
    maximumf: The largest, or NaN if any value is. It takes +0 to be greater than -0.

context: attribute
form: "#gpu<all_reduce_op {{ kind }}>"
parameters:
  kind: AllReduceOperation

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...AllReduceOperation to be one of
    rejects: {kind: [min, minf]}
