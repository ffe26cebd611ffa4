format: 1
title: CUDA on an NVIDIA GPU of compute capability 9.0
device:
  route: nvvm
  kind: cuda
  subgroup_size: 32
  environment: {CUDA_CACHE_DISABLE: 1}
include: mlir/*.yaml
