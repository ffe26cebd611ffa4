"""The mgpu* calls for memory."""

from functools import partial

import numpy as np

from ...arena import GUARD
from ...driver import RunFailed
from ...job import POISON, Array
from .ledger import Ledger
from .library import Library
from .program import Int8, Int16, Int32, MemRef
from .streams import Streams

_MAPPED = 2


class Transfers:
    """Copies that are over on return, made on a stream of their own so that they await no other work."""

    def __init__(self, cuda: Library, stream: int) -> None:
        self._cuda, self._stream = cuda, stream

    def upload(self, address: int, data: Array) -> None:
        self._now("cuMemcpyAsync", address, data.ctypes.data, data.nbytes)

    def download(self, address: int, size: int) -> Array:
        data = np.empty(size, np.uint8)
        self._now("cuMemcpyAsync", data.ctypes.data, address, size)
        return data

    def _now(self, function: str, *arguments: int) -> None:
        self._cuda(function, *arguments, self._stream)
        self._cuda("cuStreamSynchronize", self._stream)


class Memory:
    def __init__(self, cuda: Library, ledger: Ledger, streams: Streams, transfers: Transfers) -> None:
        self._cuda, self._ledger, self._streams, self._transfers = cuda, ledger, streams, transfers

    def mgpuMemAlloc(self, size: int, stream: int, host_shared: Int8) -> int:
        """Like a buffer of the case, an allocation starts poisoned and has guard zones."""
        self._streams.handle(stream)
        if size < 0:
            raise RunFailed(f"the size is {size}")
        whole = size + 2 * GUARD
        if host_shared:
            start, free = self._cuda.get("cuMemHostAlloc", whole, _MAPPED), "cuMemFreeHost"
        else:
            start, free = self._cuda.get("cuMemAlloc_v2", whole), "cuMemFree_v2"
        self._transfers.upload(start, np.full(whole, POISON, np.uint8))
        release = partial(self._free, free, start, size)
        return self._ledger.hold("allocation", None, release, must_release=True, at=start + GUARD)

    def mgpuMemFree(self, address: int, stream: int) -> None:
        self._streams.handle(stream)
        self._ledger.release("allocation", address)

    def mgpuMemcpy(self, to: int, source: int, size: int, stream: int) -> None:
        self._cuda("cuMemcpyAsync", to, source, size, self._streams.enqueue(stream, "a memcpy"))

    def mgpuMemset16(self, to: int, value: Int16, count: int, stream: int) -> None:
        self._cuda("cuMemsetD16Async", to, value & 0xFFFF, count, self._streams.enqueue(stream, "a memset"))

    def mgpuMemset32(self, to: int, value: Int32, count: int, stream: int) -> None:
        self._cuda("cuMemsetD32Async", to, value, count, self._streams.enqueue(stream, "a memset"))

    def mgpuMemHostRegisterMemRef(self, rank: int, descriptor: int, element_size: int) -> None:
        view = MemRef.at(descriptor, rank).bytes(element_size)
        if not view.flags.c_contiguous:
            raise RunFailed("the memref is not contiguous")
        address = view.ctypes.data
        self._cuda("cuMemHostRegister_v2", address, view.nbytes, 0)
        unregister = partial(self._cuda, "cuMemHostUnregister", address)
        self._ledger.hold("registration", None, unregister, must_release=False, at=address)

    def mgpuMemHostUnregisterMemRef(self, rank: int, descriptor: int, element_size: int) -> None:
        self._ledger.release("registration", MemRef.at(descriptor, rank).bytes(element_size).ctypes.data)

    def _free(self, free: str, start: int, size: int) -> None:
        self._cuda("cuCtxSynchronize")
        after = self._transfers.download(start, size + 2 * GUARD)
        self._cuda(free, start)
        if (after[:GUARD] != POISON).any() or (after[-GUARD:] != POISON).any():
            raise RunFailed(f"guard zone touched around an allocation of {size} bytes")
