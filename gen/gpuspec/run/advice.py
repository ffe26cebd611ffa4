"""What to look at after a failure: where the case is written, and the entries that bear on it."""

import re
from collections.abc import Iterator

from gpuspec.cases.case import Case
from gpuspec.device.verdict import Outcome, Result
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Place

from .expectations import Expectation, all_expectations
from .plan import Plan


def place_of(spec: Spec, case: Case) -> Place | None:
    """The scenario that makes the case, or else the form."""
    if not (document := spec.documents.get(case.subject)):
        return None
    own = {"round-trip": "examples", "invalid": "rules"}.get(case.kind, case.kind)
    sections = [section for section in (own, "rules") if case.scenario in document.data.get(section, ())]
    return document.place(sections[0], case.scenario) if sections else document.place("form")


def advice(plan: Plan, result: Result) -> Iterator[str]:
    case = next(case for case in plan.cases if case.id == result.id)
    yield f"Defined at: {place_of(plan.spec, case)}"
    listed = plan.listed[case.id]
    for entry in listed:
        name = entry.waiver.name
        remedy = f". If your compiler has mended it, put `fixed: [{name}]` in your backend file"
        yield f"Listed as: {name}, at {entry.place}{remedy if result.stage == 'backend' else ''}"
    outcome = Outcome(result.status, result.stage, result.detail)

    def fits(entry: Expectation) -> bool:
        if entry.waiver.erratic or not entry.waiver.explains(outcome):
            return False
        # Wrong values say nothing of their cause, and an entry for other routes is another fault.
        routes = plan.spec.routes.keys() & re.findall(
            r"[\w-]+", str(entry.sighting.cases + entry.sighting.when)
        )
        near = (
            result.stage != "compare" and entry in plan.expectations and (not routes or case.route in routes)
        )
        return near or entry.lists(case.id)

    if not listed and (alike := list(filter(fits, all_expectations(plan.listings)))):
        entry = max(alike, key=lambda each: (each.lists(case.id), len(each.waiver.symptom)))
        unmet = f"its `when` or `releases` does not fit {', '.join(sorted(plan.facts))}"
        why = unmet if entry.lists(case.id) else "its `cases` leave this one out"
        yield f"Same symptom: {entry.waiver.name}, at {entry.place}, but {why}"
