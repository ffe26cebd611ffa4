"""Which ops of a user's program do not compile, or may meet a known defect, on each route."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gpuspec.run.backend import Defect

from .alone import lowered_alone
from .library import Library
from .listed import Sighted, sightings
from .occurrences import Occurrence, occurrences
from .replay import Replay, symptom

_WRONG = ("expect", "assembly", "run", "compare")
"""Stages at which a defect is found in code that compiles."""


@dataclass(frozen=True)
class Verdict:
    op: Occurrence
    route: str
    tried: bool
    failure: str
    entries: list[str]
    """They explain the failure. Without one, they are defects that the op may meet."""


class Judge:
    """A conversion stops at the first op that it cannot take, so each op is lowered alone."""

    def __init__(self, library: Library, routes: Sequence[str], subgroup_size: int) -> None:
        self._library, self._routes, self._subgroup_size = library, routes, subgroup_size
        self._sighted: dict[str, list[Sighted]] = {}
        self._features: dict[tuple[str, str], list[dict[str, str]]] = {}

    def verdicts(self, op: Occurrence) -> list[Verdict]:
        played = lowered_alone(self._library, op, self._routes, self._subgroup_size)
        return [self._verdict(op, route, played.get(route)) for route in self._routes]

    def _verdict(self, op: Occurrence, route: str, played: Replay | None) -> Verdict:
        sighted = [s for s in self._sightings(op.name) if s.case.route == route]
        if played and not played.passed:
            explaining = [s for s in sighted if s.expectation.waiver.explains(played.trace.outcome)]
            entries = list(dict.fromkeys(s.entry for s in explaining))
            narrowed = self._alike(op, explaining) if entries[1:] else []
            return Verdict(op, route, True, _failure(played), narrowed or entries)
        defects = (s for s in sighted if isinstance(self._library.entries[s.entry], Defect))
        wrong = [s for s in defects if s.expectation.waiver.stage in _WRONG]
        return Verdict(op, route, played is not None, "", self._alike(op, wrong) if wrong else [])

    def _sightings(self, name: str) -> list[Sighted]:
        if name not in self._sighted:
            self._sighted[name] = [s for s in sightings(self._library, name) if not s.elsewhere]
        return self._sighted[name]

    def _alike(self, op: Occurrence, sighted: Sequence[Sighted]) -> list[str]:
        """The entries that fit the op. A feature counts only where it tells listed cases from the others."""
        tested = self._seen(op.name, (c.ir for c in self._library.cases(op.name) if c.kind == "round-trip"))

        def fits(entry: str) -> bool:
            listed = self._seen(op.name, (s.case.ir for s in sighted if s.entry == entry))
            for key in {key for features in [op.features, *listed] for key in features}:
                values = {features.get(key) for features in listed}
                if op.features.get(key) not in values and any(f.get(key) not in values for f in tested):
                    return False
            return True

        return list(filter(fits, dict.fromkeys(s.entry for s in sighted)))

    def _seen(self, name: str, programs: Iterable[str]) -> list[dict[str, str]]:
        """The features of each op of that name in the programs."""
        wanted = list(dict.fromkeys(programs))
        if unread := [ir for ir in wanted if (name, ir) not in self._features]:
            for ir, ops in zip(unread, occurrences(unread, [name]), strict=True):
                self._features[name, ir] = [] if isinstance(ops, str) else [op.features for op in ops]
        return [features for ir in wanted for features in self._features[name, ir]]


def _failure(played: Replay) -> str:
    outcome = played.trace.outcome
    if outcome.stage == "lower" and played.made("lower"):
        return "does not lower: the conversion leaves it in place"
    what = "does not lower" if outcome.stage == "lower" else "does not assemble"
    said = symptom(outcome.detail).partition("\n")[0].removeprefix("error: ")
    return f"{'crashes the compiler' if outcome.status == 'crash' else what}: {said}"
