"""Multiplies definitions in child processes, with a cap on their time and memory."""

import os
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from gpuspec.device.isolation import Death
from gpuspec.errors import WorkerKilled
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake
from gpuspec.spread import Chore, spread

from .case import Case, Made
from .multiply import multiply
from .setting import Unit

MOST_CPU_SECONDS = 10
MOST_MEMORY = 512 << 20
"""Both are for one definition."""

Keep = Callable[[Unit, list[Case]], None]


def make(
    spec: Spec, groups: Sequence[list[Unit]], keep: Keep, meanwhile: Chore
) -> Iterator[tuple[Unit, Made]]:
    """One child makes all of a group's units, and gives those that have no mistake to `keep`."""
    answers = spread(lambda group: _make(spec, group, keep), groups, len(os.sched_getaffinity(0)), meanwhile)
    for group, answer in zip(groups, answers, strict=True):
        if isinstance(answer, Death):
            if answer.detail.startswith("killed by SIGKILL"):
                raise WorkerKilled
            answer = _refused(spec, group, f"its cases could not be made: {answer.detail}")
        yield from zip(group, answer, strict=True)


class _TooSlow(BaseException):
    """Not an Exception, so that nothing takes it for a fault in one template."""


def _too_slow(*_: object) -> NoReturn:
    raise _TooSlow


def _make(spec: Spec, group: list[Unit], keep: Keep) -> list[Made]:
    try:
        return [_capped(spec, unit, keep) for unit in group]
    except (_TooSlow, MemoryError):
        limit = f"{MOST_CPU_SECONDS} s or {MOST_MEMORY >> 20} MiB"
        return _refused(spec, group, f"its cases take over the limit of {limit} to make")


def _capped(spec: Spec, unit: Unit, keep: Keep) -> Made:
    hard = resource.getrlimit(resource.RLIMIT_AS)[1]
    in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    with suppress(ValueError):  # A lower limit is already in force.
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MOST_MEMORY, hard))
    signal.signal(signal.SIGPROF, _too_slow)
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    try:
        cases, mistakes = multiply(spec, unit)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if not mistakes:
        keep(unit, cases)
    return cases, mistakes


def _refused(spec: Spec, group: list[Unit], cause: str) -> list[Made]:
    return [([], [Mistake(spec.documents[unit.subject].place("name"), cause)]) for unit in group]
