"""Rules that a change removes, or gives a new meaning under the same id."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from gpuspec.cases.case import Case
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec
from gpuspec.spec.scenario import Program, Rule

from .findings import Finding, key


@dataclass(frozen=True)
class Meaning:
    statement: str
    refuses: frozenset[str]
    """A rule may come to be tested on more inputs, and still mean the same."""


def rule_changes(
    base: Spec, head: Spec, base_cases: Sequence[Case], head_cases: Sequence[Case]
) -> Iterator[Finding]:
    before, after = _derived(base, base_cases), _derived(head, head_cases)
    for subject, old in base.definitions.items():
        if subject not in head.documents:
            cause = "the definition is gone, with all its rules"
            yield Finding("Rule removed", cause, subject, blocks=True, key=key(subject, "removed"))
        elif new := head.definitions.get(subject):
            if (before_limits := _limits(old)) != (limits := _limits(new)):
                cause = f"now holds {', '.join(limits) or 'everywhere'}"
                place, change = head.documents[subject].place("name"), key(subject, before_limits, limits)
                yield Finding("Rule changed", cause, subject, place, blocks=True, key=change)
            meanings = after.get(subject, {}) | _named(new)
            for name, was in (before.get(subject, {}) | _named(old)).items():
                yield from _compare(head, subject, name, was, meanings.get(name))


def _compare(head: Spec, subject: str, name: str, was: Meaning, now: Meaning | None) -> Iterator[Finding]:
    rule, document = f"{subject}#{name}", head.documents[subject]
    place = (
        document.place("rules", name) if name in document.data.get("rules", ()) else document.place("name")
    )
    lost = sorted(was.refuses - now.refuses if now else was.refuses)
    detail = [f"was: {was.statement}"] * bool(was.statement)
    if now and now.statement == was.statement:
        detail = []
    elif now:
        detail.append(f"now: {now.statement or 'derived from the signature'}")
    if detail or lost or not now:
        detail += [f"no longer tested as refused: {refused}" for refused in lost]
        # One constraint may be behind many rules, which are then shown together.
        retyped = now and not lost and now.statement.startswith("must be")
        yield Finding(
            "Rule changed" if now else "Rule removed",
            f"now {now.statement}" if now and retyped else rule,
            rule,
            place,
            blocks=True,
            detail="\n".join(detail),
            key=key(rule, was.statement, now and now.statement, lost),
        )


def _named(definition: Definition) -> dict[str, Meaning]:
    return {
        name: Meaning(_statement(rule), frozenset(_refused(rule, definition.parameters)))
        for name, rule in definition.rules.items()
    }


def _statement(rule: Rule) -> str:
    return f"({', '.join([rule.kind, *_limits(rule)])}) {' '.join(rule.text.split())}"


def _limits(program: Program) -> list[str]:
    return [f"{name} {value}" for name in ("since", "until", "where") if (value := getattr(program, name))]


def _refused(rule: Rule, parameters: Mapping[str, Any]) -> Iterator[str]:
    for axes in rule.rejects:
        for point in product(*(_values(given, parameters.get(name)) for name, given in axes.items())):
            yield ", ".join(f"{name}={value}" for name, value in zip(axes, point, strict=True))
    yield from (f"the edit {label}, to {edit.replacement!r}" for label, edit in rule.edits.items())


def _values(given: Any, declared: Any) -> Iterable[object]:
    given = declared if given == "all" and declared else given
    values = given.values() if isinstance(given, dict) else given if isinstance(given, list) else [given]
    named = declared if isinstance(declared, dict) else {}
    return [named.get(str(value), value) for value in values]


def _derived(spec: Spec, cases: Sequence[Case]) -> dict[str, dict[str, Meaning]]:
    """The rules that a signature gives are known by their cases."""
    meanings: dict[str, dict[str, Meaning]] = {}
    for case in cases:
        if (
            case.kind == "invalid"
            and case.rules
            and case.scenario not in spec.definitions[case.subject].rules
        ):
            must_be = re.search(r"(?m)^// ERROR: .* must be (?:\{\{.*?\}\})?(.+)", case.text)
            rules = meanings.setdefault(case.subject, {})
            known = rules.get(case.scenario, Meaning("", frozenset()))
            statement = f"must be {must_be[1]}" if must_be else known.statement
            rules[case.scenario] = Meaning(statement, known.refuses | {case.id.split("/", 3)[3]})
    return meanings
