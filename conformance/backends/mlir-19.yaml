format: 1
title: MLIR 19 from conda-forge, with Vulkan on lavapipe
compiler:
  packages: mlir=19.1.7
  opt: "{prefix}/bin/mlir-opt"
device:
  route: vulkan
  kind: vulkan
  subgroup_size: 8
  packages: [mesa-lavapipe, libvulkan-loader]
  environment:
    VK_DRIVER_FILES: "{prefix}/share/vulkan/icd.d/lvp_icd.x86_64.json"
    LP_NATIVE_VECTOR_WIDTH: 256
    MESA_SHADER_CACHE_DISABLE: "true"
  libraries: "{prefix}/lib/libvulkan.so.1"
include: mlir/*.yaml
