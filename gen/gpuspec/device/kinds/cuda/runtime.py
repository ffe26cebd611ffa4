"""Our runtime: every method named mgpu* of its services, as a C function that host code can call.

A case fails on an error from the driver or a library, the use of a dead handle, an allocation or a sparse
handle that is never released, a write to the guard zones of a gpu.alloc, work that the host never waited for,
or a default device other than 0.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ...driver import RunFailed
from .kernels import Kernels
from .ledger import Ledger
from .library import Library
from .matrices import Matrices
from .memory import Memory, Transfers
from .products import Products, create_cusparse
from .program import callback
from .streams import Streams
from .structured import Structured, create_cusparselt

_CALLS = {
    name: service
    for service in (Streams, Kernels, Memory, Matrices, Products, Structured)
    for name in vars(service)
    if name.startswith("mgpu")
}


class Runtime:
    def __init__(self, cuda: Library, transfers: Transfers) -> None:
        self._cuda, self._transfers = cuda, transfers
        self._cusparse, self._cusparselt = create_cusparse(), create_cusparselt()
        libraries = {"sparse": self._cusparse, "sparse-2to4": self._cusparselt}
        self.features = {feature for feature, library in libraries.items() if library.present}
        self.functions = {
            name: callback(getattr(service, name), partial(self._serve, name))
            for name, service in _CALLS.items()
        }

    @contextmanager
    def case(self) -> Iterator[None]:
        """Serve one program. At its end, release what it left and raise what went wrong."""
        cuda, transfers, ledger = self._cuda, self._transfers, Ledger()
        streams = Streams(cuda, ledger)
        services = (
            streams,
            Kernels(cuda, ledger, streams),
            Memory(cuda, ledger, streams, transfers),
            Matrices(cuda, ledger, streams, transfers, self._cusparse),
            Products(ledger, streams, self._cusparse),
            Structured(cuda, ledger, streams, transfers, self._cusparselt),
        )
        self._ledger, self._services = ledger, {type(service): service for service in services}
        self._our_fault: Exception | None = None
        yield
        with ledger.noting("after @main"):
            cuda("cuCtxSynchronize")
            if work := streams.unawaited():
                raise RunFailed(f"the host never waited for {', '.join(work)}")
        ledger.close()
        if self._our_fault:
            raise self._our_fault
        if ledger.failures:
            raise RunFailed("\n".join(ledger.failures))

    def _serve(self, name: str, *arguments: int) -> int:
        try:
            with self._ledger.noting(name):
                return int(getattr(self._services[_CALLS[name]], name)(*arguments) or 0)
        except Exception as error:  # ctypes would print it and carry on
            self._our_fault = self._our_fault or error
        return 0
