"""The mgpu* calls for streams and events."""

from dataclasses import dataclass, field
from functools import partial

from .ledger import Ledger
from .library import Library

NON_BLOCKING, _NO_TIMING = 1, 2


@dataclass
class _Point:
    """A stream or an event: the driver's handle, and the work that is over once it is reached."""

    handle: int
    after: set[int] = field(default_factory=set)


class Streams:
    """Small work is over so soon that a lost wait seldom shows in the buffers, so waits are also traced."""

    def __init__(self, cuda: Library, ledger: Ledger) -> None:
        self._cuda, self._ledger = cuda, ledger
        self._work: list[str] = []
        self._awaited: set[int] = set()
        self._null = _Point(0)

    def handle(self, stream: int) -> int:
        return self._stream(stream).handle

    def enqueue(self, stream: int, work: str) -> int:
        """The driver's handle for a stream on which some work is about to be put."""
        point = self._stream(stream)
        point.after.add(len(self._work))
        self._work.append(work)
        return point.handle

    def unawaited(self) -> list[str]:
        return [work for number, work in enumerate(self._work) if number not in self._awaited]

    def mgpuStreamCreate(self) -> int:
        return self._create("stream", "cuStreamCreate", NON_BLOCKING, "cuStreamDestroy_v2")

    def mgpuStreamDestroy(self, stream: int) -> None:
        self._ledger.release("stream", stream)

    def mgpuStreamSynchronize(self, stream: int) -> None:
        self._await("cuStreamSynchronize", self._stream(stream))

    def mgpuStreamWaitEvent(self, stream: int, event: int) -> None:
        waiter, awaited = self._stream(stream), self._ledger.find("event", event)
        self._cuda("cuStreamWaitEvent", waiter.handle, awaited.handle, 0)
        waiter.after |= awaited.after

    def mgpuEventCreate(self) -> int:
        return self._create("event", "cuEventCreate", _NO_TIMING, "cuEventDestroy_v2")

    def mgpuEventDestroy(self, event: int) -> None:
        self._ledger.release("event", event)

    def mgpuEventSynchronize(self, event: int) -> None:
        self._await("cuEventSynchronize", self._ledger.find("event", event))

    def mgpuEventRecord(self, event: int, stream: int) -> None:
        mark, source = self._ledger.find("event", event), self._stream(stream)
        self._cuda("cuEventRecord", mark.handle, source.handle)
        mark.after = set(source.after)

    def _create(self, kind: str, create: str, flags: int, destroy: str) -> int:
        handle = self._cuda.get(create, flags)
        # MLIR itself never destroys the streams that a `gpu.wait async` joins.
        return self._ledger.hold(
            kind, _Point(handle), partial(self._cuda, destroy, handle), must_release=False
        )

    def _stream(self, stream: int) -> _Point:
        return self._ledger.find("stream", stream) if stream else self._null

    def _await(self, function: str, point: _Point) -> None:
        self._awaited |= point.after
        self._cuda(function, point.handle)
