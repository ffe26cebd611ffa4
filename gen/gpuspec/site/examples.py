"""The few cases that a subject's page shows, with what the compiler made of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from gpuspec.cases.case import Case
from gpuspec.cases.lowering import SWEEP
from gpuspec.cases.multiply import BASIC
from gpuspec.lookup.excerpt import Excerpt, around, changed, form_line, keeping, rows
from gpuspec.lookup.library import Library
from gpuspec.lookup.replay import Replay, command_of, printed, replay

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
    changes: bool = True
    """Of a scenario's first few variants, one that changes something is shown."""


@dataclass(frozen=True)
class Target:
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
    return [Example(case, Excerpt(case.ir, _program(case).marked)) for case in cases]


def other_forms(library: Library, subject: str) -> list[str]:
    """One step from the baseline for each parameter, then all the last values, then what else fits."""
    basic = by_scenario(library.cases(subject)).get(BASIC, [])
    firsts = {case.id.rpartition("/")[2].partition("=")[0]: case for case in reversed(basic[1:])}
    wanted = list({case.form: case for case in [*firsts.values(), *basic[-1:], *basic[1:]]}.values())
    wanted = [case for case in wanted if case.form != basic[0].form]
    room = max(2, _MOST_FORMS // len(rows(basic[0].form))) if basic else 0
    chosen = [played.case for played in islice(working(library, wanted), room)]
    return [case.form for case in sorted(chosen, key=basic.index)]


def targets(library: Library, subject: str) -> dict[str, Target]:
    found = {}
    for route in library.spec.routes:
        cases = [case for case in library.cases(subject) if case.route == route]
        played = next(working(library, sorted(cases, key=lambda c: c.scenario == SWEEP), _LOWERING), None)
        listed = dict.fromkeys(e.waiver.name for case in cases for e in library.listed(case))
        if cases:
            found[route] = Target(_on_route(played) if played else None, list(listed))
    return found


def rewrites(library: Library, subject: str) -> list[Lowered]:
    """Passes, transform scripts and folds, before and after. Inherited scenarios are less typical."""
    place = library.spec.documents[subject].place
    written = sorted(
        library.spec.definitions[subject].lowering,
        key=lambda name: place("lowering", name).file != place("name").file,
    )
    groups = by_scenario(c for c in library.cases(subject) if c.kind == "lowering" and not c.route)
    tried = (list(islice(working(library, groups.get(name, []), _LOWERING), 3)) for name in written)
    shown = ([_rewrite(library, played) for played in variants] for variants in filter(None, tried))
    return [max(variants, key=lambda v: v.changes) for variants in islice(shown, _MOST_SCENARIOS)]


def _on_route(played: Replay) -> Lowered:
    """The ops that the case expects are marked."""
    case, output = played.case, played.made("lower")
    checked = " ".join(re.findall(r"(?m)^// EXPECT[A-Z]?: (.*)", case.text))
    expected = set(re.findall(r"\b[a-z]+\.[\w.]+", checked))
    lines = {index: line for index, line in enumerate(rows(output)) if not _DESCRIPTOR.search(line)}
    marked = {index for index, line in lines.items() if expected & set(re.findall(r"[\w.]+", line))}
    after = keeping(output, {*islice(lines, _MOST_LINES), *list(lines)[-3:]}, marked)
    return Lowered(case, command_of(case, "lower"), _program(case), after)


def _rewrite(library: Library, played: Replay) -> Lowered:
    """New lines are marked. They are found against the input as the compiler prints it."""
    case, output = played.case, played.made("lower")
    before = printed(case.ir, library.toolchain) or case.ir
    after = around(output, changed(output, before, names_matter=False), 4, 20)
    return Lowered(case, command_of(case, "lower"), _program(case), after, output != before)


def _program(case: Case) -> Excerpt:
    return keeping(case.ir, range(len(rows(case.ir))), form_line(case))
