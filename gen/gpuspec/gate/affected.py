"""Which definitions a change can reach, found without generating a case."""

import re
from collections.abc import Iterable, Sequence

from gpuspec.run.backend import Listing
from gpuspec.run.expectations import all_expectations, entries, may_match
from gpuspec.spec.load import Spec
from gpuspec.spec.references import Reference
from gpuspec.spec.yamlfile import Document


def edited(base: Spec, head: Spec) -> set[str]:
    """Those whose merged data differs, or that mention a shared thing that does."""
    names = {*base.documents, *head.documents}
    # These reach definitions that never name them, and any definition may refer to a removed one.
    before, after = ((spec.routes, spec.sweeps, spec.spellings) for spec in (base, head))
    if before != after or names != {*head.documents}:
        return names
    shared = {
        name
        for old, new in zip(_shared(base), _shared(head), strict=True)
        for name in {*old, *new}
        if old.get(name) != new.get(name)
    }
    mention = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, shared))})(?![\w-])")
    return {
        name
        for name, document in head.documents.items()
        if name not in base.documents
        or _differ(base.documents[name], document)
        or (shared and any(mention.search(text) for _, text in document.texts()))
    }


def _differ(old: Document, new: Document) -> bool:
    """Data is compared as text, since the order of keys matters."""
    if [source.content for source in old.sources] == [source.content for source in new.sources]:
        return False
    return repr(old.data) != repr(new.data)


def _shared(spec: Spec) -> list[dict[str, object]]:
    references = {name: Reference(file, "").digest for name, file in spec.references.items()}
    return [{**spec.contexts}, {**spec.constraints}, {**spec.enums}, {**references}]


def relisted(base: Sequence[Listing], head: Sequence[Listing], subjects: Iterable[str]) -> set[str]:
    """Those with a case that the backend files may now list differently."""
    if [document.data for document, _ in base] == [document.data for document, _ in head]:
        return set()
    globs = tuple(glob for *_, cases in _sightings(base) ^ _sightings(head) for glob in cases)
    return {subject for subject in subjects if may_match(globs, subject)}


def _sightings(listings: Sequence[Listing]) -> set[tuple[str, tuple[str, ...]]]:
    described = entries(listings)
    return {
        (repr([e.waiver, e.sighting, described[e.waiver.name].releases]), e.sighting.cases)
        for e in all_expectations(listings)
    }
