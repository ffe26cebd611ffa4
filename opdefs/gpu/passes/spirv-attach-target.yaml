format: 1
name: spirv-attach-target
extends: attach-target
summary: Says what the SPIR-V made from GPU modules may use.
description: |
  Appends a `#spirv.target_env`, made from the options, to each `gpu.module` whose name matches. Run it before
  `convert-gpu-to-spirv`, which emits only what the version, the capabilities and the extensions allow.

  No option sets the resource limits, so the subgroup size is always 32. For another size, write the attribute in
  the IR.
syntax: "spirv-attach-target{module=REGEX ver=VERSION caps=CAPABILITY,... exts=EXTENSION,...}"
see: [gpu.module, convert-gpu-to-spirv, gpu-module-to-binary]
changes:
  22: "`convert-gpu-to-spirv` uses the target that it attaches."
options:
  ver: {type: string, default: v1.0, doc: "The newest SPIR-V version allowed, up to `v1.6`."}
  caps: {type: list of string, doc: "The capabilities allowed. `Shader` asks for Vulkan's flavour, and `Kernel` for OpenCL's."}
  exts: {type: list of string, doc: The extensions allowed.}
  client_api: {type: string, default: Unknown, doc: "`Metal`, `OpenCL`, `Vulkan` or `WebGPU`."}
  vendor: {type: string, default: Unknown, doc: Who makes the device.}
  device_type: {type: string, default: Unknown, doc: "`CPU`, `DiscreteGPU`, `IntegratedGPU` or `Other`."}
  device_id: {type: uint32_t, doc: The vendor's number for the device.}
let:
  plain: "#spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>"

rules:
  known-names:
    text: The version, the API, the vendor and the device type are ones that SPIR-V has.
    error: ...{{ options.split("=")[1] }}
    rejects: {options: {version: ver=v1.7, api: client_api=Glide, vendor: vendor=Nobody, type: device_type=Abacus}}
  known-features:
    text: So is each capability and each extension.
    error: ...Misspelt
    rejects: {options: {capability: caps=Misspelt, extension: exts=Misspelt}}

lowering:
  nested:
    doc: Modules inside nested modules are given the target too.
    expect: |
      gpu.module @outer [{{ plain }}] {
      gpu.module @inner [{{ plain }}] {
  options:
    vary:
      option:
        version: {given: ver=v1.6, field: "v1.6, [], []>"}
        capabilities: {given: "caps=Shader,Int8", field: "v1.0, [Shader, Int8], []>"}
        extensions: {given: "exts=SPV_KHR_8bit_storage,SPV_KHR_subgroup_rotate", field: "v1.0, [], [SPV_KHR_8bit_storage, SPV_KHR_subgroup_rotate]>"}
        api: {given: client_api=Vulkan, field: "v1.0, [], []>, api=Vulkan"}
        vendor: {given: vendor=ARM, field: "v1.0, [], []>, ARM"}
        device-type: {given: vendor=ARM device_type=IntegratedGPU, field: "v1.0, [], []>, ARM:IntegratedGPU"}
        device-id: {given: vendor=ARM device_type=IntegratedGPU device_id=42, field: "v1.0, [], []>, ARM:IntegratedGPU:42"}
    expect: "gpu.module @kernels [#spirv.target_env<#spirv.vce<{{ option.field }}, #spirv.resource_limits<>>] {"
  converted:
    doc: The conversion takes its flavour from the attached target.
    since: 22
    vary:
      flavour:
        vulkan: {given: caps=Shader exts=SPV_KHR_storage_buffer_storage_class, model: Logical GLSL450}
        opencl: {given: "caps=Kernel,Addresses", model: Physical32 OpenCL}
    passes: spirv-attach-target{ {{- flavour.given }}}, convert-gpu-to-spirv
    form: |
      gpu.module @kernels {
        gpu.func @idle() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
          gpu.return
        }
      }
    expect: spirv.module @__spv__kernels {{ flavour.model }}
