"""Audits edited definitions on a spare core, while the gate runs their cases."""

from collections.abc import Iterator

from gpuspec.cases.audit import audit
from gpuspec.device.isolation import Death, Worker
from gpuspec.errors import CouldNotRun
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake, Mistakes

from .findings import Finding

_SECONDS = 600


class Auditor:
    def __init__(self, folder: Spec, subjects: set[str]) -> None:
        def problems(subjects: set[str]) -> list[Mistake]:
            try:
                return audit(folder, subjects).problems
            except Mistakes as found:
                return found.mistakes

        self._worker = Worker(lambda: problems, _SECONDS) if subjects else None
        if self._worker:
            self._worker.send([subjects])

    def untested(self) -> Iterator[Finding]:
        problems = self._worker.receive() if self._worker else []
        if isinstance(problems, Death):
            raise CouldNotRun(f"checking the edited definitions: {problems.detail}")
        for mistake in problems:
            yield Finding("Untested", mistake.cause, mistake.place.file.name, mistake.place, blocks=True)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
