"""The few cases that a subject's page shows, with what the compiler made of them."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from gpuspec.cases.case import Case
from gpuspec.cases.lowering import SWEEP
from gpuspec.cases.multiply import BASIC
from gpuspec.lookup.excerpt import Excerpt, around, changed, keeping, rows
from gpuspec.lookup.library import Library
from gpuspec.lookup.replay import Replay, command_of, replay
from gpuspec.spec.references import Reference

_LOWERING = ("lower", "expect")
_MOST_LINES = 48
_MOST_SCENARIOS = 4
_MOST_FORMS = 10
_DESCRIPTOR = re.compile(
    r"llvm\.(insertvalue|mlir\.poison).* : !llvm\.struct<\(ptr(<\d+>)?, ptr(<\d+>)?, i\d+"
)
"""Lines that only pack a memref's descriptor."""


@dataclass(frozen=True)
class Example:
    case: Case
    program: Excerpt


@dataclass(frozen=True)
class Lowered:
    case: Case
    command: str
    before: Excerpt
    after: Excerpt


@dataclass(frozen=True)
class Target:
    route: str
    lowered: Lowered | None
    listed: list[str]


def by_scenario(cases: Iterable[Case]) -> dict[str, list[Case]]:
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(case.scenario, []).append(case)
    return groups


def working(library: Library, cases: Iterable[Case], stages: Sequence[str] = ()) -> Iterator[Replay]:
    """A case that is listed to fail is never tried, since it may hang."""
    for case in cases:
        if not any(not stages or listed.waiver.stage in stages for listed in library.listed(case)):
            played = replay(case, library.toolchain, stages)
            if played.passed:
                yield played


def examples(library: Library, subject: str) -> list[Example]:
    """The baseline, then the first case of each written example."""
    definition = library.spec.definitions[subject]
    groups = by_scenario(case for case in library.cases(subject) if case.kind == "round-trip")
    firsts = (islice(working(library, groups.get(name, [])), 1) for name in [BASIC, *definition.examples])
    cases = islice((played.case for first in firsts for played in first), _MOST_SCENARIOS)
    return [Example(case, Excerpt(case.ir, _lines_of(case.form, case.ir))) for case in cases]


def other_forms(library: Library, subject: str) -> list[str]:
    """One step from the baseline for each parameter, then all the last values, then what else fits."""
    basic = by_scenario(library.cases(subject)).get(BASIC, [])
    firsts = {case.id.rpartition("/")[2].partition("=")[0]: case for case in reversed(basic[1:])}
    wanted = list({case.form: case for case in [*firsts.values(), *basic[-1:], *basic[1:]]}.values())
    wanted = [case for case in wanted if case.form != basic[0].form]
    room = max(2, _MOST_FORMS // len(rows(basic[0].form))) if basic else 0
    chosen = [played.case for played in islice(working(library, wanted), room)]
    return [case.form for case in sorted(chosen, key=basic.index)]


def targets(library: Library, subject: str) -> list[Target]:
    found = []
    for route in library.spec.routes:
        cases = [case for case in library.cases(subject) if case.route == route]
        played = next(working(library, sorted(cases, key=lambda c: c.scenario == SWEEP), _LOWERING), None)
        listed = dict.fromkeys(e.waiver.name for case in cases for e in library.listed(case))
        if cases:
            found.append(Target(route, _on_route(played) if played else None, list(listed)))
    return found


def rewrites(library: Library, subject: str) -> list[Lowered]:
    """Passes, transform scripts and folds, before and after."""
    written = library.spec.definitions[subject].lowering
    groups = by_scenario(c for c in library.cases(subject) if c.kind == "lowering" and not c.route)
    firsts = (islice(working(library, groups[name], _LOWERING), 1) for name in written if name in groups)
    return [_rewrite(played) for played in islice((p for first in firsts for p in first), _MOST_SCENARIOS)]


def references(library: Library, subject: str) -> dict[str, str]:
    """The source of each function that judges the subject's execution."""
    names = dict.fromkeys(s.reference for s in library.spec.definitions[subject].execution.values())
    split = {name: name.split(".") for name in islice(names, _MOST_SCENARIOS)}
    return {name: _source(Reference(library.spec.references[m], f)) for name, (m, f) in split.items()}


def _source(reference: Reference) -> str:
    """With the functions of its module that it calls."""
    function = reference.function
    source = inspect.getsource(function)
    called = [function.__globals__.get(name) for name in dict.fromkeys(re.findall(r"\b(\w+)\(", source))]
    helpers = [f for f in called if inspect.isfunction(f) and f.__module__ == function.__module__]
    return "\n\n".join(map(inspect.getsource, dict.fromkeys([function, *helpers])))


def _on_route(played: Replay) -> Lowered:
    case, output = played.case, played.made("lower")
    checked = " ".join(re.findall(r"(?m)^// EXPECT[A-Z]?: (.*)", case.text))
    expected = set(re.findall(r"\b[a-z]+\.[\w.]+", checked))
    lines = rows(output)
    marked = {i for i, line in enumerate(lines) if expected & set(re.findall(r"[\w.]+", line))}
    kept = [i for i, line in enumerate(lines) if not _DESCRIPTOR.search(line)]
    before = Excerpt(case.form) if len(rows(case.form)) < 20 else _clipped(case.form)
    return Lowered(case, command_of(case, "lower"), before, _clipped(output, kept, marked - _noise(lines)))


def _noise(lines: Sequence[str]) -> set[int]:
    return {index for index, line in enumerate(lines) if _DESCRIPTOR.search(line) or "constant(" in line}


def _clipped(text: str, kept: Sequence[int] | None = None, marked: Iterable[int] = ()) -> Excerpt:
    kept = range(len(rows(text))) if kept is None else kept
    return keeping(text, {*kept[:_MOST_LINES], *kept[-3:]}, set(marked))


def _rewrite(played: Replay) -> Lowered:
    case, output = played.case, played.made("lower")
    gone = changed(case.ir, output, names_matter=False)
    new = changed(output, case.ir, names_matter=False) - {0, len(rows(output)) - 1}
    before = around(case.ir, gone, 0, whole_up_to=len(case.ir))
    return Lowered(case, command_of(case, "lower"), before, around(output, new, 4, 20))


def _lines_of(form: str, ir: str) -> tuple[int, ...]:
    first = form.strip().partition("\n")[0]
    return tuple(n for n, line in enumerate(rows(ir), 1) if first in line and form.strip() != ir.strip())[:1]
