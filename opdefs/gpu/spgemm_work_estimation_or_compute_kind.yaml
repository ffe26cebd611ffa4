format: 1
name: gpu.spgemm_work_estimation_or_compute_kind
kind: attribute
group: Sparse operations
summary: Names a step of the product of two sparse matrices.
description: |
  The custom form of `gpu.spgemm_work_estimation_or_compute` writes only the keyword, in braces. The whole attribute
  appears in the generic form.
syntax: "#gpu<spgemm_work_estimation_or_compute_kind KIND>"
see: [gpu.spgemm_work_estimation_or_compute]
changes:
  24: >-
    It is written `#gpu.spgemm_work_estimation_or_compute_kind<...>`, in place of
    `#gpu<spgemm_work_estimation_or_compute_kind ...>`.
enums:
  SpGEMMWorkEstimationOrComputeKind:
    WORK_ESTIMATION: Looks at where the factors have entries, to find out how much memory the product needs.
    COMPUTE: Forms the product in the step's buffer, and sets the result's count of entries.

context: attribute
form: "#gpu<spgemm_work_estimation_or_compute_kind {{ kind }}>"
parameters:
  kind: SpGEMMWorkEstimationOrComputeKind

rules:
  known-case:
    text: The keyword is one of the enum's cases.
    error: expected ...SpGEMMWorkEstimationOrComputeKind to be one of
    rejects: {kind: COPY}
