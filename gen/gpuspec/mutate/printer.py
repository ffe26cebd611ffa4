"""Printers that lose or confuse a part of an op, a type or an attribute."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from gpuspec.cases.case import Case
from gpuspec.cases.generic import dense_array, split_list
from gpuspec.spec.definition import Definition
from gpuspec.toolchain.compiler import Answer
from gpuspec.toolchain.tools import THROUGH_BYTECODE, Request

from .fault import GENERIC, Bench, Fault, Offers, offers
from .listing import Edit, Listing, Op
from .signature import groups

_EVERY = "every-trip"
_BRACKETED = r"(?:[^<>]|->|<(?:[^<>]|->|<(?:[^<>]|<[^<>]*>)*>)*>)*"


def printer_faults(bench: Bench, case: Case, request: Request) -> Offers:
    if case.kind != "round-trip" or not (listing := bench.listing(request.input)):
        return {}
    through_bytecode = request.tool == THROUGH_BYTECODE
    forms = ["generic" if GENERIC in request.arguments else "custom", _EVERY] + [
        "bytecode"
    ] * through_bytecode
    changes = list(_changes(bench, bench.spec.definitions[case.subject], listing))
    edits = [
        (Fault("printer", case.subject, form, change), edit) for change, edit in changes for form in forms
    ]
    once = offers(listing, edits, lambda text: bench.opt(text, *request.arguments))

    def twice(fault: Fault) -> Answer | None:
        """Writing bytecode is one trip, and printing what was read from it is another."""
        if not (written := bench.opt(listing.edited(e for f, e in edits if f == fault), GENERIC)):
            return None
        again = printer_faults(bench, case, Request("opt", request.arguments, written.output)).get(fault)
        return (again and again()) or once[fault]()

    doubled = [fault for fault, _ in edits if through_bytecode and fault.where == _EVERY]
    return {**once, **{fault: partial(twice, fault) for fault in doubled}}


def _changes(bench: Bench, definition: Definition, listing: Listing) -> Iterator[tuple[str, Edit]]:
    if definition.kind == "op":
        for op in listing.ops:
            if op.name == definition.name:
                yield from ((change, new.write) for change, new in _op_changes(bench, definition, op))
        return
    sigil, name = ("!", definition.name[1:]) if definition.kind == "type" else ("#", definition.name)
    dialect, _, mnemonic = map(re.escape, name.partition("."))
    spelling = rf"({sigil}{dialect}(?:\.{mnemonic}<|<{mnemonic} ))({_BRACKETED})>"
    for found in re.finditer(spelling, "\n".join(listing.lines)):
        for old, new, text in bench.other_cases(found[0]):
            yield f"{old}>{new}", partial(_respell, found[0], text)
        parameters = split_list(found[2])
        for index, parameter in enumerate(parameters):
            rest = ", ".join(parameters[:index] + parameters[index + 1 :])
            label = re.match(r"\w+(?= =)", parameter)
            yield f"drop:{label[0] if label else index}", partial(_respell, found[0], f"{found[1]}{rest}>")
        for index, (one, other) in enumerate(pairwise(parameters)):
            swapped = ", ".join([*parameters[:index], other, one, *parameters[index + 2 :]])
            yield f"swap:{index},{index + 1}", partial(_respell, found[0], f"{found[1]}{swapped}>")


def _respell(old: str, new: str, lines: list[str]) -> None:
    lines[:] = [line.replace(old, new) for line in lines]


def _op_changes(bench: Bench, definition: Definition, op: Op) -> Iterator[tuple[str, Op]]:
    yield from bench.enum_swaps(op)
    for name in op.attributes:
        if not name.endswith("SegmentSizes"):
            yield f"drop:{name}", op.with_attribute(name, None)

    operands = groups(op, "operand", definition.operands, len(op.operands))
    owner = {index: name for name, group in operands.items() for index in group}
    for one, other, swapped in op.swaps():
        yield f"swap:{owner.get(one)},{owner.get(other)}", swapped
    # The sizes along each axis are written together, and so are dropped together.
    optional: dict[str, list[int]] = {}
    for name, group in operands.items():
        if group and definition.operands[name].count != "one":
            optional.setdefault(re.sub("[XYZ]$", "", name), []).extend(group)
    for name, indices in optional.items():
        yield f"drop:{name}", _without(op, operands, indices)
        if len(indices) > 1:
            yield f"drop-last:{name}", _without(op, operands, indices[-1:])

    for name, group in groups(op, "result", definition.results, len(op.results)).items():
        if group and definition.results[name].count != "one" and group.stop == len(op.results):
            yield f"drop:{name}", replace(op, results=op.results[:-1], result_types=op.result_types[:-1])


def _without(op: Op, operands: dict[str, range], dropped: list[int]) -> Op:
    kept = [index for index in range(len(op.operands)) if index not in dropped]
    sizes = [sum(index in kept for index in group) for group in operands.values()]
    return replace(
        op.with_attribute("operandSegmentSizes", dense_array(sizes)),
        operands=tuple(op.operands[index] for index in kept),
        operand_types=tuple(op.operand_types[index] for index in kept),
    )
