"""Damaged forms of an op. No one error is asked for: the compiler must end normally, with sound output."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .case import Case
from .compose import Script, new_case
from .generic import GenericOp, generic_op, split_list
from .program import build
from .variants import Variant

MALFORMED = "malformed"
_LIST = re.compile(r"([\w.]*)[^\w()\[\]]*?[(\[]([^()\[\]]+)[)\]]")
_KEYWORD = re.compile(r"(?<= )[a-z_]+(?=[ (]|$)", re.MULTILINE)


def malformed_cases(variants: Sequence[Variant]) -> Iterator[Case]:
    """Each kind of damage is done once, to the first variant that has the part."""
    done: set[str] = set()
    for variant in variants:
        op, valid = generic_op(variant), build(variant)
        damaged = {label: changed.text() for label, changed in _generic_damage(op)}
        if variant.definition.assembly_format is None or "custom<" in variant.definition.assembly_format:
            damaged |= _custom_damage(valid.form)
        for label, form in damaged.items():
            if label not in done:
                done.add(label)
                module, script = build(variant, form), Script()
                script.run("valid", "%valid < %s | %opt")
                script.survive("survive")
                identifier = f"{op.name}/invalid/{MALFORMED}/{label}"
                yield new_case(
                    variant, identifier, MALFORMED, script, module.ir, form=module.form, valid=valid.ir
                )


def _generic_damage(op: GenericOp) -> Iterator[tuple[str, GenericOp]]:
    for index, body in enumerate(op.regions):
        label, _, ops = body.partition("\n") if body.startswith("^") else ("^bb0:", "", body)
        arguments = split_list(label.partition("(")[2].rpartition(")")[0])
        for name, changed in {
            "no-block": "",
            "empty-block": label,
            "no-arguments": f"^bb0:\n{ops}",
            "extra-argument": f"^bb0({', '.join([*arguments, '%extra: i8'])}):\n{ops}",
            "no-terminator": f"{body.rpartition(chr(10))[0]}\n%last = arith.constant 0 : i8",
            "extra-block": f"{label}\n{ops}\n^extra:",
        }.items():
            if body and changed != body:
                yield (
                    f"region={name}",
                    replace(op, regions=[*op.regions[:index], changed, *op.regions[index + 1 :]]),
                )
    for name in op.discardable:
        rest = {key: value for key, value in op.discardable.items() if key != name}
        yield f"without={name}", replace(op, discardable=rest)
        for label, value in {"text": '"text"', "negative": "-1 : i64", "large": "99 : i64"}.items():
            yield f"{name}={label}", replace(op, discardable=rest | {name: value})
    for name, value in op.properties.items():
        if value.startswith("[") and (items := split_list(value[1:-1])):
            for label, kept in {"shorter": items[1:], "longer": [*items, items[0]]}.items():
                yield (
                    f"{name}={label}",
                    replace(op, properties=op.properties | {name: f"[{', '.join(kept)}]"}),
                )


def _custom_damage(form: str) -> Iterator[tuple[str, str]]:
    """Hand-written parsers go wrong on lists of an unexpected length, and where a keyword is missing."""
    head = form.partition("\n")[0]
    for found in _LIST.finditer(head):
        items = split_list(found[2])
        extra = re.sub(r"^%\w+(?=$|:| =)", "%extra", items[-1]) if items else ""
        for label, changed in {"empty": [], "shorter": items[:-1], "longer": [*items, extra]}.items():
            if changed or label == "empty":
                yield (
                    f"{found[1] or 'list'}={label}",
                    form[: found.start(2)] + ", ".join(changed) + form[found.end(2) :],
                )
    for found in _KEYWORD.finditer(head):
        yield f"without={found[0]}", form[: found.start()] + form[found.end() :]
