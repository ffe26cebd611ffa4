"""Which entries of a backend file apply to a run, and to which cases."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from gpuspec.device.verdict import Waiver
from gpuspec.spec.mistakes import Mistake, Mistakes, Place, suggestion

from .backend import Defect, Listing, Sighting, Unsupported, Workaround
from .facts import holds


@dataclass(frozen=True)
class Expectation:
    waiver: Waiver
    sighting: Sighting
    place: Place

    @property
    def workaround(self) -> Workaround | None:
        return self.sighting.workaround

    def lists(self, case_id: str) -> bool:
        return matches(self.sighting.cases, case_id) and not matches(self.sighting.excepted, case_id)


def matches(globs: tuple[str, ...], text: str) -> bool:
    """A glob also takes in everything below it: a/b matches a/b/c."""
    return text.startswith(_starts(globs)) and _compiled(globs).fullmatch(text) is not None


def may_match(globs: tuple[str, ...], subject: str) -> bool:
    """Whether they can match one of its cases."""
    folder = f"{subject}/"
    return any(folder.startswith(start[: len(folder)]) for start in _starts(globs))


@cache
def _starts(globs: tuple[str, ...]) -> tuple[str, ...]:
    """The plain text that they start with, which rules out most ids without a regular expression."""
    return tuple(_start(chosen) for glob in globs for chosen in _first_choices(glob))


def _start(glob: str) -> str:
    return glob.partition("*")[0].partition("(")[0]


def _first_choices(glob: str) -> list[str]:
    """A glob for each way through its first (this|that)."""
    before, _, rest = glob.partition("(")
    inside, closed, after = rest.partition(")")
    is_choice = closed and "|" in inside and "(" not in inside
    return [before + chosen + after for chosen in inside.split("|")] if is_choice else [glob]


@cache
def _compiled(globs: tuple[str, ...]) -> re.Pattern[str]:
    def choice(found: re.Match[str]) -> str:
        # Round one word, the brackets may also be part of an id.
        return "(?:" + found[1].replace(r"\|", "|") + ("" if "|" in found[1] else f"|{found[0]}") + ")"

    escaped = (re.sub(r"\\\(([^()]+)\\\)", choice, re.escape(glob)) for glob in globs)
    return re.compile("(?:" + "|".join(escaped).replace(r"\*", ".*") + ")(?:/.*)?")


def entries(listings: Sequence[Listing]) -> dict[str, Defect | Unsupported]:
    found: dict[str, Defect | Unsupported] = {}
    places: dict[str, Callable[[], Place]] = {}
    for document, listing in listings:
        for section in ("defects", "unsupported"):
            for name, entry in getattr(listing, section).items():
                if found.setdefault(name, entry) is not entry:
                    cause = f"{name} is described twice; the other is at {places[name]()}"
                    raise Mistakes([Mistake(document.place(section, name), cause)])
                places[name] = partial(document.place, section, name)
    return found


def all_expectations(listings: Sequence[Listing]) -> Iterator[Expectation]:
    described = entries(listings)
    fixed = {name: document for document, listing in listings for name in listing.fixed}
    for name in sorted(fixed.keys() - described.keys()):
        cause = f"no file describes {name}{suggestion(name, described)}"
        raise Mistakes([Mistake(fixed[name].place("fixed"), cause)])
    for document, listing in listings:
        for path, seen in listing.sightings():
            if (name := str(path[1])) not in described:
                raise Mistakes([Mistake(document.place(*path[:2]), f"no file describes {name}")])
            if name not in fixed:
                status: Literal["known", "unsupported"]
                status = "known" if isinstance(described[name], Defect) else "unsupported"
                waiver = Waiver(name, status, seen.stage, seen.symptom, seen.erratic)
                yield Expectation(waiver, seen, document.place(*path))


def applicable(listings: Sequence[Listing], release: int, facts: Collection[str]) -> list[Expectation]:
    described = entries(listings)
    return [
        expectation
        for expectation in all_expectations(listings)
        if release in (described[expectation.waiver.name].releases or [release])
        and all(holds(condition, facts) for condition in expectation.sighting.when)
    ]


def stale(
    expectations: Iterable[Expectation], ids: Sequence[str], left_out: Collection[str]
) -> Iterator[Mistake]:
    """Globs that match no case. `left_out` has each subject/kind whose cases were not generated."""
    ids, left_out = sorted(ids), sorted(left_out)
    for expectation in expectations:
        for glob in expectation.sighting.cases:
            if not _any_match("/".join(glob.split("/")[:2]), left_out) and not _any_match(glob, ids):
                yield Mistake(expectation.place, f"{expectation.waiver.name}: {glob} matches no case")


def _any_match(glob: str, ordered: Sequence[str]) -> bool:
    for chosen in _first_choices(glob):
        start = _start(chosen)
        for text in ordered[bisect_left(ordered, start) :]:
            if not text.startswith(start):
                break
            if text == chosen == start or matches((glob,), text):
                return True
    return False


class Lookup:
    """The expectations that list a case. Few can apply to one subject, so they are sorted out once."""

    def __init__(self, expectations: Sequence[Expectation]) -> None:
        self._expectations = expectations
        self._by_subject: dict[str, list[Expectation]] = {}

    def __getitem__(self, case_id: str) -> list[Expectation]:
        subject = case_id.partition("/")[0]
        if subject not in self._by_subject:
            self._by_subject[subject] = [
                expectation
                for expectation in self._expectations
                if may_match(expectation.sighting.cases, subject)
            ]
        return [expectation for expectation in self._by_subject[subject] if expectation.lists(case_id)]
