"""Runs one SPIR-V kernel of the OpenCL flavour for each case. Kernel argument i is a global pointer."""

from typing import Any

from ..arena import Arena
from ..driver import Device, DeviceMissing, RunFailed, Target
from ..job import Job

NEEDS = "the Python package pyopencl and an OpenCL driver that takes SPIR-V"
_EXTENSIONS = {
    "f16": "cl_khr_fp16",
    "f64": "cl_khr_fp64",
    "subgroup": "cl_khr_subgroups",
    "clustered": "cl_khr_subgroup_clustered_reduce",
    "rotate": "cl_khr_subgroup_rotate",
}


def open_device(target: Target) -> Device:
    import pyopencl as cl

    try:
        devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    except cl.Error as error:
        raise DeviceMissing(f"the OpenCL loader found no driver ({error})") from error
    usable = [device for device in devices if "cl_khr_il_program" in device.extensions.split()]
    if not usable:
        raise DeviceMissing(f"none of the {len(devices)} OpenCL devices takes SPIR-V")
    return OpenClDevice(cl, min(usable, key=lambda d: not d.type & cl.device_type.GPU), target.subgroup_size)


class OpenClDevice:
    def __init__(self, cl: Any, device: Any, subgroup_size: int) -> None:
        self._cl, self._device = cl, device
        self._context = cl.Context([device])
        self._queue = cl.CommandQueue(self._context)
        self.name: str = device.name
        self.driver = f"{device.platform.name} {device.driver_version}"
        # OpenCL sizes subgroups kernel by kernel, so a kernel that cares asks for this size itself.
        self.subgroup_size = subgroup_size
        offered = device.extensions.split()
        self.features = {"i8", "i16", "i64", "printf"} | {f for f, e in _EXTENSIONS.items() if e in offered}

    def execute(self, job: Job, arena: Arena) -> None:
        assert job.launch, "an OpenCL device runs no host code"
        cl, block = self._cl, job.launch.block
        kernel = self._compile(job.code, job.launch.kernel)
        memory = cl.Buffer(self._context, cl.mem_flags.COPY_HOST_PTR, hostbuf=arena.bytes)
        arguments = [memory.get_sub_region(*arena.spans[index]) for index in job.launch.arguments]
        threads = tuple(blocks * size for blocks, size in zip(job.launch.grid, block, strict=True))
        try:
            for position, argument in enumerate(arguments):
                kernel.set_arg(position, argument)
            cl.enqueue_nd_range_kernel(self._queue, kernel, threads, block).wait()
            cl.enqueue_copy(self._queue, arena.bytes, memory)
        except cl.Error as error:
            raise RunFailed(f"the launch failed: {error}", poisoned=True) from error

    def _compile(self, code: bytes, name: str) -> Any:
        cl, program = self._cl, None
        try:
            program = cl.Program(self._context, code)
            return cl.Kernel(program.build(), name)
        except cl.Error as error:
            # The error's own text holds addresses and paths, which differ from run to run.
            log = program.get_build_info(self._device, cl.program_build_info.LOG) if program else ""
            cause = cl.status_code.to_string(error.code)
            raise RunFailed(f"the driver refused the kernel: {cause}\n{log}".strip()) from error
