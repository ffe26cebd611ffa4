"""The definitions, their cases and the listed failures, with a compiler to try them on."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from gpuspec.cases import store
from gpuspec.cases.case import Case
from gpuspec.cases.setting import Setting, Unit
from gpuspec.run.backend import BACKENDS, Backend, find_backend, load_backend
from gpuspec.run.expectations import Expectation, Lookup, all_expectations, applicable, entries, matches
from gpuspec.run.facts import facts_of, holds
from gpuspec.spec import yamlfile
from gpuspec.spec.load import load
from gpuspec.spec.mistakes import Mistakes
from gpuspec.toolchain.embedded import Embedded
from gpuspec.toolchain.tools import Toolchain


class Library:
    """Cases are generated when they are first asked for."""

    def __init__(self, opdefs: Path, subjects: Collection[str] = (), backend: str = "default") -> None:
        self.spec = load(opdefs, subjects)
        chosen, self._listings = load_backend(find_backend(backend))
        self.entries = entries(self._listings)
        self.expectations = list(all_expectations(self._listings))
        self.toolchain = Toolchain(Embedded(chosen.timeout), chosen.timeout)
        self.toolchain.probe(self.spec.assemblers)
        self.release = self.toolchain.identity.release or Setting.release
        facts = {f"release-{self.release}", *self.toolchain.features}
        self._here = Lookup(applicable(self._listings, self.release, facts))
        self._cases: dict[Unit, list[Case]] = {}

    def cases(self, subject: str, setting: Setting | None = None) -> list[Case]:
        """The setting is one of `Setting.parts`. The default gives the compile-time cases."""
        unit = Unit(subject, setting or Setting(self.release))
        if unit not in self._cases:
            self.generate([unit])
        return self._cases[unit]

    def generate(self, wanted: Iterable[Unit]) -> None:
        """Many at once are faster, and their mistakes are raised together."""
        units = [unit for unit in dict.fromkeys(wanted) if unit not in self._cases]
        made = store.multiplied(self.spec, units)
        if mistakes := [mistake for _, found in made for mistake in found]:
            raise Mistakes(mistakes)
        self._cases |= {unit: cases for unit, (cases, _) in zip(units, made, strict=True)}

    def listed(self, case: Case) -> list[Expectation]:
        """How the case is listed to fail on the compiler at hand."""
        return self._here[case.id]

    @cached_property
    def _devices(self) -> dict[str, tuple[Setting, set[str]]]:
        """The built-in backends that have one, with their facts."""
        devices = {}
        for file in sorted(BACKENDS.glob("*.yaml")):
            if device := (backend := yamlfile.read(file, []).validate(Backend)).device:
                setting = Setting(self.release, device.route, device.subgroup_size)
                devices[file.stem] = setting, facts_of(file, backend, setting)
        return devices

    def devices_for(self, expectation: Expectation) -> dict[str, Setting]:
        """The backends that meet most of the sighting's conditions."""
        unmet = {name: _unmet(expectation.sighting.when, facts) for name, (_, facts) in self._devices.items()}
        least = min(unmet.values(), default=0)
        return {name: setting for name, (setting, _) in self._devices.items() if unmet[name] == least}

    def release_for(self, expectation: Expectation) -> int:
        """One in which the sighting is met: that of the compiler at hand, or else the newest."""
        conditions = [condition for condition in expectation.sighting.when if "release-" in condition]
        named = map(int, re.findall(r"release-(\d+)", " ".join(conditions)))
        releases = self.entries[expectation.waiver.name].releases or [self.release, *named]
        return min(releases, key=lambda r: (_unmet(conditions, {f"release-{r}"}), r != self.release, -r))


def _unmet(conditions: Iterable[str], facts: set[str]) -> int:
    return sum(not holds(condition, facts) for condition in conditions)


def may_list(expectation: Expectation, subject: str) -> bool:
    """A quick test, by the part of each glob that names subjects."""
    heads = tuple(glob.partition("/")[0] for glob in expectation.sighting.cases)
    return any(head.count("(") != head.count(")") for head in heads) or matches(heads, subject)
