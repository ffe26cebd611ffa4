"""Real drivers from conda-forge, and small hand-written programs compiled for them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from mlir import ir
from mlir.dialects import gpu
from mlir.passmanager import PassManager

from gpuspec.device.job import Job, Launch
from gpuspec.device.runner import Runner, Target
from gpuspec.toolchain.host_object import host_object
from gpuspec.toolchain.install import prefix

VULKAN = """v1.6, [Shader, Float16, Float64, Int8, Int16, Int64, StorageBuffer8BitAccess,
  StorageBuffer16BitAccess, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformClustered,
  GroupNonUniformRotateKHR, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_storage_buffer_storage_class,
  SPV_KHR_8bit_storage, SPV_KHR_16bit_storage, SPV_KHR_subgroup_rotate, SPV_KHR_cooperative_matrix]"""
OPENCL = "v1.3, [Kernel, Addresses, Int8, Int64], []"


def typed(body, buffers):
    """The signature for the buffers, and the body with `$x` replaced by the type of `%x`."""
    types = {}
    for buffer in buffers:
        array = buffer.initial
        element = "i1" if array.dtype == bool else f"{array.dtype.kind}{8 * array.itemsize}"
        types[buffer.name] = f"memref<{''.join(f'{size}x' for size in array.shape)}{element}>"
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in set(re.findall(r"%c(\d+)", body)))
    signature = ", ".join(f"%{name}: {kind}" for name, kind in types.items())
    return signature, constants + re.sub(r"\$(\w+)", lambda match: types[match[1]], body)


def transformed(text, passes):
    module = ir.Module.parse(text)
    PassManager.parse(f"builtin.module({passes})").run(module.operation)
    return module


def kernel_job(body, *buffers, block=32, grid=1, subgroup=8, opencl=False, **fields):
    signature, body = typed(body, buffers)
    abi = f"#spirv.entry_point_abi<workgroup_size = [{block}, 1, 1]>"
    limits = f"#spirv.resource_limits<subgroup_size = {subgroup}>"
    target = f"#spirv.target_env<#spirv.vce<{OPENCL if opencl else VULKAN}>, {limits}>"
    source = f"""module attributes {{gpu.container_module}} {{ gpu.module @m [{target}] {{
      gpu.func @k({signature}) kernel attributes {{spirv.entry_point_abi = {abi}}} {{
        %i = gpu.global_id x
        {body}
        gpu.return
      }} }} }}"""
    with ir.Context() as context:
        context.enable_multithreading(False)
        finish = "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)"
        if opencl:
            passes = f"convert-gpu-to-spirv{{use-64bit-index=true}},gpu.module({finish}),gpu-module-to-binary"
            module = transformed(source, passes)
        else:
            lowered = transformed(source, f"convert-gpu-to-spirv,{finish}")
            nested = f"gpu.module @m [{target}] {{ {lowered.body.operations[0]} }}"
            module = transformed(nested, "gpu-module-to-binary")
        code = gpu.ObjectAttr(module.body.operations[0].attributes["objects"][0]).object
    return Job(code, Launch("k", (grid, 1, 1), (block, 1, 1), tuple(range(len(buffers)))), buffers, **fields)


def host_job(body, *buffers, top="", **fields):
    signature, body = typed(body, buffers)
    source = f"""module attributes {{gpu.container_module}} {{ {top}
      func.func @main({signature}) attributes {{llvm.emit_c_interface}} {{ {body}
        return
      }} }}"""
    with ir.Context() as context:
        context.enable_multithreading(False)
        lowered = str(transformed(source, "gpu-lower-to-nvvm-pipeline{cubin-format=isa}"))
    return Job(host_object(lowered), None, buffers, **fields)


def lavapipe_target(subgroup=8, timeout=60):
    root = prefix(["mesa-lavapipe", "libvulkan-loader"])
    environment = {
        "VK_DRIVER_FILES": f"{root}/share/vulkan/icd.d/lvp_icd.x86_64.json",
        "LP_NATIVE_VECTOR_WIDTH": str(32 * subgroup),
        "MESA_SHADER_CACHE_DISABLE": "true",
    }
    return Target("vulkan", subgroup, environment, (f"{root}/lib/libvulkan.so.1",), timeout=timeout)


@pytest.fixture(scope="session")
def kernel():
    return kernel_job


@pytest.fixture(scope="session")
def host():
    return host_job


@pytest.fixture(scope="session")
def lavapipe():
    return lavapipe_target


@pytest.fixture(scope="session")
def pocl():
    vendors = f"{prefix(['pocl-cpu'])}/etc/OpenCL/vendors"
    return Target("opencl", 8, {"OCL_ICD_VENDORS": vendors, "POCL_KERNEL_CACHE": "0"}, timeout=60)


@pytest.fixture(scope="session")
def stub_cuda(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler (cc) to build the stand-in for libcuda")
    library = tmp_path_factory.mktemp("cuda") / "libcuda.so.1"
    source = Path(__file__).with_name("stub_libcuda.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", source, "-o", library], check=True)
    return Target("cuda", 32, libraries=(str(library),))


@pytest.fixture(scope="session")
def runner():
    """Gives the one warm runner for a target."""
    runners = {}
    yield lambda target, processes=1: runners.setdefault((repr(target), processes), Runner(target, processes))
    for each in runners.values():
        each.close()
