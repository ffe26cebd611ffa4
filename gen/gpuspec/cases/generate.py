"""Every case that a Spec gives."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from gpuspec.device.verdict import Kind
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec, load_what_is_sound
from gpuspec.spec.mistakes import Mistake, Mistakes, Place
from gpuspec.spec.scenario import Example
from gpuspec.spec.yamlfile import Document, KeyPath

from .case import Case
from .derived import derived_cases
from .execution import execution_cases
from .invalid import rule_cases
from .lowering import scenario_cases, sweep_cases
from .round_trip import round_trip
from .templates import Unsound
from .variants import Setting, Variant, basic_variants

KINDS: tuple[Kind, ...] = get_args(Kind)
BASIC = "form"
"""The scenario of the round trips that the parameters give."""


def load_cases(root: Path, setting: Setting, subjects: Collection[str] = ()) -> tuple[Spec, list[Case]]:
    """Raises the mistakes of loading and of generating together."""
    spec, mistakes = load_what_is_sound(root, subjects)
    try:
        cases = generate(spec, setting)
    except Mistakes as found:
        raise Mistakes(mistakes + found.mistakes) from None
    if mistakes:
        raise Mistakes(mistakes)
    return spec, cases


def generate(spec: Spec, setting: Setting) -> list[Case]:
    mistakes: list[Mistake] = []
    cases = [
        case
        for definition in spec.definitions.values()
        for case in cases_of(spec, definition, setting, mistakes)
    ]
    if mistakes:
        raise Mistakes(mistakes)
    return cases


def cases_of(spec: Spec, definition: Definition, setting: Setting, mistakes: list[Mistake]) -> list[Case]:
    root = Variant(spec, definition, setting, Example())
    document = spec.documents[definition.name]
    cases: dict[str, Case] = {}
    texts: set[str] = set()

    def add(path: KeyPath, make: Callable[[], Iterable[Case]]) -> None:
        try:
            for case in make():
                if cases.get(case.id, case) != case:
                    raise Unsound(f"two different cases are both named {case.id}")
                # A parameter that a scenario does not use would only repeat a case.
                if case.data or (content := f"{case.scenario}\n{case.text}") not in texts:
                    cases[case.id] = case
                    texts.add("" if case.data else content)
        except Unsound as unsound:
            mistakes.append(Mistake(_place(document, path, unsound.text), str(unsound)))

    has_form = definition.kind not in ("pass", "pipeline")
    if has_form:
        add(("form",), lambda: (round_trip(variant, BASIC) for variant in basic_variants(root)))
    if definition.kind == "op":
        add(("form",), lambda: derived_cases(basic_variants(root)))
    sections: dict[str, Callable[..., Iterator[Case]]] = {
        "examples": _example_cases,
        "rules": rule_cases,
        "lowering": scenario_cases,
        **({"execution": execution_cases} if setting.route else {}),
    }
    for section, make in sections.items():
        for name, scenario in getattr(definition, section).items():
            add((section, name), partial(make, replace(root, scenario=scenario), name, scenario))
    if has_form:
        add(("form",), lambda: sweep_cases(basic_variants(root), list(cases.values())))
    return list(cases.values())


def _example_cases(root: Variant, name: str, example: Example) -> Iterator[Case]:
    for variant in root.varied(example.vary):
        yield round_trip(variant, name, example.proves, example.doc or "")


def _place(document: Document, scenario: KeyPath, text: object) -> Place:
    """The line that has the text, preferably inside the scenario."""
    paths = [path for path, value in document.texts() if value == text]
    inside = [path for path in paths if path[: len(scenario)] == scenario]
    return document.place(*next(iter(inside + paths), scenario))
