"""Round trips: each of the three forms must keep what the definition's parameters say."""

import re
from collections.abc import Sequence

from .case import PRINT_INLINE, Case
from .compose import Script, case_id, new_case
from .generic import Typed, generic_op
from .program import Module, build
from .variants import Variant

_GENERIC = "--mlir-print-op-generic"
_SEVERAL_RESULTS = re.compile(r"(?m)^ *(%\w+(, *%\w+)+|%\w+:\d+) = ")


def round_trip(variant: Variant, scenario: str, rules: tuple[str, ...] = (), doc: str = "") -> Case:
    module = build(variant)
    script = Script()
    custom = script.check("CUSTOM", _custom_pattern(variant, module))
    generic = script.check("GENERIC", _generic_pattern(variant, module))
    script.run("custom", f"%opt < %s | %opt {_GENERIC} {PRINT_INLINE} | {generic}")
    script.run("generic", f"%opt {_GENERIC} {PRINT_INLINE} < %s | %opt {PRINT_INLINE} | {custom}")
    script.run("bytecode", f"%opt --emit-bytecode < %s | %opt {_GENERIC} {PRINT_INLINE} | {generic}")
    # An exchange that is made on every trip is undone by the second.
    script.run("once", f"%opt {_GENERIC} {PRINT_INLINE} < %s | {generic}")
    identifier = case_id(variant, "round-trip", scenario)
    return new_case(variant, identifier, scenario, script, module.ir, form=module.form, rules=rules, doc=doc)


def binding(function: str, arguments: Sequence[Typed]) -> str:
    """A pattern that names a function's first arguments, whatever their types have become."""
    values = ": ..".join(argument.value for argument in arguments)
    return f"@{function}({values}:\n" if function and arguments else ""


def _custom_pattern(variant: Variant, module: Module) -> str:
    printed = _own(variant, "prints") or module.form
    if variant.definition.kind == "op":
        # The printer may name several results as a group.
        lines = _SEVERAL_RESULTS.sub(" = ", printed).splitlines()
        printed = "\n".join(f"{' '.join(line.split())}$" for line in lines if line.strip())
    return binding(variant.context.function, module.arguments) + printed


def _generic_pattern(variant: Variant, module: Module) -> str:
    printed = _own(variant, "generic")
    if not printed:
        is_op = variant.definition.kind == "op"
        printed = generic_op(variant).pattern() if is_op else _own(variant, "prints") or module.form
        printed = variant.scope.respelt(printed)
    entry = ", ".join(f"{argument.value}: .." for argument in module.arguments)
    return (f"^bb0({entry}):\n" if entry and variant.context.function else "") + printed


def _own(variant: Variant, field: str) -> str:
    """A pattern for the definition's form says nothing about a scenario that has another."""
    return (
        variant.text(field)
        if variant.scenario.form is None
        else variant.scope.text(getattr(variant.scenario, field))
    )
