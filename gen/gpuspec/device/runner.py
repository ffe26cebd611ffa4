"""Runs jobs on a device, in child processes that are replaced when a case takes one down."""

import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from select import select

from .driver import DeviceMissing, Target
from .isolation import Death, Worker
from .job import Job
from .session import Description, Report, Session
from .verdict import Outcome

__all__ = ["DeviceMissing", "Runner", "Target"]

_SECONDS_TO_OPEN = 120.0
_MOST_PROCESSES = 12
"""A GPU's driver opens contexts one at a time, so more would cost more than they save."""
_HOLD_AN_LLVM = {"mlir", "llvmlite"}
_MOST_IN_HAND = 16
"""A child that is given several jobs at once need not wait for the next."""

_Waiting = deque[tuple[int, Job]]


class Runner:
    """Most of a case's time goes to the driver's compiler, so several processes can share one device."""

    def __init__(self, target: Target, processes: int = 1, compiles_ahead: bool = False) -> None:
        self._compiles_ahead = compiles_ahead
        self._lanes = [_Lane(target) for _ in range(min(processes, _MOST_PROCESSES))]

    def begin_opening(self) -> None:
        """Returns at once, so that the caller can work while the driver loads."""
        first = self._lanes[0]
        if not (first.description or first.missing):
            first.feed(deque())

    def describe(self) -> Description:
        """Raises DeviceMissing if the device cannot be opened."""
        first = self._lanes[0]
        while not (opened := [lane.description for lane in self._lanes if lane.description]):
            if first.missing:
                raise first.missing
            first.feed(deque())
            first.collect(deque())
        return opened[0]

    def run(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        """Yield an outcome for each job, in order. If the device cannot be opened, each is an error."""
        early: dict[int, Outcome] = {}
        turn = 0
        for index, outcome in self.as_completed(jobs):
            early[index] = outcome
            while turn in early:
                yield early.pop(turn)
                turn += 1

    def as_completed(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Outcome]]:
        """Yield the index and the outcome of each job, as soon as it is known."""
        lanes, waiting = self._lanes[: len(jobs)], deque(enumerate(jobs))
        for lane in self._lanes:
            if lane.in_hand:  # left from a run that was abandoned
                lane.close()
            lane.ahead = jobs if len(lanes) == 1 and self._compiles_ahead else ()
        while waiting or any(lane.in_hand for lane in lanes):
            for lane in lanes:
                if waiting and not lane.missing:
                    lane.feed(waiting, min(_MOST_IN_HAND, 1 + len(waiting) // (4 * len(lanes))))
            busy = [lane for lane in lanes if lane.deadline]
            if not busy:
                yield from (
                    (index, Outcome("error", "device", str(lanes[0].missing))) for index, _ in waiting
                )
                return
            patience = min(lane.deadline for lane in busy) - time.monotonic()
            ready, now = select(busy, [], [], max(patience, 0))[0], time.monotonic()
            for lane in busy:
                if (lane in ready or lane.deadline <= now) and (answer := lane.collect(waiting)):
                    yield answer

    def kill(self) -> None:
        """Begin to `close`, so that several children can end at once."""
        for lane in self._lanes:
            lane.worker.kill()

    def close(self) -> None:
        self.kill()
        for lane in self._lanes:
            lane.close()


class _Lane:
    """One child. Opening has its own answer, so that neither its time nor its failure counts for a case."""

    def __init__(self, target: Target) -> None:
        self.worker: Worker[Job | Sequence[Job], Report | Description | DeviceMissing] = Worker(
            partial(Session, target), target.timeout
        )
        self._target = target
        self._open = False
        self.ahead: Sequence[Job] = ()
        """Sent when the device is opened. A death then is nobody's, and they are compiled one by one."""
        self.description: Description | None = None
        self.missing: DeviceMissing | None = None
        self.in_hand: _Waiting = deque()
        self.deadline = 0.0
        """For the answer that the child owes, or zero if it owes none."""

    def fileno(self) -> int:
        return self.worker.fileno()

    def feed(self, waiting: _Waiting, count: int = 1) -> None:
        """If the child is idle, have it open the device or take the next jobs."""
        if not self.deadline:
            # A driver's LLVM aborts in a process that has loaded another. Until then a fork is quicker.
            self.worker.fresh = not _HOLD_AN_LLVM.isdisjoint(sys.modules)
            self.in_hand.extend(waiting.popleft() for _ in range(count if self._open else 0))
            self.worker.send([job for _, job in self.in_hand] or [self.ahead])
            self.deadline = time.monotonic() + (self._target.timeout if self._open else _SECONDS_TO_OPEN)

    def collect(self, waiting: _Waiting) -> tuple[int, Outcome] | None:
        """If a job takes the child down, those after it go back to `waiting`."""
        inherited = self.worker.inherited
        answer = self.worker.receive(max(self.deadline - time.monotonic(), 1e-6))
        if inherited and isinstance(answer, Death) and answer.status != "timeout":
            # Only its parent can learn how it ended, so a child of our own tries again.
            waiting.extendleft(reversed(self.in_hand))
            self.close()
            return None
        index = self.in_hand.popleft()[0] if self.in_hand else None
        self.deadline = time.monotonic() + self._target.timeout if self.in_hand else 0.0
        ahead, self.ahead = self.ahead, ()
        if isinstance(answer, Death) and answer.status == "timeout":
            allowed = _SECONDS_TO_OPEN if index is None else self._target.timeout
            answer = Death("timeout", f"no answer in {allowed:g} s")
        if isinstance(answer, dict):
            self.description, self._open = answer, True
            return None
        if index is None:
            self.close()
            if ahead:
                return None
            cause = answer.detail if isinstance(answer, Death) else answer
            given = "".join(f"\n  with {name}={value}" for name, value in self._target.environment.items())
            self.missing = DeviceMissing(f"cannot open the {self._target.kind} device: {cause}{given}")
            return None
        if isinstance(answer, Death):
            answer = Report(Outcome(answer.status, "run", answer.detail), poisoned=True)
        assert isinstance(answer, Report)
        if answer.poisoned:
            waiting.extendleft(reversed(self.in_hand))
            self.close()
        return index, answer.outcome

    def close(self) -> None:
        self.worker.close()
        self._open, self.in_hand, self.deadline = False, deque(), 0.0
