"""How what a device left behind differs from what a case expects."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from .arena import Arena
from .job import Array, Buffer, Job, poisoned

SHOWN = 6


def differences(job: Job, arena: Arena, output: str) -> Iterator[str]:
    for index, buffer in enumerate(job.buffers):
        yield from _wrong_elements(buffer, arena.contents(index))
        if (strays := arena.strays(index)).size:
            yield (
                f"{buffer.name}: guard zone touched in {strays.size} bytes, the first at byte "
                f"{strays[0]} of a buffer of {buffer.initial.nbytes}"
            )
    if job.printed is not None:
        yield from _wrong_lines(job.printed, output.splitlines())


def wrong(buffer: Buffer, actual: Array) -> Array:
    """True for each element that the buffer does not allow."""
    expected = np.broadcast_to(np.asarray(buffer.expected, actual.dtype), actual.shape)
    right = _bits(actual) == _bits(expected)
    if actual.dtype.kind == "f":
        right |= np.isnan(actual) & np.isnan(expected)
    if buffer.tolerance is not None:
        with np.errstate(all="ignore"):
            distance = np.abs(actual.astype(np.float64) - expected.astype(np.float64))
        near = (buffer.tolerance > 0) & np.isfinite(distance) & (distance <= buffer.tolerance)
        # From 32 bits up poison is a tiny number, which must not pass for a result near zero.
        right |= near & ~(_is_poison(actual) & (actual.itemsize >= 4))
    if buffer.unspecified is not None:
        right |= buffer.unspecified
    return np.asarray(~right)


def _bits(array: Array) -> Array:
    return array.view(f"u{array.itemsize}")


def _is_poison(array: Array) -> Array:
    return np.asarray(_bits(array) == _bits(poisoned((), array.dtype)))


def _wrong_elements(buffer: Buffer, actual: Array) -> Iterator[str]:
    mask = wrong(buffer, actual)
    if not mask.any():
        return
    yield f"{buffer.name}: {np.count_nonzero(mask)} of {mask.size} elements are wrong"
    expected, poison = np.broadcast_to(buffer.expected, actual.shape), _is_poison(actual)
    for place in np.argwhere(mask)[:SHOWN].tolist():
        at = tuple(place)
        margin = 0 if buffer.tolerance is None else np.broadcast_to(buffer.tolerance, actual.shape)[at]
        within = f" within {margin:.3g}" if margin else ""
        note = " (poison: never written)" if poison[at] else ""
        yield f"  {place}: expected {expected[at]!s}{within}, actual {actual[at]!s}{note}"


def _wrong_lines(expected: Sequence[str], actual: Sequence[str]) -> Iterator[str]:
    wanted, seen = Counter(expected), Counter(actual)
    for label, lines in (("missing", wanted - seen), ("extra", seen - wanted)):
        if lines:
            yield f"printed lines: {lines.total()} {label}"
            yield from (f"  {line[:200]!r}" for line in sorted(lines)[:SHOWN])
