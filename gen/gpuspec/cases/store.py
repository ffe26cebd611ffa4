"""Multiplies definitions in capped child processes, and keeps the cases."""

import os
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import NoReturn

import psutil

from gpuspec.cache import Slot
from gpuspec.device.isolation import Death, Worker
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake

from .case import Case
from .multiply import Made, Unit, multiply

MOST_CPU_SECONDS = 10
MOST_MEMORY = 512 << 20
"""Both are for one definition."""
_WALL_SECONDS = 600


def multiplied(spec: Spec, units: Sequence[Unit]) -> list[Made]:
    kept = {unit: _slot(spec, unit).read() for unit in units}
    made: dict[Unit, Made] = {unit: (cases, []) for unit, cases in kept.items() if cases is not None}
    made |= _in_children(spec, [unit for unit in units if unit not in made])
    return [made[unit] for unit in units]


def _in_children(spec: Spec, units: list[Unit]) -> Iterator[tuple[Unit, Made]]:
    count = min(len(os.sched_getaffinity(0)), len(units))
    with ExitStack() as stack:
        workers = [
            stack.enter_context(closing(Worker[Unit, Made](partial(_start, spec), _WALL_SECONDS)))
            for _ in range(count)
        ]
        for index, worker in enumerate(workers):
            worker.send(units[index::count])
        for index, unit in enumerate(units):
            answer = workers[index % count].receive()
            if isinstance(answer, Death):
                place = spec.documents[unit.subject].place("name")
                answer = [], [Mistake(place, f"its cases could not be made: {answer.detail}")]
                workers[index % count].send(units[index + count :: count])
            yield unit, answer


class _TooSlow(BaseException):
    """Not an Exception, so that nothing takes it for a fault in one template."""


def _start(spec: Spec) -> Callable[[Unit], Made]:
    def too_slow(*_: object) -> NoReturn:
        raise _TooSlow

    def make(unit: Unit) -> Made:
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MOST_MEMORY, hard))
        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
        try:
            cases, mistakes = multiply(spec, unit)
        except (_TooSlow, MemoryError):
            cause = (
                f"its cases take over the limit of {MOST_CPU_SECONDS} s or {MOST_MEMORY >> 20} MiB to make"
            )
            return [], [Mistake(spec.documents[unit.subject].place("name"), cause)]
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        if not mistakes:
            _slot(spec, unit).keep(cases)
        return cases, mistakes

    signal.signal(signal.SIGPROF, too_slow)
    return make


def _slot(spec: Spec, unit: Unit) -> Slot[list[Case]]:
    inputs = spec.root, spec.shared_digest, spec.documents[unit.subject].data, unit
    return Slot("cases", unit, repr(inputs).encode())
