"""A backend, a compiler and the cases chosen for them: everything that is settled before a run."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from gpuspec.cases.case import Case
from gpuspec.cases.generate import generate
from gpuspec.cases.setting import Setting
from gpuspec.device.runner import Target
from gpuspec.device.verdict import KINDS
from gpuspec.errors import BadInput, CouldNotRun
from gpuspec.spec.load import Spec, choose, read_folder
from gpuspec.spec.mistakes import Mistake, Mistakes
from gpuspec.toolchain.tools import Toolchain

from .backend import Backend, Listing, find_backend
from .devices import target_of
from .equipment import misfit_of, release_of, toolchain_of
from .expectations import Expectation, Lookup, applicable, stale
from .facts import facts_of, refuse_misspelt
from .selection import Selection


@dataclass(frozen=True)
class Plan:
    selection: Selection
    spec: Spec
    backend: Backend
    setting: Setting
    toolchain: Toolchain
    cases: Sequence[Case]
    listings: Sequence[Listing]
    facts: set[str]
    """What `when` in a backend file can ask about."""
    expectations: Sequence[Expectation]
    stale: Sequence[Mistake]

    @cached_property
    def listed(self) -> Lookup:
        return Lookup(self.expectations)

    @cached_property
    def by_id(self) -> dict[str, Case]:
        return {case.id: case for case in self.cases}

    def header(self) -> dict[str, object]:
        return {
            "suite": self.spec.digest,
            "backend": Path(self.selection.backend).stem,
            "title": self.backend.title,
            "toolchain": self.toolchain.describe() | {"release": self.setting.release},
            "setting": vars(self.setting),
            "device": None,
            **self.selection.narrowing(),
            **({"stale": list(map(str, self.stale))} if self.stale else {}),
        }

    def target(self) -> Target | None:
        """The device, if the backend has one and a case needs it."""
        return target_of(self.backend, self.selection.here) if any(case.data for case in self.cases) else None

    def overridden(self) -> list[str]:
        """Variables that the user has set, and that the device will see otherwise."""
        target = self.target()
        ours = target.environment if target else {}
        return [name for name, value in ours.items() if os.environ.get(name, value) != value]


def plan(selection: Selection) -> Plan:
    """A run that executes no test proves nothing, so there must be a case."""
    made = plan_for(selection, read_folder(selection.opdefs))
    if not made.cases:
        definitions, setting = made.spec.definitions, made.setting
        lacks_all = definitions and not any(map(setting.has, definitions.values()))
        why = f"; release {setting.release} has no {next(iter(definitions))}" if lacks_all else ""
        raise CouldNotRun(f"no case matches the subjects, kinds and filter that were given{why}")
    return made


def plan_for(selection: Selection, folder: Spec, probed: Toolchain | None = None) -> Plan:
    """`folder` has the selection's definitions. `probed` is its compiler, where that is at hand."""
    if unknown := set(selection.kinds) - set(KINDS):
        raise BadInput(f"{', '.join(sorted(unknown))}: the kinds are {', '.join(KINDS)}")
    try:
        wanted = re.compile(selection.filter)
    except re.error as error:
        raise BadInput(f"--filter is not a regular expression: {error}") from None
    file = find_backend(selection.backend)
    backend, listings = selection.loaded
    toolchain = probed or toolchain_of(backend, selection.here, selection.opt)
    release = release_of(backend, toolchain)
    device = backend.device if "execution" in selection.kinds else None
    setting = Setting(release, device.route, device.subgroup_size) if device else Setting(release)
    setting = replace(setting, thorough=selection.thorough)
    spec = choose(folder, selection.subjects or _named_by(selection.filter, folder))
    if device and (misfit := misfit_of(device, spec)):
        raise Mistakes([*spec.mistakes, Mistake(listings[0][0].place("device", misfit[0]), misfit[1])])
    probe = partial(toolchain.probe, () if probed else spec.assemblers)
    every_case = generate(spec, setting.parts(KINDS), meanwhile=probe)
    cases = [case for case in every_case if case.kind in selection.kinds and wanted.search(case.id)]

    facts = facts_of(file, backend, setting) | toolchain.features
    refuse_misspelt(listings, file, spec, facts)
    expectations = applicable(listings, release, facts)
    left_out = [
        f"{subject}/{kind}"
        for subject in spec.documents
        for kind in KINDS
        if subject not in spec.definitions or (kind == "execution" and not device)
    ]
    ids = [case.id for case in every_case]
    # Other releases lack some of the cases, so a glob that the default release shares is checked there.
    home = facts - {f"release-{release}"} | {f"release-{Setting.release}"}
    shared = applicable(listings, Setting.release, home) if release != Setting.release else []
    own = [expectation for expectation in expectations if expectation not in shared]
    unmatched = [] if selection.filter else list(stale(own, ids, left_out))
    return Plan(selection, spec, backend, setting, toolchain, cases, listings, facts, expectations, unmatched)


def _named_by(pattern: str, folder: Spec) -> list[str]:
    """A filter that starts with ^SUBJECT/ needs no other subject's cases."""
    start = "|" not in pattern and re.match(r"\^((?:[\w!-]|\\?\.)+)/(?![*?{])", pattern)
    return [name for name in folder.documents if start and re.fullmatch(start[1], name)]
