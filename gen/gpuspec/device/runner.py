"""Runs jobs on a device, in child processes that are replaced when a case takes one down."""

from collections import deque
from collections.abc import Iterator, Sequence

from .driver import DeviceMissing, Target
from .isolation import Death, Worker
from .job import Job
from .session import Description, Report, Session
from .verdict import Outcome

__all__ = ["DeviceMissing", "Runner", "Target"]

_SECONDS_TO_OPEN = 120.0


class Runner:
    """Most of a case's time goes to the driver's compiler, so several processes can share one device."""

    def __init__(self, target: Target, processes: int = 1) -> None:
        self._lanes = [_Lane(target) for _ in range(processes)]

    def describe(self) -> Description:
        return self._lanes[0].describe()

    def run(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        """Yield an outcome for each job, in order. If the device cannot be opened, each is an error."""
        lanes = self._lanes[: len(jobs)]
        for first, lane in enumerate(lanes):
            lane.start(jobs[first :: len(lanes)])
        for index in range(len(jobs)):
            yield lanes[index % len(lanes)].next_outcome()

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()


class _Lane:
    """One child and the jobs that it has yet to answer."""

    def __init__(self, target: Target) -> None:
        self._worker: Worker[Job | None, Report | Description | DeviceMissing] = Worker(
            lambda: Session(target), target.timeout
        )
        self._kind = target.kind
        self._jobs: deque[Job] = deque()
        self._description: Description | None = None
        self._open = False
        self._missing: DeviceMissing | None = None

    def describe(self) -> Description:
        if self._description is None:
            if not self._jobs:
                self.start([])
            self._await_device()
        assert self._description
        return self._description

    def start(self, jobs: Sequence[Job]) -> None:
        if self._jobs:
            self.close()
        self._jobs, self._missing = deque(jobs), None
        self._worker.send(list(jobs) if self._open else [None, *jobs])

    def next_outcome(self) -> Outcome:
        try:
            self._await_device()
        except DeviceMissing as missing:
            return Outcome("error", "device", str(missing))
        answer = self._worker.receive()
        self._jobs.popleft()
        if isinstance(answer, Death):
            answer = Report(Outcome(answer.status, "run", answer.detail), poisoned=True)
        assert isinstance(answer, Report)
        if answer.poisoned:
            rest = list(self._jobs)
            self.close()
            if rest:
                self.start(rest)
        return answer.outcome

    def close(self) -> None:
        self._worker.close()
        self._jobs.clear()
        self._open = False

    def _await_device(self) -> None:
        """Opening has its own answer, so that neither its time nor its failure is charged to a case."""
        if not self._open and not self._missing:
            answer = self._worker.receive(_SECONDS_TO_OPEN)
            if isinstance(answer, dict):
                self._description, self._open = answer, True
            else:
                self.close()
                cause = answer.detail if isinstance(answer, Death) else answer
                self._missing = DeviceMissing(f"cannot open the {self._kind} device: {cause}")
        if self._missing:
            raise self._missing
