"""Checks that the gate makes on a spare core, while it reads and plans the two sides."""

from collections.abc import Iterator

from gpuspec.cases.audit import audit
from gpuspec.device.isolation import Death, Worker
from gpuspec.device.runner import Runner
from gpuspec.errors import CouldNotRun
from gpuspec.run.backend import find_backend, load_backend
from gpuspec.run.equipment import target_of, toolchain_of
from gpuspec.run.plan import Selection
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake, Mistakes

from .findings import Finding

_SECONDS = 600


class Background:
    def __init__(self, head: Selection) -> None:
        self._head = head
        self._backend = load_backend(find_backend(head.backend))[0]
        target = target_of(self._backend, head.here) if "execution" in head.kinds else None
        self._device = Runner(target) if target else None
        self._auditor: Worker[set[str], list[Mistake]] | None = None
        if self._device:
            self._device.begin_opening()

    def require_equipment(self, compiler: bool) -> None:
        """A compiler or a device that is missing gives no pass, even where no case needs it."""
        if compiler:
            toolchain_of(self._backend, self._head.here, self._head.opt)
        if self._device:
            self._device.describe()
            self._device.close()

    def begin_audit(self, folder: Spec, subjects: set[str]) -> None:
        def problems(subjects: set[str]) -> list[Mistake]:
            try:
                return audit(folder, subjects).problems
            except Mistakes as found:
                return found.mistakes

        if subjects:
            self._auditor = self._auditor or Worker(lambda: problems, _SECONDS)
            self._auditor.send([subjects])

    def untested(self) -> Iterator[Finding]:
        problems = self._auditor.receive() if self._auditor else []
        if isinstance(problems, Death):
            raise CouldNotRun(f"checking the edited definitions: {problems.detail}")
        for mistake in problems:
            yield Finding("Untested", mistake.cause, mistake.place.file.name, mistake.place, blocks=True)

    def close(self) -> None:
        for child in (self._device, self._auditor):
            if child:
                child.close()
