"""All that the compiler, the backend files and the result files say of one subject."""

from collections.abc import Sequence
from dataclasses import dataclass

from gpuspec.lookup.library import Library
from gpuspec.lookup.listed import Sighted, sightings
from gpuspec.lookup.measured import Finding, Run, findings_of
from gpuspec.lookup.rules import ShownRule, rules_of

from . import examples
from .trace import Step, trace


@dataclass(frozen=True)
class Survey:
    rules: list[ShownRule]
    examples: list[examples.Example]
    forms: list[str]
    targets: list[examples.Target]
    rewrites: list[examples.Lowered]
    references: dict[str, str]
    steps: list[Step]
    findings: list[Finding]
    smallest: dict[str, Sighted]
    """For each entry of the backend files that lists one of its cases."""
    routes: dict[str, set[str]]
    """On which each of those entries is met."""


def survey(library: Library, subject: str, runs: Sequence[Run]) -> Survey:
    smallest: dict[str, Sighted] = {}
    routes: dict[str, set[str]] = {}
    for sighted in sorted(sightings(library, subject), key=lambda sighted: sighted.size):
        smallest.setdefault(sighted.entry, sighted)
        routes.setdefault(sighted.entry, set()).add(sighted.case.route)
    rewrites = examples.rewrites(library, subject)
    traced = library.spec.definitions[subject].kind == "pipeline" and rewrites
    return Survey(
        rules_of(library, subject),
        examples.examples(library, subject),
        examples.other_forms(library, subject),
        examples.targets(library, subject),
        rewrites,
        examples.references(library, subject),
        trace(rewrites[0].case) if traced else [],
        list(findings_of(library, subject, runs)),
        smallest,
        routes,
    )
