"""What a kind of device provides: a module `kinds/<kind>`, which is found by its name.

It has `open_device(target) -> Device`, and `NEEDS`, which says what a runner must have. It is copied into
bundles, so it imports nothing of gpuspec outside `device/`, and its bindings only inside `open_device`.
Isolation, time limits, capturing standard output and comparing are done for it.

A module that sets `COMPILES_AHEAD` has a device with `prepare(jobs)`, which uses every core from one process.
One that sets `RUNS_HOST_CODE` takes whole programs; any other takes a kernel and its launch.
"""

from dataclasses import dataclass, field
from typing import Protocol

from .arena import Arena
from .job import Job
from .verdict import DeviceMissing as DeviceMissing


@dataclass(frozen=True)
class Target:
    """The device that a backend file asks for."""

    kind: str
    subgroup_size: int
    environment: dict[str, str] = field(default_factory=dict)
    """Set before the bindings are imported."""
    libraries: tuple[str, ...] = ()
    """Shared libraries, loaded before the bindings are imported."""
    runtime: str | None = None
    """A shared library that serves the mgpu* calls of host code in place of our runtime."""
    timeout: float = 20.0
    """Seconds for each case."""


class RunFailed(Exception):
    """The driver refused a case, or the case faulted."""

    def __init__(self, detail: str, *, poisoned: bool = False) -> None:
        super().__init__(detail)
        self.poisoned = poisoned
        """Whether the process must be replaced before the next case."""


class Device(Protocol):
    name: str
    driver: str
    subgroup_size: int
    features: set[str]
    """Of those that cases/execution.py lists."""

    def execute(self, job: Job, arena: Arena) -> None:
        """Run the job on a copy of the arena and copy that back, or raise RunFailed.

        What kernels print must have reached the C library's standard output by the end.
        """
