"""A context on the first GPU, and the run of one host program in it."""

import ctypes
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path

from ...arena import Arena
from ...driver import RunFailed
from ...job import Job
from .library import cuda_driver
from .memory import Transfers
from .program import Linker, MemRef
from .runtime import Runtime
from .streams import NON_BLOCKING

_WARP_SIZE, _CAPABILITY_MAJOR, _CAPABILITY_MINOR = 10, 75, 76
_LEAST_MEMORY = 1 << 20
_SHAPES = ("16x16x16", "32x8x16", "8x32x16")
# By the least compute capability, from the PTX manual's table of wmma shapes.
_FEATURES = {
    0: {"i8", "i16", "i64", "f64", "subgroup", "printf", "dynamic-shared-memory", "host"},
    30: {"clustered", "rotate"},
    53: {"f16"},
    70: {"mma"} | {f"mma:{shape}:f16:{c}" for shape in _SHAPES for c in ("f16", "f32")},
    72: {f"mma:{shape}:{a}:i32" for shape in _SHAPES for a in ("si8", "ui8")},
    80: {"bf16", "mma:16x16x8:f32:f32", "mma:8x8x4:f64:f64"} | {f"mma:{shape}:bf16:f32" for shape in _SHAPES},
    90: {"cluster"},
}


class CudaDevice:
    def __init__(self, runtime: str | None) -> None:
        self._cuda = cuda = cuda_driver()
        cuda("cuInit", 0)
        device = cuda.get("cuDeviceGet", 0)
        cuda("cuCtxSetCurrent", cuda.get("cuDevicePrimaryCtxRetain", device))
        self._describe(device)
        self._transfers = Transfers(cuda, cuda.get("cuStreamCreate", NON_BLOCKING))
        self._memory = cache(lambda size: cuda.get("cuMemAlloc_v2", size))
        self._case: Callable[[], AbstractContextManager[None]] = nullcontext
        if runtime:
            self._adopt(runtime)
            self._linker = Linker({})
        else:
            ours = Runtime(cuda, self._transfers)
            self.features |= ours.features
            self._case, self._linker = ours.case, Linker(ours.functions)

    def execute(self, job: Job, arena: Arena) -> None:
        size = arena.bytes.size
        memory = self._memory(max(_LEAST_MEMORY, 1 << size.bit_length()))
        arguments = [
            MemRef.like(
                arena.contents(index), (arena.bytes.ctypes.data if buffer.on_host else memory) + offset
            )
            for index, (buffer, (offset, _)) in enumerate(zip(job.buffers, arena.spans, strict=True))
        ]
        try:
            self._transfers.upload(memory, arena.bytes)
            with self._case():
                self._linker.run(job.code, arguments)
            self._cuda("cuCtxSynchronize")
            after = self._transfers.download(memory, size)
        except RunFailed as failure:
            raise RunFailed(str(failure), poisoned=not self._usable()) from failure
        for index, buffer in enumerate(job.buffers):
            if not buffer.on_host:
                arena.bytes[arena.region(index)] = after[arena.region(index)]

    def _usable(self) -> bool:
        """After a fault in a kernel, every call in the process fails."""
        try:
            self._cuda("cuCtxSynchronize")
        except RunFailed:
            return False
        return True

    def _describe(self, device: int) -> None:
        name = ctypes.create_string_buffer(256)
        self._cuda("cuDeviceGetName", name, len(name), device)
        self.name = name.value.decode()
        version = self._cuda.get("cuDriverGetVersion")
        # The driver tells its own release only through the name of its file.
        release = re.findall(r"libcuda\.so\.(\d+\.[\d.]+)", Path("/proc/self/maps").read_text())[:1]
        self.driver = " ".join(["NVIDIA", *release, f"(CUDA {version // 1000}.{version % 1000 // 10})"])
        self.subgroup_size, major, minor = (
            self._cuda.get("cuDeviceGetAttribute", attribute, device)
            for attribute in (_WARP_SIZE, _CAPABILITY_MAJOR, _CAPABILITY_MINOR)
        )
        self.features = {f for least, some in _FEATURES.items() if 10 * major + minor >= least for f in some}

    def _adopt(self, path: str) -> None:
        """Let another library serve the mgpu* calls."""
        library = ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
        self.driver += f" through {Path(path).name}"
        for feature, start in (("sparse", "mgpuCreateSparseEnv"), ("sparse-2to4", "mgpuCreateSparseLtEnv")):
            if hasattr(library, start):
                getattr(library, start)()
                self.features.add(feature)
