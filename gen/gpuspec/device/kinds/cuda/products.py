"""The mgpu* calls for cuSPARSE's products. Each adds to its output, except SpGEMM, which builds it."""

from collections.abc import Sequence
from ctypes import byref, c_int64
from functools import partial

import numpy as np

from ...driver import RunFailed
from .ledger import Ledger
from .library import SparseContext
from .matrices import DENSE, SPARSE, VECTOR
from .program import Int32
from .streams import Streams

_DEFAULT_ALGORITHM = 0
_SPGEMM = "SpGEMM descriptor"
_OPERANDS = {
    "SpMV": (SPARSE, VECTOR, VECTOR),
    "SpMM": (SPARSE, DENSE, DENSE),
    "SDDMM": (DENSE, DENSE, SPARSE),
    "SpGEMM": (SPARSE, SPARSE, SPARSE),
}
_ZERO = np.zeros(2)
# One, by cudaDataType: the real type and the complex type, which reads the zero after it too.
_ONES = {
    number: np.array([one, 0], dtype)
    for *numbers, dtype, one in (
        (0, 4, "f4", 1),
        (1, 5, "f8", 1),
        (2, 6, "f2", 1),
        (10, 11, "i4", 1),
        (14, 15, "u2", 0x3F80),  # bf16
    )
    for number in numbers
}


def create_cusparse() -> SparseContext:
    return SparseContext("cusparse", lambda call: call.get("cusparseCreate"))


class Products:
    def __init__(self, ledger: Ledger, streams: Streams, cusparse: SparseContext) -> None:
        self._ledger, self._streams, self._cusparse = ledger, streams, cusparse

    # fmt: off
    def mgpuSpMVBufferSize(self, mode: Int32, a: int, x: int, y: int, compute: Int32, stream: int) -> int:
        return self._size("SpMV", [mode], (a, x, y), compute, stream)

    def mgpuSpMV(self, mode: Int32, a: int, x: int, y: int, compute: Int32, buffer: int, stream: int) -> None:
        self._call("SpMV", [mode], (a, x, y), compute, self._streams.enqueue(stream, "an SpMV"), buffer)

    def mgpuSpMMBufferSize(
        self, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int, compute: Int32, stream: int
    ) -> int:
        return self._size("SpMM", (mode_a, mode_b), (a, b, c), compute, stream)

    def mgpuSpMM(
        self, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int, compute: Int32, buffer: int, stream: int
    ) -> None:
        queue = self._streams.enqueue(stream, "an SpMM")
        self._call("SpMM", (mode_a, mode_b), (a, b, c), compute, queue, buffer)

    def mgpuSDDMMBufferSize(
        self, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int, compute: Int32, stream: int
    ) -> int:
        return self._size("SDDMM", (mode_a, mode_b), (a, b, c), compute, stream)

    def mgpuSDDMM(
        self, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int, compute: Int32, buffer: int, stream: int
    ) -> None:
        queue = self._streams.enqueue(stream, "an SDDMM")
        self._call("SDDMM", (mode_a, mode_b), (a, b, c), compute, queue, buffer)

    def mgpuSpGEMMCreateDescr(self) -> int:
        descriptor = self._cusparse.call.get("cusparseSpGEMM_createDescr")
        destroy = partial(self._cusparse.call, "cusparseSpGEMM_destroyDescr", descriptor)
        return self._ledger.hold(_SPGEMM, descriptor, destroy, must_release=True)

    def mgpuSpGEMMDestroyDescr(self, descriptor: int) -> None:
        self._ledger.release(_SPGEMM, descriptor)

    def mgpuSpGEMMWorkEstimation(
        self, descriptor: int, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int,
        compute: Int32, size: int, buffer: int, stream: int,
    ) -> int:
        modes = mode_a, mode_b
        return self._step("workEstimation", descriptor, modes, (a, b, c), compute, size, buffer, stream)

    def mgpuSpGEMMCompute(
        self, descriptor: int, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int,
        compute: Int32, size: int, buffer: int, stream: int,
    ) -> int:
        return self._step("compute", descriptor, (mode_a, mode_b), (a, b, c), compute, size, buffer, stream)

    def mgpuSpGEMMCopy(
        self, descriptor: int, mode_a: Int32, mode_b: Int32, a: int, b: int, c: int,
        compute: Int32, stream: int,
    ) -> None:
        state, queue = self._ledger.find(_SPGEMM, descriptor), self._streams.enqueue(stream, "an SpGEMM")
        self._call("SpGEMM_copy", (mode_a, mode_b), (a, b, c), compute, queue, state)

    def _step(
        self, step: str, descriptor: int, modes: Sequence[int], operands: Sequence[int],
        compute: int, size: int, buffer: int, stream: int,
    ) -> int:
        """With a size of zero, a step only asks how large its buffer must be."""
        state, queue = self._ledger.find(_SPGEMM, descriptor), self._streams.handle(stream)
        needed = c_int64(size)
        self._call(f"SpGEMM_{step}", modes, operands, compute, queue, state, byref(needed), size and buffer)
        return needed.value
    # fmt: on

    def _size(
        self, product: str, modes: Sequence[int], operands: Sequence[int], compute: int, stream: int
    ) -> int:
        size = c_int64()
        self._call(
            f"{product}_bufferSize", modes, operands, compute, self._streams.handle(stream), byref(size)
        )
        return size.value

    def _call(
        self,
        name: str,
        modes: Sequence[int],
        operands: Sequence[int],
        compute: int,
        queue: int,
        *rest: object,
    ) -> None:
        product = name.partition("_")[0]
        a, b, c = map(self._ledger.find, _OPERANDS[product], operands)
        if compute not in _ONES:
            raise RunFailed(f"cuSPARSE computes in no type numbered {compute}")
        alpha = _ONES[compute].ctypes.data
        beta = _ZERO.ctypes.data if product == "SpGEMM" else alpha
        call, handle = self._cusparse.call, self._cusparse.handle
        call("cusparseSetStream", handle, queue)
        call(f"cusparse{name}", handle, *modes, alpha, a, b, beta, c, compute, _DEFAULT_ALGORITHM, *rest)
