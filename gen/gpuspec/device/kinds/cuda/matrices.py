"""The mgpu* calls that describe matrices to cuSPARSE. MLIR passes types in CUDA's own numbering."""

from functools import partial

import numpy as np

from .ledger import Ledger
from .library import Library, SparseContext
from .memory import Transfers
from .program import Int32
from .streams import Streams

ROW_MAJOR, _ZERO_BASED = 2, 0
_INDEX_BYTES = {1: 2, 2: 4, 3: 8}
VECTOR, DENSE, SPARSE = "dense vector", "dense matrix", "sparse matrix"
_DESTROY = {VECTOR: "cusparseDestroyDnVec", DENSE: "cusparseDestroyDnMat", SPARSE: "cusparseDestroySpMat"}


class Matrices:
    def __init__(
        self, cuda: Library, ledger: Ledger, streams: Streams, transfers: Transfers, cusparse: SparseContext
    ) -> None:
        self._cuda, self._ledger, self._streams, self._transfers = cuda, ledger, streams, transfers
        self._cusparse = cusparse

    def mgpuCreateSparseEnv(self) -> None:
        """Programs may call this and its like, which other runtimes need. Ours starts on first use."""

    mgpuDestroySparseEnv = mgpuCreateSparseLtEnv = mgpuDestroySparseLtEnv = mgpuCreateSparseEnv

    def mgpuCreateDnVec(self, size: int, values: int, element: Int32) -> int:
        return self._create(VECTOR, "DnVec", size, values, element)

    def mgpuCreateDnMat(self, rows: int, columns: int, values: int, element: Int32) -> int:
        return self._create(DENSE, "DnMat", rows, columns, columns, values, element, ROW_MAJOR)

    # fmt: off
    def mgpuCreateCoo(
        self, rows: int, columns: int, count: int, row_indices: int, column_indices: int, values: int,
        index: Int32, element: Int32,
    ) -> int:
        arrays = row_indices, column_indices, values
        return self._create(SPARSE, "Coo", rows, columns, count, *arrays, index, _ZERO_BASED, element)

    def mgpuCreateCooAoS(
        self, rows: int, columns: int, count: int, pairs: int, values: int,
        index: Int32, element: Int32, stream: int,
    ) -> int:
        """cuSPARSE 12 dropped this format, so the pairs, as they are now, are split into two arrays."""
        self._cuda("cuStreamSynchronize", self._streams.handle(stream))
        width = _INDEX_BYTES[index]
        indices = self._transfers.download(pairs, 2 * count * width).reshape(count, 2, width)
        split = []
        for axis in range(2):
            split.append(address := self._cuda.get("cuMemAlloc_v2", count * width or 1))
            free = partial(self._cuda, "cuMemFree_v2", address)
            self._ledger.hold("indices", None, free, must_release=False)
            self._transfers.upload(address, np.ascontiguousarray(indices[:, axis]))
        return self.mgpuCreateCoo(rows, columns, count, split[0], split[1], values, index, element)

    def mgpuCreateCsr(
        self, rows: int, columns: int, count: int, positions: int, indices: int, values: int,
        position: Int32, index: Int32, element: Int32,
    ) -> int:
        types = position, index, _ZERO_BASED, element
        return self._create(SPARSE, "Csr", rows, columns, count, positions, indices, values, *types)

    def mgpuCreateCsc(
        self, rows: int, columns: int, count: int, positions: int, indices: int, values: int,
        position: Int32, index: Int32, element: Int32,
    ) -> int:
        types = position, index, _ZERO_BASED, element
        return self._create(SPARSE, "Csc", rows, columns, count, positions, indices, values, *types)

    def mgpuCreateBsr(
        self, rows: int, columns: int, count: int, block_rows: int, block_columns: int,
        positions: int, indices: int, values: int, position: Int32, index: Int32, element: Int32,
    ) -> int:
        sizes = rows, columns, count, block_rows, block_columns
        types = position, index, _ZERO_BASED, element
        return self._create(SPARSE, "Bsr", *sizes, positions, indices, values, *types, ROW_MAJOR)
    # fmt: on

    def mgpuDestroyDnVec(self, vector: int) -> None:
        self._ledger.release(VECTOR, vector)

    def mgpuDestroyDnMat(self, matrix: int) -> None:
        self._ledger.release(DENSE, matrix)

    def mgpuDestroySpMat(self, matrix: int) -> None:
        self._ledger.release(SPARSE, matrix)

    def mgpuSpMatGetSize(self, matrix: int, rows: int, columns: int, count: int) -> None:
        self._cusparse.call("cusparseSpMatGetSize", self._ledger.find(SPARSE, matrix), rows, columns, count)

    def mgpuSetCsrPointers(self, matrix: int, positions: int, indices: int, values: int) -> None:
        descriptor = self._ledger.find(SPARSE, matrix)
        self._cusparse.call("cusparseCsrSetPointers", descriptor, positions, indices, values)

    def _create(self, kind: str, layout: str, *arguments: int) -> int:
        descriptor = self._cusparse.call.get(f"cusparseCreate{layout}", *arguments)
        destroy = partial(self._cusparse.call, _DESTROY[kind], descriptor)
        return self._ledger.hold(kind, descriptor, destroy, must_release=True)
