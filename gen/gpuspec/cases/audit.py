"""What definitions leave untested: holes in their coverage, and slips that would go unseen."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from difflib import get_close_matches

from gpuspec.spec.load import Spec, choose
from gpuspec.spec.mistakes import Mistake
from gpuspec.toolchain.inspection import Parser

from .case import Case
from .coverage import Coverage, coverage
from .generate import generate
from .setting import Setting
from .unread import unread_variables


@dataclass(frozen=True)
class Audit:
    spec: Spec
    covered: list[Coverage]
    problems: list[Mistake]


def audit(folder: Spec, subjects: Collection[str] = ()) -> Audit:
    """Of the release that the embedded compiler is, whichever compiler is under test."""
    spec = choose(folder, subjects)
    cases = generate(spec, [Setting()]) + _execution_cases(spec)
    for name, it in spec.definitions.items():
        if not Setting().has(it):
            alone, release = choose(folder, [name]), it.since or it.until or Setting.release
            cases += generate(alone, [Setting(release)]) + _execution_cases(alone, release)
    programs = _claims(spec, cases)
    if judges := list(_judges(spec)):
        others = choose(folder, judges)
        programs += _claims(others, _execution_cases(others))
    with closing(Parser(spec.documents)) as parser:
        executed = {
            name
            for name in spec.definitions
            if any(parser.parse(ir).holds(name) for ir, op in programs if op == name)
        }
        covered = coverage(spec, cases, parser, executed)
    holes = [hole for subject in covered for hole in subject.holes(spec)]
    return Audit(spec, covered, [*holes, *unread_variables(spec), *_misspelt_groups(spec)])


def _execution_cases(spec: Spec, release: int = Setting.release) -> list[Case]:
    settings = [Setting(release, name) for name, route in spec.routes.items() if route.execute]
    return generate(spec, settings)


def _claims(spec: Spec, cases: Sequence[Case]) -> list[tuple[str, str]]:
    """Each executed program, with each op that it is said to test."""
    return [
        (case.ir, name)
        for case in cases
        if case.data
        for name in (case.subject, *spec.definitions[case.subject].execution[case.scenario].covers)
    ]


def _judges(spec: Spec) -> Iterator[str]:
    """Definitions that were not asked for, and that cover an op with no execution scenario of its own."""
    wanting = {name for name, it in spec.definitions.items() if it.kind == "op" and not it.execution}
    for name in spec.documents.keys() - spec.definitions.keys() if wanting else ():
        if wanting & spec.covered_by(name):
            yield name


def _misspelt_groups(spec: Spec) -> Iterator[Mistake]:
    members = Counter(str(document.data.get("group")) for document in spec.documents.values())
    for name, it in spec.definitions.items():
        if members[it.group] == 1:
            for group in get_close_matches(it.group, [g for g in members if members[g] > 1], 1, 0.85):
                yield Mistake(spec.documents[name].place("group"), f"{name}: did you mean the group {group}?")
