"""Multiplies definitions in capped child processes, and keeps the cases."""

import os
import resource
import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

import psutil

from gpuspec.cache import Slot
from gpuspec.device.isolation import Death
from gpuspec.errors import WorkerKilled
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake
from gpuspec.spread import spread

from .case import Case
from .multiply import Made, Unit, multiply

MOST_CPU_SECONDS = 10
MOST_MEMORY = 512 << 20
"""Both are for one definition."""


def multiplied(spec: Spec, units: Sequence[Unit]) -> list[Made]:
    made: dict[Unit, Made] = {}
    missing: dict[str, list[Unit]] = {}
    for unit in units:
        if (cases := _slot(spec, unit).read()) is None:
            missing.setdefault(unit.subject, []).append(unit)
        else:
            made[unit] = cases, []
    # One child makes all of a subject's units, since they share its compiled templates.
    groups, cores = list(missing.values()), len(os.sched_getaffinity(0))
    answers = spread(lambda group: _make(spec, group), groups, cores)
    for group, answer in zip(groups, answers, strict=True):
        if isinstance(answer, Death):
            if answer.detail.startswith("killed by SIGKILL"):
                raise WorkerKilled
            answer = _refused(spec, group, f"its cases could not be made: {answer.detail}")
        made |= zip(group, answer, strict=True)
    return [made[unit] for unit in units]


class _TooSlow(BaseException):
    """Not an Exception, so that nothing takes it for a fault in one template."""


def _too_slow(*_: object) -> NoReturn:
    raise _TooSlow


def _make(spec: Spec, group: list[Unit]) -> list[Made]:
    try:
        return [_capped(spec, unit) for unit in group]
    except (_TooSlow, MemoryError):
        limit = f"{MOST_CPU_SECONDS} s or {MOST_MEMORY >> 20} MiB"
        return _refused(spec, group, f"its cases take over the limit of {limit} to make")


def _capped(spec: Spec, unit: Unit) -> Made:
    hard = resource.getrlimit(resource.RLIMIT_AS)[1]
    with suppress(ValueError):  # A lower limit is already in force.
        resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MOST_MEMORY, hard))
    signal.signal(signal.SIGPROF, _too_slow)
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    try:
        cases, mistakes = multiply(spec, unit)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if not mistakes:
        _slot(spec, unit).keep(cases)
    return cases, mistakes


def _refused(spec: Spec, group: list[Unit], cause: str) -> list[Made]:
    return [([], [Mistake(spec.documents[unit.subject].place("name"), cause)]) for unit in group]


def _slot(spec: Spec, unit: Unit) -> Slot[list[Case]]:
    """The gate's base keeps its own. Only execution cases hold paths, those of their references."""
    paths = list(map(str, spec.references.values())) if unit.setting.route else []
    inputs = paths, spec.shared_digest, spec.documents[unit.subject].data, unit
    return Slot("cases", (spec.root.parts[-2:], unit), repr(inputs).encode())
