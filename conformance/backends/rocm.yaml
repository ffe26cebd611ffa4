format: 1
title: ROCm, compiled and assembled only
compiler: {opt: mlir-opt-22}
device:
  route: rocdl
  subgroup_size: 64
include: mlir/*.yaml
