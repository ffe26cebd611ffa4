"""The cases that entries of the backend files list, on any device and in any release."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gpuspec.cases.case import Case
from gpuspec.cases.through import THROUGH
from gpuspec.cases.variants import Setting
from gpuspec.run.expectations import Expectation

from .library import Library, may_list

_COMPILE_TIME = re.compile("[^/]*/(lowering|invalid|round-trip)")


@dataclass(frozen=True)
class Sighted:
    expectation: Expectation
    case: Case
    backend: str
    """One on which an execution case meets the entry."""
    elsewhere: bool
    """It is met only in other releases than that of the compiler at hand."""

    @property
    def entry(self) -> str:
        return self.expectation.waiver.name

    @property
    def hangs(self) -> bool:
        return self.expectation.waiver.symptom.startswith("timeout")

    @property
    def size(self) -> tuple[int, ...]:
        """The better reproducer fails here, the same way each time, at once and with no device."""
        return (
            self.elsewhere,
            self.expectation.waiver.erratic,
            self.hangs,
            bool(self.case.data),
            len(self.case.ir),
        )


def sightings(library: Library, subject: str) -> Iterator[Sighted]:
    for expectation in (e for e in library.expectations if may_list(e, subject)):
        release = library.release_for(expectation)
        thorough = any(THROUGH in glob for glob in expectation.sighting.cases)
        settings = {"": Setting(release, thorough=thorough)}
        if not all(map(_COMPILE_TIME.match, expectation.sighting.cases)):
            devices = library.devices_for(expectation)
            settings |= {name: replace(device, release=release) for name, device in devices.items()}
        for backend, setting in settings.items():
            cases = library.cases(subject, setting)
            yield from (
                Sighted(expectation, case, backend, release != library.release)
                for case in cases
                if expectation.lists(case.id)
            )
