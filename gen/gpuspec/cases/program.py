"""A variant's form, put into its context with an argument for each free value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from .generic import Typed, generic_op, operands
from .unsound import Unsound
from .variants import Variant

DEFINED = re.compile(r"(?m)^ *(%[\w:]+(?:, *%[\w:]+)*) = ")
_SPACES = re.compile(r"  (?<=\S  ) *")
_NAME = re.compile(r"%\w+")


@dataclass(frozen=True)
class Module:
    ir: str
    form: str
    arguments: list[Typed]
    """Memrefs come last, because a lowering may turn one into several arguments."""


def build(
    variant: Variant, form: str | None = None, *, keep: bool = False, extra: Sequence[Typed] = ()
) -> Module:
    """With `keep`, results are used, so that no pass may drop the op."""
    if form is None:
        if variant.field("form") is None:
            raise Unsound("`form` is needed")
        form = variant.text("form")
    uses = variant.text("keep") if keep else ""
    body = _tidy("\n".join([variant.text("before"), form, uses, variant.text("after")]))
    kept = _storable_results(variant, form) if keep and variant.field("keep") is None else []
    arguments = sorted([*_free_values(variant, body), *extra], key=lambda v: v.type.startswith("memref"))
    return Module(surround(variant, body, arguments, kept), _tidy(form), arguments)


def surround(variant: Variant, body: str, arguments: Sequence[Typed], kept: Sequence[Typed] = ()) -> str:
    scope = variant.scope.plus(body=body, arguments=[str(argument) for argument in arguments], kept=kept)
    return _tidy(scope.text(variant.context.template))


def _free_values(variant: Variant, body: str) -> list[Typed]:
    types = {operand.value: operand.type for group in operands(variant).values() for operand in group}
    used = set(_NAME.findall(body)) - set(_NAME.findall(" ".join(DEFINED.findall(body))))
    for name, declared in (variant.definition.values | variant.scenario.values).items():
        if f"%{name}" in used:
            types[f"%{name}"] = variant.scope.text(declared)
    return [Typed(value, kind) for value, kind in types.items() if kind and value in used]


def _storable_results(variant: Variant, form: str) -> list[Typed]:
    defined = DEFINED.match(form)
    if not defined or variant.scenario.form is not None:
        return []
    results = map(Typed, _NAME.findall(defined[1]), generic_op(variant).flat_results)
    return [result for result in results if not result.type.startswith(("!", "memref", "tensor"))]


@lru_cache(maxsize=4096)
def _tidy(text: str) -> str:
    """Absent optional parts leave blank lines and runs of spaces behind."""
    lines = (line.rstrip() for line in text.splitlines())
    return "\n".join(line if '"' in line else _SPACES.sub(" ", line) for line in lines if line)
