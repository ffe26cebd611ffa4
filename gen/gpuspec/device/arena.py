"""All buffers of a case in one block of bytes, with a poisoned guard zone on both sides of each."""

from collections.abc import Sequence

import numpy as np

from .job import POISON, Array, Buffer

GUARD = 1024
"""The least size of a guard zone. Offsets are multiples of it, which meets any device's alignment."""


class Arena:
    def __init__(self, buffers: Sequence[Buffer]) -> None:
        self.buffers = buffers
        self.spans: list[tuple[int, int]] = []
        """For each buffer, its offset and its size together with the guard zone after it."""
        end = 0
        for buffer in buffers:
            size = -(-buffer.initial.nbytes // GUARD) * GUARD + GUARD
            self.spans.append((end + GUARD, size))
            end += GUARD + size
        self.bytes: Array = np.full(end or GUARD, POISON, np.uint8)
        for index, buffer in enumerate(buffers):
            self.contents(index)[...] = buffer.initial

    def contents(self, index: int) -> Array:
        initial, offset = self.buffers[index].initial, self.spans[index][0]
        return self.bytes[offset : offset + initial.nbytes].view(initial.dtype).reshape(initial.shape)

    def region(self, index: int) -> slice:
        """Where a buffer lies, with both of its guard zones."""
        offset, size = self.spans[index]
        return slice(offset - GUARD, offset + size)

    def strays(self, index: int) -> Array:
        """The guard bytes that were written, as offsets from the start of the buffer."""
        touched = np.flatnonzero(self.bytes[self.region(index)] != POISON) - GUARD
        strays: Array = touched[(touched < 0) | (touched >= self.buffers[index].initial.nbytes)]
        return strays
