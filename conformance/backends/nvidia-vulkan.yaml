format: 1
title: Vulkan on an NVIDIA GPU
device:
  route: vulkan
  kind: vulkan
  subgroup_size: 32
  environment: {__GL_SHADER_DISK_CACHE: 0}
include: mlir/*.yaml
