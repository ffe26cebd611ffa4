"""The ops in a program: where each is, what it is given, and a copy of it that stands alone."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gpuspec.cases.generic import Typed
from gpuspec.device.isolation import Death, Worker

_SECONDS = 60
_NUMBERED = re.compile(r'"(?:[^"\\]|\\.)*"|%(\d+)(?:#(\d+)|:(\d+)(?= = ))?')


@dataclass(frozen=True)
class Occurrence:
    """Ops of one name, with the same attributes, types and constant operands."""

    name: str
    features: dict[str, str]
    """Each attribute, and the type of each operand and result."""
    body: str
    """The op after its constants, in generic form. It is empty where the op holds others."""
    arguments: list[Typed]
    results: list[Typed]
    function_attributes: str
    """The integer attributes of the function around it, such as a subgroup size."""
    lines: list[int] = field(default_factory=list)


def occurrences(sources: Sequence[str], names: Collection[str]) -> list[list[Occurrence] | str]:
    """For each source, its ops that have those names, or why it cannot be read."""
    with closing(Worker[str, list[Occurrence] | str](partial(_start, names), _SECONDS)) as worker:
        return [
            f" the compiler died on it: {a.detail}" if isinstance(a, Death) else a
            for a in worker.map(sources)
        ]


def _start(names: Collection[str]) -> Callable[[str], list[Occurrence] | str]:
    from mlir import ir

    context = ir.Context()
    context.enable_multithreading(False)

    def read(source: str) -> list[Occurrence] | str:
        with context, ir.Location.unknown():
            try:
                return _distinct(ir.Module.parse(source).operation, names)
            except ir.MLIRError as error:
                first = error.error_diagnostics[0]
                return f"{_line(first.location)}: error: {first.message}"

    return read


def _distinct(module: Any, names: Collection[str]) -> list[Occurrence]:
    found: dict[str, Occurrence] = {}
    for op in _inside(module, names):
        constants = [str(constant.attributes["value"]) if constant else "" for constant in _constants(op)]
        features, attributes = _features(op), _function_attributes(op)
        key = repr((op.name, features, constants, attributes))
        if key not in found:
            found[key] = Occurrence(op.name, features, *_alone(op, names), attributes)
        found[key].lines.append(_line(op.location))
    return list(found.values())


def _function_attributes(op: Any) -> str:
    while op.parent is not None and "function_type" not in op.attributes:
        op = op.parent
    return ", ".join(
        f'"{n}" = {a}' for n in op.attributes if re.fullmatch(r"\d+ : i32", str(a := op.attributes[n]))
    )


def _inside(root: Any, names: Collection[str]) -> list[Any]:
    children = (op.operation for region in root.regions for block in region for op in block)
    return [op for child in children for op in [*[child] * (child.name in names), *_inside(child, names)]]


def _line(location: Any) -> int:
    return int(location.start_line) if location.is_a_file() else 0


def _features(op: Any) -> dict[str, str]:
    types = {f"operand {n}": v.type for n, v in enumerate(op.operands)}
    types |= {f"result {n}": v.type for n, v in enumerate(op.results)}
    return {key: str(value) for key, value in (types | {n: op.attributes[n] for n in op.attributes}).items()}


def _constants(op: Any) -> list[Any]:
    """For each operand, the op that gives it a constant value, or None."""
    owners = (getattr(operand.owner, "operation", None) for operand in op.operands)
    return [o if o and not len(o.operands) and "value" in o.attributes else None for o in owners]


def _alone(op: Any, names: Collection[str]) -> tuple[str, list[Typed], list[Typed]]:
    from mlir import ir

    if _inside(op, names)[1:]:
        return "", [], []
    constants = _constants(op)
    free = [operand.type for operand, constant in zip(op.operands, constants, strict=True) if not constant]
    holder = ir.Operation.create("builtin.module", regions=1)
    block = holder.regions[0].blocks.append(*free)
    arguments, at = iter(block.arguments), ir.InsertionPoint(block)
    values = [constant.clone(at).results[0] if constant else next(arguments) for constant in constants]
    copy = op.clone(at)
    for index, value in enumerate(values):
        copy.operands[index] = value
    printed = holder.get_asm(print_generic_op_form=True, use_local_scope=True).splitlines()
    body = _NUMBERED.sub(_named, "\n".join(printed[1 + bool(free) : -1]))
    number = len(constants) - len(free)
    results = [Typed(f"%v{number}_{n}", str(result.type)) for n, result in enumerate(op.results)]
    return body, [Typed(f"%arg{n}", str(kind)) for n, kind in enumerate(free)], results


def _named(found: re.Match[str]) -> str:
    """A context makes other names from a result's, which it cannot do from %0 or %0#1."""
    number, index, count = found.groups()
    if number is None:
        return found[0]
    return ", ".join(f"%v{number}_{n}" for n in (range(int(count)) if count else [index or 0]))
