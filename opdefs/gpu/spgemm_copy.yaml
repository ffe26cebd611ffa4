format: 1
name: gpu.spgemm_copy
extends: spgemm-operands
summary: Writes the computed product of two sparse matrices into the result's arrays.
description: |
  It is the last of the steps that `gpu.spgemm_work_estimation_or_compute` lists. It fills the positions, columns and
  values of `C`, which must have room for the count of entries that `gpu.spmat_get_size` gave. Unlike the other
  products, this one replaces its result and does not add to it. The columns of each row come out in rising order.

  Floats are summed in an unspecified order, so a sum of `n` terms may be off by about `n` roundings of the sum of their
  magnitudes. Whether an entry whose terms cancel is stored is unspecified.
syntax: "%token = gpu.spgemm_copy async [%after, ...] %spmatA{MODE}, %spmatB{MODE}, %spmatC, %desc : TYPE"
assembly_format: >-
  custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) $spmatA (`{` $modeA^ `}`)? `,` $spmatB
  (`{` $modeB^ `}`)? `,` $spmatC `,` $desc attr-dict `:` $computeType
see: [gpu.spgemm_work_estimation_or_compute, gpu.set_csr_pointers, gpu.spgemm_destroy_descr, gpu.mat_transpose_mode]

form: "{{ head }} {{ operands }} : {{ compute }}"

rules:
  product:
    text: The arrays of `C` describe `op(A) op(B)`, and nothing past its last entry is written.

lowering:
  host:
    expect: |
      {{ inputs }}
      {{ constants_type_first }}
      llvm.call @mgpuSpGEMMCopy(%desc, %mode_a, %mode_b, %spmatA, %spmatB, %spmatC, %compute, %stream)
      llvm.call @use(%stream)

execution:
  product:
    proves: product
    covers:
      [gpu.spgemm_create_descr, gpu.spgemm_destroy_descr, gpu.spgemm_work_estimation_or_compute, gpu.spmat_get_size,
       gpu.set_csr_pointers]
    vary:
      - element: [f32, f64]
      - {size: {full: [3, 4, 12]}, right: {full: [4, 5, 20]}}
