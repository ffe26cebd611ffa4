"""Every generated page. Subjects are independent, so they are spread over processes."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from gpuspec.device.isolation import die_with_parent
from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Finding, Run, findings_of
from gpuspec.lookup.rules import ShownRule, rules_of
from gpuspec.run.backend import Defect
from gpuspec.spec.definition import Definition

from . import examples, matrix
from .defects import Sighted, reproducer, sightings
from .pictures import pictures
from .render import Renderer, tests_path
from .trace import trace

_Done = TypeVar("_Done")
_work: list[Callable[[Any], Any]] = []
"""Workers inherit it through fork, so it need not be pickled."""


@dataclass(frozen=True)
class Survey:
    """All that the compiler and the result files say of one subject."""

    ids: dict[str, str]
    rules: list[ShownRule]
    shown: dict[str, object]
    findings: list[Finding]
    smallest: dict[str, Sighted]
    """For each entry of the backend files that lists one of its cases."""
    routes: dict[str, set[str]]
    """On which each of those entries is met."""


def generated_pages(library: Library, runs: Sequence[Run], workers: int) -> dict[str, bytes]:
    render, definitions = Renderer(library), library.spec.definitions
    surveys = dict(
        zip(
            definitions, _spread(lambda s: _survey(library, s, runs), list(definitions), workers), strict=True
        )
    )
    borrowed = matrix.borrowed({subject: survey.findings for subject, survey in surveys.items()})
    cells = {subject: matrix.cells([*s.findings, *borrowed[subject]]) for subject, s in surveys.items()}
    releases = sorted({library.release, *(run.setting.release for run in runs)}, reverse=True)
    shared = {"runs": runs, "releases": releases, "columns": matrix.columns(library.spec)}
    drawn = pictures(library.spec)

    pages = {}
    for subject, survey in surveys.items():
        own = {"it": definitions[subject], "survey": survey, "cells": cells[subject], **shared}
        judges = sorted({finding.id.partition("/")[0] for finding in borrowed[subject]} - {subject})
        pages[render.path(subject)] = render(
            "subject", **own, **survey.shown, judges=judges, pictures=drawn.get(subject, [])
        )
        pages[tests_path(subject)] = render(
            "tests", **own, judges=judges, **_tests(library, survey, borrowed[subject], releases)
        )

    listed = {name: [s for s in surveys if name in surveys[s].smallest] for name in library.entries}
    listed = {name: subjects for name, subjects in listed.items() if subjects}
    routes = {name: set().union(*(surveys[s].routes[name] for s in listed[name])) for name in listed}
    defects = [name for name in listed if isinstance(library.entries[name], Defect)]
    smallest = [min((surveys[s].smallest[n] for s in listed[n]), key=lambda s: s.size) for n in defects]
    shown = dict(zip(defects, _spread(lambda s: reproducer(library, s), smallest, workers), strict=True))
    pages["support/defects.md"] = render("defects", listed=listed, routes=routes, reproducers=shown)
    limits = {name: subjects for name, subjects in listed.items() if name not in shown}
    pages["support/unsupported.md"] = render("unsupported", listed=limits, routes=routes)

    findings = [finding for survey in surveys.values() for finding in survey.findings]
    tallies = Counter((finding.run, finding.state) for finding in findings)
    pages["support/runs.md"] = render("runs", runs=runs, tallies=tallies, states=matrix.STATES)
    unexecuted = [
        (
            it,
            it.gaps.get("execution")
            or (
                "None of its cases has passed."
                if it.execution
                else "It has none of its own, and none that covers it has passed."
            ),
        )
        for it in definitions.values()
        if it.kind == "op"
        and not any(
            f.kind == "execution" and f.state == "pass"
            for f in [*surveys[it.name].findings, *borrowed[it.name]]
        )
    ]
    for release in releases:
        page = "index" if release == library.release else f"mlir-{release}"
        tables = {subject: cells[subject].get(release, {}) for subject in definitions}
        pages[f"support/{page}.md"] = render(
            "matrix", release=release, cells=tables, groups=groups(library), unexecuted=unexecuted, **shared
        )
    pages["reference/index.md"] = render("index", groups=groups(library))
    return pages


def groups(library: Library) -> dict[str, list[Definition]]:
    """Ops come first in a group, and groups of ops before those of passes."""
    order = ["op", "type", "attribute", "pass", "pipeline"]
    grouped: dict[str, list[Definition]] = {}
    for definition in sorted(library.spec.definitions.values(), key=lambda d: order.index(d.kind)):
        grouped.setdefault(definition.group, []).append(definition)
    return grouped


def _tests(
    library: Library, survey: Survey, borrowed: Sequence[Finding], releases: Sequence[int]
) -> dict[str, object]:
    known = {id: (id.split("/")[1], route) for id, route in survey.ids.items()}
    known |= {f.id: (f.kind, f.route) for f in survey.findings if f.kind != "execution"}
    sections: list[object] = []
    if ids := [id for id, (kind, _) in known.items() if kind != "lowering"]:
        sections.append(("Verification", "verification", "", 1, ids, releases))
    for route in ["", *library.spec.routes]:
        title = library.spec.routes[route].title if route else ""
        if ids := [id for id in known if known[id] == ("lowering", route)]:
            sections.append(
                (
                    f"Lowering: {title}" if route else "Passes",
                    f"lowering-{route}",
                    route,
                    3 if route else 2,
                    ids,
                    releases,
                )
            )
    for route in library.spec.routes:
        own = [f for f in survey.findings if (f.kind, f.route) == ("execution", route)]
        if own or any(f.route == route for f in borrowed):
            ids, heads = list(dict.fromkeys(f.id for f in own)), list(dict.fromkeys(f.run for f in own))
            sections.append(
                (f"Execution: {library.spec.routes[route].title}", f"execution-{route}", route, 2, ids, heads)
            )
    return {"sections": sections, "table": matrix.by_case(survey.findings)}


def _survey(library: Library, subject: str, runs: Sequence[Run]) -> Survey:
    smallest: dict[str, Sighted] = {}
    routes: dict[str, set[str]] = {}
    for sighted in sorted(sightings(library, subject), key=lambda sighted: sighted.size):
        smallest.setdefault(sighted.expectation.waiver.name, sighted)
        routes.setdefault(sighted.expectation.waiver.name, set()).add(sighted.case.route)
    rewrites = examples.rewrites(library, subject)
    is_pipeline = library.spec.definitions[subject].kind == "pipeline"
    shown = {
        "examples": examples.examples(library, subject),
        "forms": examples.other_forms(library, subject),
        "targets": examples.targets(library, subject),
        "rewrites": rewrites[:1] if is_pipeline else rewrites,
        "references": examples.references(library, subject),
        "steps": trace(rewrites[0].case) if is_pipeline and rewrites else [],
    }
    ids = {case.id: case.route for case in library.compiled(subject)}
    findings = list(findings_of(library, subject, runs))
    return Survey(ids, rules_of(library, subject), dict(shown), findings, smallest, routes)


def _spread(work: Callable[[Any], _Done], items: Sequence[Any], workers: int) -> list[_Done]:
    _work[:] = [work]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), die_with_parent) as pool:
        return list(pool.map(_do, items))


def _do(item: object) -> Any:
    return _work[0](item)
