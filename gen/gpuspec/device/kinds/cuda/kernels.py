"""The mgpu* calls for modules and launches."""

import ctypes
from ctypes import addressof, c_int32, c_uint32, c_uint64
from functools import partial

from ...driver import RunFailed
from .ledger import Ledger
from .library import Library
from .program import Int32
from .streams import Streams

_JIT_ERROR_LOG, _JIT_ERROR_LOG_SIZE, _JIT_OPTIMIZATION_LEVEL = 5, 6, 7
_MAX_DYNAMIC_SHARED_SIZE = 8
_CLUSTER_DIMENSION = 4


class _LaunchAttribute(ctypes.Structure):
    _fields_ = (("id", c_uint64), ("value", c_uint32 * 16))


class _LaunchConfig(ctypes.Structure):
    _fields_ = (
        ("sizes", c_uint32 * 6),
        ("shared", c_uint32),
        ("stream", c_uint64),
        ("attributes", c_uint64),
        ("attribute_count", c_uint32),
    )


class Kernels:
    def __init__(self, cuda: Library, ledger: Ledger, streams: Streams) -> None:
        self._cuda, self._ledger, self._streams = cuda, ledger, streams

    def mgpuSetDefaultDevice(self, ordinal: Int32) -> None:
        self._cuda.get("cuDeviceGet", ordinal)
        if ordinal:
            raise RunFailed(f"a case runs on device 0, but this one chose device {ordinal}")

    def mgpuModuleLoad(self, image: int) -> int:
        return self._load(image, {})

    def mgpuModuleLoadJIT(self, image: int, level: Int32) -> int:
        return self._load(image, {_JIT_OPTIMIZATION_LEVEL: level})

    def mgpuModuleUnload(self, module: int) -> None:
        self._ledger.release("module", module)

    def mgpuModuleGetFunction(self, module: int, name: int) -> int:
        function = self._cuda.get("cuModuleGetFunction", self._ledger.find("module", module), name)
        return self._ledger.hold("function", (module, function), lambda: None, must_release=False)

    # fmt: off
    def mgpuLaunchKernel(
        self, function: int, gx: int, gy: int, gz: int, bx: int, by: int, bz: int,
        shared: Int32, stream: int, parameters: int, extra: int,
    ) -> None:
        self._launch(function, (gx, gy, gz, bx, by, bz), shared, stream, parameters, extra)

    def mgpuLaunchClusterKernel(
        self, function: int, cx: int, cy: int, cz: int, gx: int, gy: int, gz: int, bx: int, by: int, bz: int,
        shared: Int32, stream: int, parameters: int, extra: int,
    ) -> None:
        self._launch(function, (gx, gy, gz, bx, by, bz, cx, cy, cz), shared, stream, parameters, extra)
    # fmt: on

    def _load(self, image: int, options: dict[int, int]) -> int:
        log = ctypes.create_string_buffer(2000)
        options = {_JIT_ERROR_LOG: addressof(log), _JIT_ERROR_LOG_SIZE: len(log), **options}
        count = len(options)
        keys, values = (c_int32 * count)(*options), (c_uint64 * count)(*options.values())
        try:
            module = self._cuda.get("cuModuleLoadDataEx", image, count, keys, values)
        except RunFailed as failure:
            raise RunFailed(f"{failure}\n{log.value.decode(errors='replace')}".strip()) from failure
        unload = partial(self._cuda, "cuModuleUnload", module)
        return self._ledger.hold("module", module, unload, must_release=False)

    def _launch(
        self, function: int, sizes: tuple[int, ...], shared: int, stream: int, parameters: int, extra: int
    ) -> None:
        """`sizes` are those of the grid, the block and, if there is one, the cluster."""
        module, kernel = self._ledger.find("function", function)
        self._ledger.find("module", module)
        if any(size >> 32 for size in sizes):
            raise RunFailed(f"the sizes {sizes} do not fit the driver's 32 bits")
        if shared:  # A kernel must opt in to more than 48 KiB.
            self._cuda("cuFuncSetAttribute", kernel, _MAX_DYNAMIC_SHARED_SIZE, shared)
        cluster = _LaunchAttribute(_CLUSTER_DIMENSION, sizes[6:])
        queue = self._streams.enqueue(stream, "a launch")
        config = _LaunchConfig(sizes[:6], shared, queue, addressof(cluster), len(sizes) > 6)
        self._cuda("cuLaunchKernelEx", addressof(config), kernel, parameters, extra)
