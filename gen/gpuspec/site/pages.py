"""Every generated page."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from gpuspec.device.isolation import Death
from gpuspec.errors import CouldNotRun
from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Compiler, Run
from gpuspec.run.backend import Defect
from gpuspec.spread import spread

from . import matrix
from .case_tables import case_tables
from .defects import reproducer
from .layout import Layout, page_path, tests_path
from .pictures import pictures
from .render import Renderer, anchor
from .survey import needed, survey

Pages = Iterator[tuple[str, bytes]]
_Done = TypeVar("_Done")


class Site:
    def __init__(self, library: Library, layout: Layout, runs: Sequence[Run], workers: int) -> None:
        self._library, self._runs, self._workers = library, runs, workers
        self._definitions, self._routes = library.spec.definitions, layout.routes
        library.generate(unit for subject in self._definitions for unit in needed(library, subject, runs))
        self._surveys = self._each(lambda subject: survey(library, subject, runs), self._definitions)
        self._borrowed = matrix.borrowed({subject: s.findings for subject, s in self._surveys.items()})
        self._findings = {name: s.findings + self._borrowed[name] for name, s in self._surveys.items()}
        self._cells = {subject: matrix.cells(findings) for subject, findings in self._findings.items()}
        self._own = Compiler(library.release)
        self._compilers = sorted({self._own, *(run.compiler for run in runs)}, key=lambda each: each.order)
        self._pictures = pictures(library.spec)
        self._render = Renderer(
            library, columns=matrix.columns(layout.routes), groups=layout.groups, compilers=self._compilers
        )

    def pages(self) -> dict[str, bytes]:
        subjects = self._each(lambda subject: list(self._subject(subject)), self._definitions)
        pages = dict(page for pair in subjects.values() for page in pair)
        return pages | dict(
            [*self._support(), *self._listed(), ("reference/index.md", self._render("index"))]
        )

    def _each(self, work: Callable[[str], _Done], names: Collection[str]) -> dict[str, _Done]:
        done = {}
        for name, answer in zip(names, spread(work, list(names), self._workers), strict=True):
            if isinstance(answer, Death):
                raise CouldNotRun(f"the worker that made the page of {name} failed: {answer.detail}")
            done[name] = answer
        return done

    def _subject(self, subject: str) -> Pages:
        it, found, borrowed = self._definitions[subject], self._surveys[subject], self._borrowed[subject]
        judges = sorted({finding.id.partition("/")[0] for finding in borrowed} - {subject})
        own = {"it": it, "survey": found, "judges": judges}
        drawn = self._pictures.get(subject, [])
        yield (
            page_path(it),
            self._render("subject", **own, cells=self._cells[subject], pictures=drawn),
        )
        tables = case_tables(self._library, subject, found.findings, borrowed, self._compilers, self._routes)
        yield tests_path(subject), self._render("tests", **own, tables=tables)

    def _support(self) -> Pages:
        unexecuted = [
            it
            for name, it in self._definitions.items()
            if it.kind == "op"
            and not any(f.kind == "execution" and f.state == "pass" for f in self._findings[name])
        ]
        for compiler in self._compilers:
            page = "index" if compiler == self._own else f"on-{anchor(str(compiler))}"
            cells = {subject: tables.get(compiler, {}) for subject, tables in self._cells.items()}
            shown = {"compiler": compiler, "cells": cells, "is_own": compiler == self._own}
            yield f"support/{page}.md", self._render("matrix", **shown, unexecuted=unexecuted)
        tallies = Counter((f.run, f.state) for found in self._surveys.values() for f in found.findings)
        yield "support/runs.md", self._render("runs", runs=self._runs, tallies=tallies, states=matrix.STATES)

    def _listed(self) -> Pages:
        surveys, entries = self._surveys, self._library.entries
        met = {name: [s for s in surveys if name in surveys[s].smallest] for name in entries}
        met = {name: subjects for name, subjects in met.items() if subjects}
        routes = {
            name: {r for s in subjects for r in surveys[s].routes[name]} for name, subjects in met.items()
        }
        smallest = {
            name: min((surveys[subject].smallest[name] for subject in subjects), key=lambda s: s.size)
            for name, subjects in met.items()
            if isinstance(entries[name], Defect)
        }
        shown = self._each(lambda name: reproducer(self._library, smallest[name]), smallest)
        yield "support/defects.md", self._render("defects", listed=met, routes=routes, reproducers=shown)
        limits = {name: subjects for name, subjects in met.items() if name not in shown}
        yield "support/unsupported.md", self._render("unsupported", listed=limits, routes=routes)
