"""A mutation run: find the faults that each case could meet, then try each until a case catches it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

from gpuspec.cases.case import Case
from gpuspec.cases.lowering import SWEEP
from gpuspec.device.isolation import Death
from gpuspec.errors import CouldNotRun
from gpuspec.run.plan import Plan
from gpuspec.spread import as_completed

from .catalogue import Catalogue, Equivalents
from .fault import Fault
from .trial import Trial, Trials
from .verifier import checks

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")
_BATCH = 25
_FOR_EQUIVALENT = 40
_SECONDS = 3600

Witnesses = dict[Fault, list[str]]
"""The ids of the cases that each fault could change, with the likeliest to catch it first."""


@dataclass(frozen=True)
class Fate:
    fault: Fault
    changed: tuple[str, ...]
    """The cases that it was seen to change. If it was caught, the last of them caught it."""
    caught: bool


def survey(plan: Plan, catalogue: Catalogue, workers: int) -> tuple[Witnesses, list[str]]:
    """Also gives the cases that fail with no fault. They can catch nothing."""

    def control(trials: Trials, case: str) -> tuple[str, Trial]:
        return case, trials.run(case)

    trials = dict(_spread(plan, catalogue, control, [case.id for case in plan.cases], workers))
    met: dict[Fault, list[Case]] = {fault: [] for fault in _enforced(plan, trials)}
    for case in plan.cases:
        for fault in () if trials[case.id].failed else trials[case.id].offered:
            if fault.subject in plan.spec.definitions:
                met.setdefault(fault, []).append(case)
    witnesses = {
        fault: [case.id for case in sorted(met[fault], key=partial(_remoteness, fault))]
        for fault in sorted(met, key=lambda fault: (fault.subject, fault))
    }
    return witnesses, [case.id for case in plan.cases if trials[case.id].failed]


def sampled(witnesses: Witnesses, count: int, seed: int) -> Witnesses:
    chosen = set(random.Random(seed).sample(list(witnesses), min(count, len(witnesses))))
    return {fault: cases for fault, cases in witnesses.items() if fault in chosen}


def shortened(witnesses: Witnesses, listed: Equivalents) -> Witnesses:
    """No case is expected to catch an equivalent fault, so only its likeliest are tried."""
    return {f: cases[:_FOR_EQUIVALENT] if listed.entry(f.id) else cases for f, cases in witnesses.items()}


def hunt(plan: Plan, catalogue: Catalogue, witnesses: Witnesses, workers: int) -> Iterator[Fate | None]:
    """None stands for a fault that makes no valid IR in any case, and so could not be planted."""

    def fate(trials: Trials, fault: Fault) -> Fate | None:
        changed = []
        for case in witnesses[fault]:
            if (trial := trials.run(case, fault)).changed:
                changed.append(case)
            if trial.failed:
                return Fate(fault, tuple(changed), True)
        return Fate(fault, tuple(changed), False) if changed or not witnesses[fault] else None

    return _spread(plan, catalogue, fate, list(witnesses), workers)


def _enforced(plan: Plan, trials: dict[str, Trial]) -> Iterator[Fault]:
    """Every check in the definitions, but for rules that the compiler is known to let go already."""
    held = {
        (c.subject, f"rule:{c.scenario}") for c in plan.cases if c.valid and trials[c.id].status == "pass"
    }
    for definition in plan.spec.definitions.values():
        for fault, *_ in checks(plan.spec, definition):
            if not fault.where.startswith("rule:") or (fault.subject, fault.where) in held:
                yield fault


def _remoteness(fault: Fault, case: Case) -> tuple[bool, ...]:
    return case.subject != fault.subject, case.scenario == SWEEP, bool(case.data)


def _spread(
    plan: Plan,
    catalogue: Catalogue,
    work: Callable[[Trials, _Item], _Done],
    items: Sequence[_Item],
    count: int,
) -> Iterator[_Done]:
    trials = cache(partial(Trials, plan, catalogue))  # First called in a worker, so each has its own.

    def run(batch: Sequence[_Item]) -> list[_Done]:
        return [work(trials(), item) for item in batch]

    batches = [items[first : first + _BATCH] for first in range(0, len(items), _BATCH)]
    for _, done in as_completed(run, batches, count, _SECONDS):
        if isinstance(done, Death):
            raise CouldNotRun(done.detail)
        yield from done
