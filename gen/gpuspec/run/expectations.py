"""Which entries of a backend file apply to a run, and to which cases."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from gpuspec.device.verdict import Waiver
from gpuspec.spec.mistakes import Mistake, Mistakes, Place

from .backend import Defect, Listing, Sighting, Unsupported, Workaround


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
    return bool(globs) and _compiled(globs).fullmatch(text) is not None


@cache
def _compiled(globs: tuple[str, ...]) -> re.Pattern[str]:
    def choice(found: re.Match[str]) -> str:
        return "(?:" + found[1].replace(r"\|", "|") + ")"

    escaped = (re.sub(r"\\\(([^()]*\\\|[^()]*)\\\)", choice, re.escape(glob)) for glob in globs)
    return re.compile("(?:" + "|".join(escaped).replace(r"\*", ".*") + ")(?:/.*)?")


def entries(listings: Sequence[Listing]) -> dict[str, Defect | Unsupported]:
    found: dict[str, Defect | Unsupported] = {}
    for document, listing in listings:
        for section in ("defects", "unsupported"):
            for name, entry in getattr(listing, section).items():
                if found.setdefault(name, entry) is not entry:
                    raise Mistakes([Mistake(document.place(section, name), f"{name} is described twice")])
    return found


def all_expectations(listings: Sequence[Listing]) -> Iterator[Expectation]:
    described = entries(listings)
    for document, listing in listings:
        sections: dict[tuple[str, ...], tuple[Sighting, ...]] = {
            **{(name, "defects", name, "seen"): entry.seen for name, entry in listing.defects.items()},
            **{
                (name, "unsupported", name, "seen"): entry.seen for name, entry in listing.unsupported.items()
            },
            **{(name, "also", name): seen for name, seen in listing.also.items()},
        }
        for (name, *path), sightings in sections.items():
            if name not in described:
                raise Mistakes([Mistake(document.place(*path), f"no file describes {name}")])
            status: Literal["known", "unsupported"]
            status = "known" if isinstance(described[name], Defect) else "unsupported"
            for index, seen in enumerate(sightings):
                waiver = Waiver(name, status, seen.stage, seen.symptom, seen.erratic)
                yield Expectation(waiver, seen, document.place(*path, index))


def applicable(listings: Sequence[Listing], release: int, facts: Collection[str]) -> list[Expectation]:
    described = entries(listings)
    return [
        expectation
        for expectation in all_expectations(listings)
        if release in (described[expectation.waiver.name].releases or [release])
        and all(_holds(condition, facts) for condition in expectation.sighting.when)
    ]


def _holds(condition: str, facts: Collection[str]) -> bool:
    either = condition.removeprefix("not ").split("|")
    return any(fact in facts for fact in either) != condition.startswith("not ")


def stale(
    expectations: Iterable[Expectation], ids: Sequence[str], left_out: Collection[str]
) -> Iterator[Mistake]:
    """Globs that match no case. `left_out` has each subject/kind whose cases were not generated."""
    for expectation in expectations:
        for glob in expectation.sighting.cases:
            reach = ("/".join(glob.split("/")[:2]),)
            if not any(matches((glob,), case) for case in ids) and not any(
                matches(reach, omitted) for omitted in left_out
            ):
                yield Mistake(expectation.place, f"{expectation.waiver.name}: {glob} matches no case")
