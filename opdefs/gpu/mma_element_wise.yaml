format: 1
name: gpu.mma_element_wise
kind: attribute
group: Matrix operations
summary: Says what an element-wise matrix op does to each element.
description: |
  The custom form of `gpu.subgroup_mma_elementwise` writes only the keyword. The whole attribute appears in the
  generic form. `negatef`, `negates` and `extf` take one matrix, `a`. The others take two, `a` and `b`.
syntax: "#gpu<mma_element_wise KIND>"
see: [gpu.subgroup_mma_elementwise]
changes:
  24: It is written `#gpu.mma_element_wise<...>`, in place of `#gpu<mma_element_wise ...>`.
enums:
  MMAElementwiseOp:
    addf: "`a + b`, of floats."
    mulf: "`a * b`, of floats."
    subf: "`a - b`, of floats."
    maxf: The greater float, or NaN if either is NaN. Between zeros, the sign is unspecified.
    minf: The lesser float, or NaN if either is NaN. Between zeros, the sign is unspecified.
    divf: "`a / b`, of floats."
    addi: "`a + b`, wrapping."
    muli: "`a * b`, wrapping."
    subi: "`a - b`, wrapping."
    divs: "`a / b`, of signed integers, rounded toward zero."
    divu: "`a / b`, of unsigned integers, rounded down."
    negatef: "`-a`, of floats."
    negates: "`-a`, of integers, wrapping."
    extf: "`a`, as the wider float type of the result."

context: attribute
form: "#gpu<mma_element_wise {{ kind }}>"
parameters:
  kind: MMAElementwiseOp

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...MMAElementwiseOp to be one of
    rejects: {kind: [remf, ADDF]}
