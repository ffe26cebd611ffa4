"""One definition, multiplied out into its cases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import KeyPath, Mistake, Place
from gpuspec.spec.scenario import Example
from gpuspec.spec.yamlfile import Document

from .case import Case, Made
from .derived import derived_cases
from .execution import execution_cases
from .invalid import rule_cases
from .lowering import scenario_cases, sweep_cases
from .malformed import malformed_cases
from .round_trip import round_trip
from .setting import Unit
from .through import through_cases
from .unsound import Unsound
from .variants import Family, Variant, basic_variants

BASIC = "form"
"""The scenario of the round trips that the parameters give."""


def multiply(spec: Spec, unit: Unit) -> Made:
    # Blanked, so that a generator cannot come to read what the cache's key leaves out.
    definition = spec.definitions[unit.subject].model_copy(update=dict.fromkeys(unit.unread))
    root = Variant(Family(spec, definition, unit.setting), Example())
    found = _Collection(spec.documents[unit.subject])

    def add_section(section: str, make: Callable[..., Iterator[Case]]) -> None:
        for name, scenario in getattr(definition, section).items():
            found.add((section, name), partial(make, replace(root, scenario=scenario), name, scenario))

    basic = cache(lambda: basic_variants(root))
    is_op, has_form = definition.kind == "op", definition.kind not in ("pass", "pipeline")
    if unit.setting.route:
        add_section("execution", execution_cases)
    elif unit.setting.thorough:
        found.add(("form",), lambda: through_cases(basic()) if is_op else ())
    else:
        if has_form:
            found.add(("form",), lambda: (round_trip(variant, BASIC) for variant in basic()))
        if is_op:
            found.add(("form",), lambda: derived_cases(basic()))
            found.add(("form",), lambda: malformed_cases(basic()))
        add_section("examples", _example_cases)
        add_section("rules", rule_cases)
        add_section("lowering", scenario_cases)
        if has_form:
            found.add(("form",), lambda: sweep_cases(basic(), list(found.cases.values())))
    return list(found.cases.values()), found.mistakes


def _example_cases(root: Variant, name: str, example: Example) -> Iterator[Case]:
    for variant in root.varied(example.vary):
        yield round_trip(variant, name, example.proves, example.doc or "")


class _Collection:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._contents: set[object] = set()
        self.cases: dict[str, Case] = {}
        self.mistakes: list[Mistake] = []

    def add(self, scenario: KeyPath, make: Callable[[], Iterable[Case]]) -> None:
        try:
            for case in make():
                if self.cases.get(case.id, case) != case:
                    raise Unsound(f"two different cases are both named {case.id}")
                # A parameter that a scenario does not use would only repeat a case.
                content = case.id if case.data else (case.scenario, case.text)
                if content not in self._contents:
                    self._contents.add(content)
                    self.cases[case.id] = case
        except Unsound as unsound:
            self.mistakes.append(Mistake(self._place(scenario, unsound.text), str(unsound)))

    def _place(self, scenario: KeyPath, text: object) -> Place:
        """The line that has the text, preferably inside the scenario."""
        paths = [path for path, value in self._document.texts() if value == text]
        inside = [path for path in paths if path[: len(scenario)] == scenario]
        return self._document.place(*next(iter(inside + paths), scenario))
