"""The mgpu* calls that cuSPARSELt serves: products with a matrix of 2:4 sparsity.

The program gives the address of some storage for each matrix. That serves only as its handle.
"""

import ctypes
from ctypes import byref, c_float, c_int64
from dataclasses import dataclass
from functools import partial

from ...driver import RunFailed
from .ledger import Ledger
from .library import Library, SparseContext
from .matrices import ROW_MAJOR
from .memory import Transfers
from .program import Int32
from .streams import Streams

_DENSE, _SPARSE = "dense operand of a 2:4 product", "2:4 matrix"
_ALIGNMENT, _HALF_SPARSE, _DEFAULT_ALGORITHM, _PRUNE_STRIPS = 16, 0, 0, 1
_PRUNE_AND_CHECK = 2
# MLIR numbers f16 and i32 as an early cuSPARSELt did. Halves are summed in 32 bits, as every GPU can.
_COMPUTE_TYPES = {0: 2, 1: 0}


def _opaque() -> ctypes.Array[ctypes.c_longdouble]:
    """Room for any structure of any release, aligned to 16 bytes."""
    return (ctypes.c_longdouble * 1024)()


def create_cusparselt() -> SparseContext:
    handle = _opaque()

    def create(call: Library) -> int:
        call("cusparseLtInit", handle)
        return ctypes.addressof(handle)

    return SparseContext("cusparseLt", create)


@dataclass
class _Matrix:
    descriptor: object
    values: int
    plan: object = None


class Structured:
    def __init__(
        self, cuda: Library, ledger: Ledger, streams: Streams, transfers: Transfers, cusparselt: SparseContext
    ) -> None:
        self._cuda, self._ledger, self._streams, self._transfers = cuda, ledger, streams, transfers
        self._lt = cusparselt

    def mgpuCreateCuSparseLtDnMat(
        self, at: int, rows: int, columns: int, values: int, element: Int32
    ) -> None:
        self._create(_DENSE, at, values, "Dense", rows, columns, columns, _ALIGNMENT, element, ROW_MAJOR)

    def mgpuCusparseLtCreate2To4SpMat(
        self, at: int, rows: int, columns: int, values: int, element: Int32
    ) -> None:
        layout = rows, columns, columns, _ALIGNMENT, element, ROW_MAJOR, _HALF_SPARSE
        self._create(_SPARSE, at, values, "Structured", *layout)

    def mgpuDestroyCuSparseLtDnMat(self, matrix: int) -> None:
        self._ledger.release(_DENSE, matrix)

    def mgpuDestroyCuSparseLtSpMat(self, matrix: int) -> None:
        self._ledger.release(_SPARSE, matrix)

    def mgpuCuSparseLtSpMMBufferSize(
        self,
        sizes: int,
        mode_a: Int32,
        mode_b: Int32,
        a: int,
        b: int,
        c: int,
        compute: Int32,
        prune: Int32,
        stream: int,
    ) -> None:
        """Plan the product, prune A in place if asked, and store three sizes."""
        ctypes.memset(sizes, 0, 24)
        sparse, dense, result = self._operands(a, b, c)
        if compute not in _COMPUTE_TYPES:
            raise RunFailed(f"cuSPARSELt computes in no type numbered {compute}")
        product, algorithm, plan = _opaque(), _opaque(), _opaque()
        matrices = sparse.descriptor, dense.descriptor, result.descriptor, result.descriptor
        self._call("MatmulDescriptorInit", product, mode_a, mode_b, *matrices, _COMPUTE_TYPES[compute])
        self._call("MatmulAlgSelectionInit", algorithm, product, _DEFAULT_ALGORITHM)
        self._call("MatmulPlanInit", plan, product, algorithm)
        destroy = partial(self._lt.call, "cusparseLtMatmulPlanDestroy", plan)
        self._ledger.hold("plan", (product, algorithm, matrices), destroy, must_release=False)
        sparse.plan = plan
        self._call("MatmulGetWorkspace", plan, sizes)
        self._call("SpMMACompressedSize", plan, sizes + 8, sizes + 16)
        if prune:
            queue = self._streams.enqueue(stream, "pruning")
            self._call("SpMMAPrune", product, sparse.values, sparse.values, _PRUNE_STRIPS, queue)
            if prune == _PRUNE_AND_CHECK:
                self._check(product, sparse.values, queue)

    def mgpuCuSparseLtSpMM(
        self, a: int, b: int, c: int, workspace: int, compressed: int, scratch: int, stream: int
    ) -> None:
        sparse, dense, result = self._operands(a, b, c)
        if sparse.plan is None:
            raise RunFailed("the buffer sizes, which plan the product, were never asked for")
        queue, one = self._streams.enqueue(stream, "an SpMM"), byref(c_float(1))
        self._call("SpMMACompress", sparse.plan, sparse.values, compressed, scratch, queue)
        terms = one, compressed, dense.values, one, result.values, result.values
        self._call("Matmul", sparse.plan, *terms, workspace, byref(c_int64(queue)), 1)

    def _check(self, product: object, values: int, queue: int) -> None:
        flag = self._cuda.get("cuMemAlloc_v2", 4)
        self._ledger.hold("flag", None, partial(self._cuda, "cuMemFree_v2", flag), must_release=False)
        self._cuda("cuMemsetD32Async", flag, 0, 1, queue)  # The check does not clear it.
        self._call("SpMMAPruneCheck", product, values, flag, queue)
        self._cuda("cuStreamSynchronize", queue)
        if self._transfers.download(flag, 4).any():
            raise RunFailed("the pruned matrix is not 2:4")

    def _operands(self, *handles: int) -> list[_Matrix]:
        return list(map(self._ledger.find, (_SPARSE, _DENSE, _DENSE), handles))

    def _create(self, kind: str, at: int, values: int, structure: str, *layout: int) -> None:
        descriptor = _opaque()
        self._call(f"{structure}DescriptorInit", descriptor, *layout)
        destroy = partial(self._lt.call, "cusparseLtMatDescriptorDestroy", descriptor)
        self._ledger.hold(kind, _Matrix(descriptor, values), destroy, must_release=True, at=at)

    def _call(self, name: str, *arguments: object) -> None:
        self._lt.call(f"cusparseLt{name}", self._lt.handle, *arguments)
