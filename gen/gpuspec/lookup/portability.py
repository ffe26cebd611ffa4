"""Which ops of a user's program do not lower, or are known to be wrong, on each route.

A conversion stops at the first op that it cannot take, so each op is lowered alone, in its definition's context.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpuspec.cases.case import Case
from gpuspec.cases.lowering import scenario_cases
from gpuspec.cases.program import surround
from gpuspec.cases.templates import Unsound
from gpuspec.cases.variants import Setting, Variant
from gpuspec.run.backend import Defect
from gpuspec.spec.scenario import Lowering
from gpuspec.toolchain.compiler import Reply
from gpuspec.toolchain.tools import Request

from .library import Library
from .listed import Sighted, sightings
from .occurrences import Occurrence, occurrences
from .replay import error_lines, replay

_WRONG = ("expect", "assembly", "run", "compare")
"""Stages at which a defect is found in code that compiles."""


@dataclass(frozen=True)
class Problem:
    op: Occurrence
    route: str
    what: str
    entries: list[str]


@dataclass(frozen=True)
class Verdict:
    op: Occurrence
    tried: list[str]
    """The routes on which it was lowered."""
    problems: list[Problem]


def judge(library: Library, op: Occurrence, routes: Sequence[str]) -> Verdict:
    sighted = [s for s in sightings(library, op.name) if s.case.route in routes and _applies(library, s)]
    cases = [case for case in _alone(library, op) if case.route in routes]
    problems = [problem for case in cases if (problem := _failure(library, op, case, sighted))]
    lowered = [route for route in routes if not any(problem.route == route for problem in problems)]
    problems += [problem for route in lowered if (problem := _wrong(library, op, route, sighted))]
    return Verdict(op, [case.route for case in cases], problems)


def _applies(library: Library, sighted: Sighted) -> bool:
    return library.release in (library.entries[sighted.entry].releases or [library.release])


def _alone(library: Library, op: Occurrence) -> Iterator[Case]:
    definition = library.spec.definitions[op.name]
    stored = [result for result in op.results if not result.type.startswith(("!", "memref", "tensor"))]
    # A pure op whose result cannot be stored would be dropped, and seem to lower.
    passed = [result for result in op.results if result not in stored and "Pure" in definition.traits]
    uses = [f"func.call @use{n}({value}) : ({kind}) -> ()" for n, (value, kind) in enumerate(passed)]
    declarations = "\n".join(f"func.func private @use{n}({kind})" for n, (_, kind) in enumerate(passed))
    setting = Setting(library.release)
    host = Variant(library.spec, definition, setting, Lowering(let={"declarations": _quoted(declarations)}))
    if not (op.body and host.context.function):
        return
    ir = surround(host, "\n".join([op.body, *uses]), op.arguments, stored)
    (answer,) = library.toolchain.answer([Request("opt", (), ir.encode())]).values()
    if not (isinstance(answer, Reply) and answer.ok):
        return
    scenario = Lowering(
        context="file",
        form=_quoted(ir),
        before="",
        after="",
        keep="",
        passes="",
        routes=host.context.routes if definition.routes is None else definition.routes,
        # No target's kernels take arguments of a dialect's own types.
        assemble=not passed and not any(argument.type.startswith("!") for argument in op.arguments),
    )
    try:
        yield from (
            scenario_cases(Variant(library.spec, definition, setting, scenario), "alone", scenario)
            if scenario.routes
            else ()
        )
    except Unsound:
        return


def _quoted(text: str) -> str:
    """A template that gives the text."""
    return text.replace("{", "{{ '{' }}")


def _failure(library: Library, op: Occurrence, case: Case, sighted: Sequence[Sighted]) -> Problem | None:
    played = replay(case, library.toolchain)
    if played.passed:
        return None
    outcome = played.trace.outcome
    left = outcome.stage == "lower" and "%t.lower" in played.trace.files
    said = [*error_lines(outcome.detail), *outcome.detail.splitlines(), outcome.status][0]
    what = "does not lower" if outcome.stage == "lower" else "does not assemble"
    what = "crashes the compiler" if outcome.status == "crash" else what
    why = "the conversion leaves it in place" if left else re.sub(r"^error: |\S*/(?=\S+:\d)", "", said)
    explaining = [s for s in sighted if s.case.route == case.route and s.expectation.waiver.explains(outcome)]
    return Problem(op, case.route, f"{what}: {why}", _alike(library, op, explaining))


def _wrong(library: Library, op: Occurrence, route: str, sighted: Sequence[Sighted]) -> Problem | None:
    wrong = [
        s
        for s in sighted
        if s.case.route == route
        and s.expectation.waiver.stage in _WRONG
        and isinstance(library.entries[s.entry], Defect)
    ]
    entries = _alike(library, op, wrong)
    return Problem(op, route, "is known to be wrong in cases like this", entries) if entries else None


def _alike(library: Library, op: Occurrence, sighted: Sequence[Sighted]) -> list[str]:
    """The entries that fit the op. A feature tells against one only if it tells listed cases from others."""
    if not sighted:
        return []
    tested = {*(case.ir for case in library.cases(op.name) if case.kind == "round-trip")}
    sources = list(tested | {s.case.ir for s in sighted})
    read = zip(sources, occurrences(sources, [op.name]), strict=True)
    features = {ir: [] if isinstance(ops, str) else [each.features for each in ops] for ir, ops in read}

    def values(key: str, programs: set[str]) -> set[str | None]:
        return {each.get(key) for ir in programs for each in features[ir]}

    def fits(listed: set[str]) -> bool:
        keys = {*op.features, *(key for ir in listed for each in features[ir] for key in each)}
        return all(
            op.features.get(key) in values(key, listed) or values(key, tested) <= values(key, listed)
            for key in keys
        )

    names = dict.fromkeys(s.entry for s in sighted)
    return [name for name in names if fits({s.case.ir for s in sighted if s.entry == name})]
