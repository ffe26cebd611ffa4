"""Findings added up into the cells of support tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from gpuspec.lookup.measured import Compiler, Finding, State
from gpuspec.spec.support import Route

STATES: tuple[State, ...] = get_args(State)
Column = tuple[str, str]
"""A route, which is empty for what holds on any target, and a level."""


@dataclass(frozen=True)
class Cell:
    counts: Counter[State]
    runs: tuple[str, ...]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def state(self) -> str:
        """`some` where cases pass, and the others are unsupported or were not run."""
        worst = next((state for state in STATES if self.counts[state]), "not-run")
        partly = worst in ("unsupported", "pass") and 0 < self.counts["pass"] < self.total
        return "some" if partly else worst


def columns(routes: Mapping[str, Route]) -> dict[str, list[str]]:
    levels = {"": ["verifies", "lowers"]}
    for name, route in routes.items():
        levels[name] = ["lowers", *["assembles"] * bool(route.assemble)]
        levels[name] += ["runs", "right"] if route.execute else []
    return levels


def cells(findings: Iterable[Finding]) -> dict[Compiler, dict[Column, Cell]]:
    """By compiler. A case counts once, with its worst state in any run."""
    states: dict[tuple[Compiler, Column], dict[str, State]] = {}
    runs: dict[tuple[Compiler, Column], dict[str, None]] = {}
    for finding in findings:
        for level, state in finding.levels.items():
            key = (finding.compiler, (finding.route, level))
            cases = states.setdefault(key, {})
            cases[finding.id] = min(state, cases.get(finding.id, state), key=STATES.index)
            runs.setdefault(key, {}).update({finding.run: None} if state != "not-run" else {})
    table: dict[Compiler, dict[Column, Cell]] = {}
    for (compiler, column), cases in states.items():
        table.setdefault(compiler, {})[column] = Cell(Counter(cases.values()), tuple(runs[compiler, column]))
    return table


def borrowed(findings: Mapping[str, Sequence[Finding]]) -> dict[str, list[Finding]]:
    """Passing cases of other subjects that judge an op too. A failing one may be another op's fault."""
    credit: dict[str, list[Finding]] = {subject: [] for subject in findings}
    for finding in (finding for own in findings.values() for finding in own if finding.state == "pass"):
        for subject in credit.keys() & finding.covers:
            credit[subject].append(finding)
    return credit
