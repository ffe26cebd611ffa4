"""An op's generic form, built from the signature in its definition and not from the compiler's output."""

import re
from dataclasses import dataclass, field
from textwrap import indent
from typing import NamedTuple

from .unsound import Unsound
from .variants import Variant


class Typed(NamedTuple):
    value: str
    type: str

    def __str__(self) -> str:
        return f"{self.value}: {self.type}"


@dataclass(frozen=True)
class GenericOp:
    name: str
    operands: dict[str, list[Typed]]
    results: dict[str, list[str]]
    properties: dict[str, str]
    discardable: dict[str, str]
    regions: list[str]
    segments: dict[str, str] = field(default_factory=dict)
    """For each property that holds segment sizes, the section that it describes."""

    @property
    def flat_operands(self) -> list[Typed]:
        return [operand for group in self.operands.values() for operand in group]

    @property
    def flat_results(self) -> list[str]:
        return [result for group in self.results.values() for result in group]

    def sizes(self, segments: str) -> list[int]:
        return [len(group) for group in getattr(self, self.segments[segments]).values()]

    def text(self) -> str:
        regions = ", ".join("{\n" + indent(body, "  ") + "\n}" if body else "{}" for body in self.regions)
        return self._head() + (f" ({regions})" if self.regions else "") + self._tail()

    def pattern(self) -> str:
        if not self.regions:
            return f"{self._head()}{self._tail()}$"
        labels = [body.splitlines()[0] + "$" for body in self.regions if body.startswith("^")]
        return "\n".join([self._head() + " ({$", *labels, "})" + self._tail() + "$"])

    def _head(self) -> str:
        sizes = {name: dense_array(self.sizes(name)) for name in self.segments}
        properties = _dictionary(sizes | self.properties)
        values = ", ".join(operand.value for operand in self.flat_operands)
        return f'"{self.name}"({values})' + (f" <{properties}>" if properties else "")

    def _tail(self) -> str:
        results = self.flat_results
        returned = results[0] if len(results) == 1 else f"({', '.join(results)})"
        taken = ", ".join(operand.type for operand in self.flat_operands)
        return f" {_dictionary(self.discardable)}".rstrip() + f" : ({taken}) -> {returned}"


def generic_op(variant: Variant) -> GenericOp:
    definition, text = variant.definition, variant.scope.text
    attributes: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for name, attribute in definition.attributes.items():
        if value := text(attribute.value).strip():
            attributes[attribute.discardable][name] = value
    return GenericOp(
        definition.name,
        operands(variant),
        {name: split_list(text(result.type)) for name, result in definition.results.items()},
        attributes[False],
        attributes[True],
        [text(region.value) for region in definition.regions.values()],
        {
            f"{part}SegmentSizes": f"{part}s"
            for part in ("operand", "result")
            if f"AttrSized{part.title()}Segments" in definition.traits
        },
    )


def operands(variant: Variant) -> dict[str, list[Typed]]:
    groups = {}
    for name, operand in variant.definition.operands.items():
        values = split_list(f"%{name}" if operand.value is None else variant.scope.text(operand.value))
        types = split_list(variant.scope.text(operand.type)) if values else []
        types = types * len(values) if len(types) == 1 else types
        if len(types) != len(values):
            raise Unsound(f"{name} has {len(values)} values and {len(types)} types", operand.type)
        groups[name] = [Typed(*pair) for pair in zip(values, types, strict=True)]
    return groups


def dense_array(sizes: list[int]) -> str:
    return f"array<i32: {', '.join(map(str, sizes))}>"


def split_list(text: str) -> list[str]:
    """Split at the commas that no bracket encloses."""
    if "," not in text:
        return [text.strip()] if text.strip() else []
    items, depth = [""], 0
    for token in re.split(r"(->|[<>()\[\]{},])", text):
        depth += (token in ("<", "(", "[", "{")) - (token in (">", ")", "]", "}"))
        if token == "," and depth == 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items if item.strip()]


def _dictionary(entries: dict[str, str]) -> str:
    items = [name if value == "unit" else f"{name} = {value}" for name, value in sorted(entries.items())]
    return "{" + ", ".join(items) + "}" if items else ""
