"""An execution case, compiled: everything a device needs to run it and a runner to judge it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
POISON = 0xA5
"""The byte that fills outputs and guard zones before a run."""
CONSTRUCT, DESTRUCT = "gpuspec_construct", "gpuspec_destruct"
"""The functions of an object file that run its global constructors and its global destructors."""


def poisoned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    return np.full((*shape, dtype.itemsize), POISON, np.uint8).view(dtype).reshape(shape)


@dataclass(frozen=True)
class Buffer:
    """One memref argument of `@main`: statically shaped and contiguous."""

    name: str
    initial: Array
    expected: Array
    unspecified: Array | None = None
    """True where any value is right."""
    tolerance: Array | None = None
    """Absolute, for each element. Where it is absent or zero the bits must match, though any NaN will do."""
    on_host: bool = False


@dataclass(frozen=True)
class Launch:
    """For devices that run no host code: the one launch that `@main` makes."""

    kernel: str
    grid: tuple[int, int, int]
    block: tuple[int, int, int]
    arguments: tuple[int, ...]
    """For each kernel argument, the index of its buffer."""


@dataclass(frozen=True)
class Job:
    code: bytes
    """With a launch, a SPIR-V module. Without one, an object file of host code that embeds its kernels."""
    launch: Launch | None
    buffers: tuple[Buffer, ...]
    printed: tuple[str, ...] | None = None
    """The lines that the kernels must print, in any order."""
    needs: frozenset[str] = frozenset()
    """Features that the device must report."""
