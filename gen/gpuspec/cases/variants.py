"""Parameters multiplied out into variants, each with a name and the variables for its templates."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import product
from typing import Any

from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec
from gpuspec.spec.scenario import Program
from gpuspec.spec.support import Context

from .setting import Setting
from .templates import Scope, as_text, speller
from .unsound import Unsound

MOST_VARIANTS = 2000
"""For one scenario."""

Choices = dict[str, tuple[str, Any]]
"""The label and the value of each parameter that is set."""


@dataclass(frozen=True)
class Family:
    """What all the variants of one definition share."""

    spec: Spec
    definition: Definition
    setting: Setting

    @cached_property
    def parameters(self) -> dict[str, dict[str, Any]]:
        """The values of each, by label."""
        declared = self.definition.parameters.items()
        listed = {
            name: self.spec.enums[given] if isinstance(given, str) else given for name, given in declared
        }
        return {
            name: values if isinstance(values, dict) else {label_of(value): value for value in values}
            for name, values in listed.items()
        }

    @cached_property
    def baseline(self) -> Choices:
        return {name: next(iter(values.items())) for name, values in self.parameters.items()}

    @cached_property
    def respelt(self) -> Callable[[str], str]:
        return speller(
            tuple(
                (spelling.find, spelling.replace)
                for spelling in self.spec.spellings.values()
                if self.setting.has(spelling) and fnmatchcase(self.definition.name, spelling.subjects)
            )
        )


@dataclass(frozen=True)
class Variant:
    family: Family
    scenario: Program
    route: str = ""
    choices: Choices | None = None

    @property
    def spec(self) -> Spec:
        return self.family.spec

    @property
    def definition(self) -> Definition:
        return self.family.definition

    @property
    def name(self) -> str:
        return ",".join(f"{name}={label}" for name, (label, _) in (self.choices or {}).items())

    @cached_property
    def chosen(self) -> Choices:
        """With the baseline for each parameter that is not set."""
        return self.family.baseline | (self.choices or {})

    @cached_property
    def labels(self) -> dict[str, str]:
        return {name: label for name, (label, _) in self.chosen.items()}

    @cached_property
    def context(self) -> Context:
        if not (name := self.field("context")):
            raise Unsound("`context` is needed")
        return self.spec.contexts[name]

    @cached_property
    def scope(self) -> Scope:
        """A chosen value wins over a scenario's `let`, which wins over a baseline."""
        variables = {
            **(self.spec.routes[self.route].let if self.route else {}),
            **self.context.let,
            **self.definition.let,
            **{name: value for name, (_, value) in self.chosen.items()},
            **(self.scenario.let if self.scenario is not self.definition else {}),
            **{name: value for name, (_, value) in (self.choices or {}).items()},
        }
        known = vars(self.family.setting) | {
            "name": self.definition.name,
            "label": self.labels,
            "route": self.route,
        }
        if taken := variables.keys() & known.keys():
            raise Unsound(f"{min(taken)} is a built-in variable, so it cannot be set or varied")
        return Scope(variables, known, self.family.respelt)

    @property
    def applies(self) -> bool:
        return all(
            self.family.setting.has(program) and (not program.where or self.scope.evaluate(program.where))
            for program in (self.definition, self.scenario)
        )

    def field(self, name: str) -> str | None:
        """The scenario's value of a program field, or else the definition's."""
        own: str | None = getattr(self.scenario, name)
        return getattr(self.definition, name) if own is None else own

    def text(self, name: str) -> str:
        return self.scope.text(self.field(name))

    def choosing(self, choices: Choices) -> "Variant":
        return Variant(self.family, self.scenario, self.route, choices)

    def varied(self, variation: Iterable[Mapping[str, Any]]) -> Iterator["Variant"]:
        """Those that apply."""
        return (variant for variant in self.product(variation) if variant.applies)

    def product(self, variation: Iterable[Mapping[str, Any]]) -> Iterator["Variant"]:
        products = [{name: self._values(name, given) for name, given in axes.items()} for axes in variation]
        if (count := sum(math.prod(map(len, axes.values())) for axes in products)) > MOST_VARIANTS:
            raise Unsound(f"{count} variants are over the limit of {MOST_VARIANTS} for one scenario")
        for axes in products:
            for chosen in product(*(values.items() for values in axes.values())):
                yield self.choosing(dict(zip(axes, chosen, strict=True)))

    def _values(self, name: str, given: Any) -> dict[str, Any]:
        declared = self.family.parameters.get(name, {})
        if isinstance(given, dict):
            return {label_of(label): value for label, value in given.items()}
        if given == "all" and "all" not in declared:
            if not declared:
                raise Unsound(f"{name}: `all` needs a parameter of that name", given)
            return declared
        values = given if isinstance(given, list) else [given]
        return {label_of(value): declared.get(label_of(value), value) for value in values}


def label_of(value: Any) -> str:
    """A value as it appears in an id, where slashes, commas and spaces have other uses."""
    label = re.sub(r"""[\s"']""", "", as_text(value)).replace(",", ";").replace("/", "|")
    if len(label) > 64 or "{{" in label or not label.isprintable():
        raise Unsound("this value is no good in an id; give it a name, as in {name: value}", value)
    return label or "none"


def basic_variants(root: Variant) -> list[Variant]:
    """The baseline, each single step away from it, and every parameter at its last value."""
    declared = {name: list(values.items()) for name, values in root.family.parameters.items()}
    steps = [{name: choice} for name, choices in declared.items() for choice in choices[1:]]
    last = {name: choices[-1] for name, choices in declared.items() if len(choices) > 1}
    variants = map(root.choosing, [{}, *steps, *([last] if len(last) > 1 else [])])
    return [variant for variant in variants if variant.applies]
