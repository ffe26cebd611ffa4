"""Runs the host code of each case as the compiler lowered it, and serves its mgpu* calls on CUDA."""

from ...driver import Device, DeviceMissing, RunFailed, Target

NEEDS = (
    "an x86-64 processor, the NVIDIA driver (libcuda.so.1) and the Python packages llvmlite and "
    "cuda-pathfinder; sparse cases also need cuSPARSE and cuSPARSELt"
)


def open_device(target: Target) -> Device:
    from .device import CudaDevice

    try:
        return CudaDevice(target.runtime)
    except RunFailed as failure:
        raise DeviceMissing(str(failure)) from failure
