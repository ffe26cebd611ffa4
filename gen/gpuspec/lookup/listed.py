"""The cases that entries of the backend files list, on any device and in any release."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gpuspec.cases.case import Case
from gpuspec.cases.setting import Setting
from gpuspec.cases.through import THROUGH
from gpuspec.device.verdict import KINDS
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
    for expectation, backend, setting in places(library, subject):
        yield from (
            Sighted(expectation, case, backend, setting.release != library.release)
            for case in library.cases(subject, setting)
            if expectation.lists(case.id)
        )


def places(library: Library, subject: str) -> Iterator[tuple[Expectation, str, Setting]]:
    """Where to look for the cases that each sighting lists: a backend, if it takes one, and a setting."""
    for expectation in (e for e in library.expectations if may_list(e, subject)):
        release, globs = library.release_for(expectation), expectation.sighting.cases
        for part in Setting(release, thorough=any(THROUGH in glob for glob in globs)).parts(KINDS):
            yield expectation, "", part
        if not all(map(_COMPILE_TIME.match, globs)):
            for name, device in library.devices_for(expectation).items():
                yield expectation, name, replace(device, release=release)
