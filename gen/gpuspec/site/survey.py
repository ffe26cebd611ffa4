"""All that the compiler, the backend files and the result files say of one subject."""

from collections.abc import Sequence
from dataclasses import dataclass

from gpuspec.cases.setting import Setting, Unit
from gpuspec.lookup.library import Library
from gpuspec.lookup.listed import Sighted, places, sightings
from gpuspec.lookup.measured import Finding, Run, findings_of
from gpuspec.lookup.rules import ShownRule, rules_of

from .examples import Example, Lowered, Target, examples, other_forms, rewrites, targets
from .references import reference_source
from .trace import Traced, trace


@dataclass(frozen=True)
class Survey:
    rules: list[ShownRule]
    examples: list[Example]
    forms: list[str]
    targets: dict[str, Target]
    rewrites: list[Lowered]
    reference: str
    traced: Traced | None
    findings: list[Finding]
    smallest: dict[str, Sighted]
    """For each entry of the backend files that lists one of its cases."""
    routes: dict[str, set[str]]
    """On which each of those entries is met."""


def needed(library: Library, subject: str, runs: Sequence[Run]) -> list[Unit]:
    """The cases that a survey reads."""
    recorded = [setting for run in runs for setting in run.settings]
    listed = [setting for *_, setting in places(library, subject)]
    return [Unit(subject, setting) for setting in (Setting(library.release), *recorded, *listed)]


def survey(library: Library, subject: str, runs: Sequence[Run]) -> Survey:
    smallest: dict[str, Sighted] = {}
    routes: dict[str, set[str]] = {}
    for sighted in sorted(sightings(library, subject), key=lambda sighted: sighted.size):
        smallest.setdefault(sighted.entry, sighted)
        routes.setdefault(sighted.entry, set()).add(sighted.case.route)
    return Survey(
        rules_of(library, subject),
        examples(library, subject),
        other_forms(library, subject),
        targets(library, subject),
        rewrites(library, subject),
        reference_source(library.spec, subject),
        trace(library, subject) if library.spec.definitions[subject].kind == "pipeline" else None,
        list(findings_of(library, subject, runs)),
        smallest,
        routes,
    )
