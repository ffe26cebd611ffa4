"""A device for each worker. The first few open on a spare core, while the run is still being planned."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

from gpuspec.device.runner import Runner, Target
from gpuspec.toolchain import install

from .backend import Backend
from .selection import Selection

_MOST_EARLY = 2
"""The run may turn out to need none."""


def target_of(backend: Backend, here: Path) -> Target | None:
    """Fetches the device's packages."""
    device = backend.device
    if not device or not device.kind:
        return None
    prefix = str(install.prefix(device.packages)) if device.packages else ""

    def filled(text: str) -> str:
        return text.replace("{prefix}", prefix).replace("{here}", str(here))

    return Target(
        device.kind,
        device.subgroup_size,
        {name: filled(value) for name, value in device.environment.items()},
        tuple(map(filled, device.libraries)),
        device.runtime and filled(device.runtime),
        backend.timeout,
    )


class Devices:
    def __init__(self, target: Target, early: int = 0) -> None:
        self._target = target
        self.early = [Runner(target) for _ in range(early)]
        for runner in self.early:
            runner.begin_opening()
        self._unclaimed, writing = os.pipe()
        os.write(writing, bytes(range(early)))
        os.close(writing)

    @cached_property
    def own(self) -> Runner:
        """In a worker."""
        claimed = os.read(self._unclaimed, 1)
        return self.early[claimed[0]] if claimed else Runner(self._target)

    def kill(self) -> None:
        """Begin to `close`, so that they can end along with the workers."""
        for runner in self.early:
            runner.kill()

    def close(self) -> None:
        os.close(self._unclaimed)
        self.kill()
        for runner in self.early:
            runner.close()


@contextmanager
def opening(selection: Selection, workers: int) -> Iterator[Devices | None]:
    """For one run."""
    if "execution" in selection.kinds and (target := target_of(selection.loaded[0], selection.here)):
        with closing(Devices(target, min(workers, _MOST_EARLY))) as devices:
            yield devices
    else:
        yield None
