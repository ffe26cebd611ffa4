"""What `when` in a backend file can ask about a run."""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from pathlib import Path

from gpuspec.cases.setting import Setting
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake, Mistakes

from .backend import BACKENDS, Backend, Listing

_NUMBERED = re.compile(r"(release|subgroup)-\d+")


def facts_of(file: Path, backend: Backend, setting: Setting) -> set[str]:
    """All but the compiler's features."""
    facts = {file.stem, f"release-{setting.release}", *["thorough"] * setting.thorough}
    if device := backend.device:
        facts |= {device.route, f"subgroup-{device.subgroup_size}", *device.packages}
        facts |= {"device", device.kind} if device.kind else set()
    return facts


def holds(condition: str, facts: Collection[str]) -> bool:
    return any(fact in facts for fact in _named(condition)) != condition.startswith("not ")


def _named(condition: str) -> list[str]:
    return [fact.strip() for fact in condition.removeprefix("not ").split("|")]


def refuse_misspelt(listings: Sequence[Listing], file: Path, spec: Spec, facts: set[str]) -> None:
    """Any word may name a backend or a package elsewhere, so only one that is nearly a fact is refused."""
    backends = {other.stem for folder in (BACKENDS, file.parent) for other in folder.glob("*.y*ml")}
    features = {"assertions", *(probe.feature for probe in spec.assemblers)}
    known = {*facts, *backends, *features, *spec.routes, "device", "thorough"}
    mistakes = [
        Mistake(document.place(*path), f"there is no fact {word}; did you mean {close}?")
        for document, listing in listings
        for path, sighting in listing.sightings()
        for condition in sighting.when
        for word in _named(condition)
        if word not in known and not _NUMBERED.fullmatch(word)
        for close in get_close_matches(word, sorted(known), 1, 0.8)
    ]
    if mistakes:
        raise Mistakes(mistakes)
