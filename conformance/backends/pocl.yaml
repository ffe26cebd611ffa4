format: 1
title: OpenCL on PoCL
timeout: 60
device:
  route: opencl
  kind: opencl
  subgroup_size: 8
  packages: [pocl-cpu]
  environment:
    OCL_ICD_VENDORS: "{prefix}/etc/OpenCL/vendors"
    POCL_KERNEL_CACHE: 0
include: mlir/*.yaml
