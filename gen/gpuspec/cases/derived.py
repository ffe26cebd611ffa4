"""Invalid cases that follow from an op's signature: types, counts, attributes, regions and parents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .case import Case
from .generic import GenericOp, Typed, dense_array, generic_op
from .invalid import refusal
from .program import build
from .variants import Variant, label_of

_SPARE = "%wrong"


@dataclass(frozen=True)
class _Violation:
    rule: str
    label: str
    doc: str
    op: GenericOp | str
    error: str


def derived_cases(variants: Sequence[Variant]) -> Iterator[Case]:
    """Each violation is made once, in the first variant that has the part."""
    made: set[tuple[str, str]] = set()
    for variant in variants:
        op = generic_op(variant)
        for found in _violations(variant, op):
            if (found.rule, found.label) not in made:
                made.add((found.rule, found.label))
                yield _case(variant, op, found)


def _case(variant: Variant, valid: GenericOp, found: _Violation) -> Case:
    if isinstance(found.op, str):
        form, spare = found.op, []
    else:
        form, spare = found.op.text(), [v for v in found.op.flat_operands if v.value == _SPARE][:1]
    return refusal(
        f"{valid.name}/invalid/{found.rule}/{found.label}",
        variant,
        rule=found.rule,
        doc=found.doc,
        invalid=build(variant, form, extra=spare),
        valid=build(variant, valid.text()).ir,
        error=variant.scope.respelt(found.error),
    )


def _violations(variant: Variant, op: GenericOp) -> Iterator[_Violation]:
    for part in ("operand", "result"):
        yield from _types(variant, op, part)
        yield from _counts(variant, op, part)
    yield from _attributes(variant, op)
    yield from _regions(variant, op)
    for trait in variant.definition.traits:
        yield from _trait(variant, op, trait)


def _with(op: GenericOp, part: str, name: str, group: list[Any]) -> GenericOp:
    changes: dict[str, Any] = {f"{part}s": getattr(op, f"{part}s") | {name: group}}
    return replace(op, **changes)


def _retyped(op: GenericOp, part: str, name: str, new: str) -> GenericOp:
    rest = getattr(op, f"{part}s")[name][1:]
    return _with(op, part, name, [Typed(_SPARE, new) if part == "operand" else new, *rest])


def _anchor(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", "-", name).lower()


def _types(variant: Variant, op: GenericOp, part: str) -> Iterator[_Violation]:
    position = 0
    for name, group in getattr(op, f"{part}s").items():
        constraint = variant.spec.constraints[getattr(variant.definition, f"{part}s")[name].constraint]
        for wrong in constraint.rejects if group else ():
            yield _Violation(
                f"{part}-{_anchor(name)}",
                f"type={label_of(wrong)}",
                f"The {part} `{name}` is {constraint.doc}.",
                _retyped(op, part, name, wrong),
                f"{part} #{position} must be ...{constraint.says}",
            )
        position += len(group)


def _counts(variant: Variant, op: GenericOp, part: str) -> Iterator[_Violation]:
    declared, groups = getattr(variant.definition, f"{part}s"), getattr(op, f"{part}s")
    least = sum(value.count == "one" for value in declared.values())
    fixed = least == len(declared)
    rule, doc = f"{part}-count", f"The op has {least if fixed else f'{least} or more'} {part}s."
    if fixed:
        doc = doc.replace(" 0 ", " no ").replace(f" 1 {part}s", f" one {part}")
        single = "a single operand" if part == "operand" else "one result"
        error = {0: f"requires zero {part}s", 1: f"requires {single}"}.get(least, f"expected {least} {part}s")
        spare = Typed(_SPARE, "i32") if part == "operand" else "i32"
        yield _Violation(rule, "too-many", doc, _with(op, part, "spare", [spare]), error)
    else:
        error = f"expected {least} or more {part}s"
    if least:
        kept = [name for name, value in declared.items() if value.count == "one"][:-1]
        short = op
        for name in groups.keys() - kept:
            short = _with(short, part, name, [])
        yield _Violation(rule, "too-few", doc, short, error)
    for name, value in declared.items():
        if value.count == "optional" and groups[name]:
            yield _Violation(
                f"{part}-{_anchor(name)}-count",
                "twice",
                f"The {part} `{name}` is given at most once.",
                _with(op, part, name, groups[name] * 2),
                "requires 0 or 1 element",
            )
    if (segments := f"{part}SegmentSizes") in op.segments:
        sizes = op.sizes(segments)
        for label, wrong, error in (
            ("sum", [sizes[0] + 1, *sizes[1:]], "does not match with the total size"),
            ("negative", [-1, *sizes[1:]], "cannot have negative elements"),
            ("length", sizes[1:], "size mismatch in attribute conversion"),
        ):
            changed = replace(op, properties=op.properties | {segments: dense_array(wrong)})
            doc = f"`{segments}` gives the size of each group of {part}s."
            yield _Violation(f"{part}-segments", label, doc, changed, error)


def _attributes(variant: Variant, op: GenericOp) -> Iterator[_Violation]:
    for name in op.properties:
        attribute = variant.definition.attributes[name]
        constraint = variant.spec.constraints[attribute.constraint]
        required = not attribute.optional and attribute.default is None
        rule = f"attribute-{_anchor(name)}"
        doc = f"The attribute `{name}` is {'required, and is ' if required else ''}{constraint.doc}."
        if required:
            rest = {key: value for key, value in op.properties.items() if key != name}
            yield _Violation(
                rule, "missing", doc, replace(op, properties=rest), f"requires attribute '{name}'"
            )
        for values, error in (
            (constraint.rejects, f"Invalid attribute `{name}` in property conversion"),
            (constraint.violates, f"attribute '{name}' failed to satisfy constraint"),
        ):
            for wrong in values:
                changed = replace(op, properties=op.properties | {name: wrong})
                yield _Violation(rule, f"value={label_of(wrong)}", doc, changed, error)


def _regions(variant: Variant, op: GenericOp) -> Iterator[_Violation]:
    count = len(op.regions)
    doc = f"The op has {({0: 'no regions', 1: 'one region'}).get(count, f'{count} regions')}."
    error = {0: "requires zero regions", 1: "requires one region"}.get(count, f"expected {count} regions")
    yield _Violation("region-count", "too-many", doc, replace(op, regions=[*op.regions, ""]), error)
    if count:
        yield _Violation("region-count", "too-few", doc, replace(op, regions=op.regions[:-1]), error)
    for index, (name, region) in enumerate(variant.definition.regions.items()):
        constraint = variant.spec.constraints[region.constraint]
        if constraint.says:
            emptied = replace(op, regions=[*op.regions[:index], "", *op.regions[index + 1 :]])
            doc = f"The region `{name}` is {constraint.doc}."
            yield _Violation(f"region-{_anchor(name)}", "empty", doc, emptied, constraint.says)


def _trait(variant: Variant, op: GenericOp, trait: str) -> Iterator[_Violation]:
    name, *arguments = re.findall(r"[\w.]+", trait)
    if name == "HasParent":
        stray = f"builtin.module {{\n{op.text()}\n}}\n{op.text()}"
        yield _Violation("parent", "module", f"Its parent is a `{arguments[0]}`.", stray, "expects parent op")
    elif name in ("AllTypesMatch", "SameOperandsAndResultType"):
        error = "have same type" if arguments else "requires the same type for all operands and results"
        names = arguments or [*op.operands, *op.results]
        doc = f"{', '.join(f'`{name}`' for name in names)} have the same type."
        for member in names[1:]:
            part = "operand" if member in op.operands else "result"
            constraint = variant.spec.constraints[getattr(variant.definition, f"{part}s")[member].constraint]
            used = {*op.flat_results, *(operand.type for operand in op.flat_operands)}
            for other in [kind for kind in constraint.accepts if kind not in used][:1]:
                changed = _retyped(op, part, member, other)
                yield _Violation(f"same-type-as-{_anchor(names[0])}", member, doc, changed, error)
