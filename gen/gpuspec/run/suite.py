"""A whole run: compile in workers, execute on the local device, gather the results."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial

from gpuspec.cases.case import Case
from gpuspec.device.bundle import Entry
from gpuspec.device.session import Description
from gpuspec.device.verdict import Outcome, Result, judge
from gpuspec.toolchain import validator

from .compile import compile_cases
from .devices import Devices
from .plan import Plan
from .pool import under_lit

_NOT_RUN = Outcome("unsupported", "device", "compiled, and not executed: the backend names no device")


@dataclass
class Run:
    """Filled in as it goes, so that an interrupted run still has what it had finished."""

    plan: Plan
    workers: int
    progress: Callable[[int], None] = lambda count: None
    results: list[Result] = field(default_factory=list)
    device: Description | None = None

    @property
    def complete(self) -> bool:
        return len(self.results) == len(self.plan.cases)

    def header(self) -> dict[str, object]:
        return self.plan.header() | {"device": self.device, "complete": self.complete}

    def execute(self, devices: Devices | None = None) -> None:
        """`devices` are the backend's, where they have begun to open."""

        def report(done: tuple[list[Result], Description | None]) -> None:
            self.results += done[0]
            self.device = self.device or done[1]
            self.progress(len(done[0]))
            if devices and self.complete:
                devices.kill()

        self._fetch_tools()
        with ExitStack() as stack:
            if not devices and (target := self.plan.target()):
                devices = stack.enter_context(closing(Devices(target)))
            under_lit(self.plan.cases, partial(_run_batch, self.plan, devices), self.workers, report)

    def compile(self) -> list[Entry]:
        """Stop short of the device. Cases that need none are judged."""
        entries: list[Entry] = []

        def report(compiled: list[Result | Entry]) -> None:
            entries.extend(item for item in compiled if isinstance(item, Entry))
            self.results += [item for item in compiled if isinstance(item, Result)]
            self.progress(len(compiled))

        self._fetch_tools()
        under_lit(self.plan.cases, lambda batch: compile_cases(batch, self.plan), self.workers, report)
        return sorted(entries, key=lambda entry: entry.blank.id)

    def _fetch_tools(self) -> None:
        if any("%spirv-val" in case.text for case in self.plan.cases):
            validator.folder()


def _run_batch(
    plan: Plan, devices: Devices | None, batch: Sequence[Case]
) -> tuple[list[Result], Description | None]:
    runner = devices.own if devices and any(case.data for case in batch) else None
    if runner:
        runner.begin_opening()
    compiled = compile_cases(batch, plan)
    device = runner.describe() if runner else None
    entries = [item for item in compiled if isinstance(item, Entry)]
    jobs = [entry.job for entry in entries]
    outcomes = runner.run(jobs) if runner and jobs else [_NOT_RUN] * len(jobs)
    judged = [judge(e.blank, outcome, e.waivers) for e, outcome in zip(entries, outcomes, strict=True)]
    return judged + [item for item in compiled if isinstance(item, Result)], device
