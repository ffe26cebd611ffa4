"""Runs the host code of each case as the compiler lowered it, and serves its mgpu* calls on CUDA."""

import os

from ...driver import Device, DeviceMissing, RunFailed, Target

NEEDS = (
    "an x86-64 processor, the NVIDIA driver (libcuda.so.1) and the Python packages llvmlite and "
    "cuda-pathfinder; sparse cases also need cuSPARSE and cuSPARSELt"
)
RUNS_HOST_CODE = True


def open_device(target: Target) -> Device:
    from .device import CudaDevice

    # A context with one hardware queue, not eight, is made and destroyed in about a third of the time.
    os.environ.setdefault("CUDA_DEVICE_MAX_CONNECTIONS", "1")
    try:
        return CudaDevice(target.runtime)
    except RunFailed as failure:
        raise DeviceMissing(str(failure)) from failure
