"""One op of a user's program, lowered in its definition's context with nothing else to get in the way."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gpuspec.cases.case import Case
from gpuspec.cases.lowering import scenario_cases
from gpuspec.cases.program import surround
from gpuspec.cases.setting import Setting
from gpuspec.cases.unsound import Unsound
from gpuspec.cases.variants import Family, Variant
from gpuspec.spec.scenario import Lowering

from .library import Library
from .occurrences import Occurrence
from .replay import Replay, printed, replay


def lowered_alone(
    library: Library, op: Occurrence, routes: Sequence[str], subgroup_size: int
) -> dict[str, Replay]:
    """By route. A route is left out where the op cannot be told from its surroundings."""
    setting = Setting(library.release, subgroup_size=subgroup_size)
    played: dict[str, Replay] = {}
    # Some lowerings need an attribute of the user's function, and some need those that the route adds.
    for attributes in dict.fromkeys(["", op.function_attributes]):
        for case in _cases(library, op, setting, attributes):
            if case.route in routes and not (case.route in played and played[case.route].passed):
                attempt = replay(case, library.toolchain)
                if attempt.passed or (case.route not in played and _is_at_fault(op, attempt)):
                    played[case.route] = attempt
    return played


def _cases(library: Library, op: Occurrence, setting: Setting, attributes: str) -> Iterator[Case]:
    definition = library.spec.definitions[op.name]
    stored = [result for result in op.results if not result.type.startswith(("!", "memref", "tensor"))]
    # A pure op whose result cannot be stored would be dropped, and seem to lower.
    passed = [result for result in op.results if result not in stored and "Pure" in definition.traits]
    uses = [f"func.call @use{n}({value}) : ({kind}) -> ()" for n, (value, kind) in enumerate(passed)]
    declarations = "\n".join(f"func.func private @use{n}({kind})" for n, (_, kind) in enumerate(passed))
    let = {"declarations": _quoted(declarations), "kernel_attributes": _quoted(attributes)}
    family = Family(library.spec, definition, setting)
    around = Variant(family, Lowering(let=let))
    routes = around.context.routes if definition.routes is None else definition.routes
    if not (op.body and around.context.function and routes):
        return
    ir = surround(around, "\n".join([op.body, *uses]), op.arguments, stored)
    # No target's kernels take arguments of a dialect's own types.
    assemble = not passed and not any(argument.type.startswith("!") for argument in op.arguments)
    scenario = Lowering(
        context="file",
        form=_quoted(ir),
        before="",
        after="",
        keep="",
        passes="",
        routes=routes,
        assemble=assemble,
    )
    if printed(ir, library.toolchain):
        with suppress(Unsound):  # The op has a string that reads as a FileCheck directive.
            yield from scenario_cases(Variant(family, scenario), "alone", scenario)


def _quoted(text: str) -> str:
    """A template that gives the text."""
    return text.replace("{", "{{ '{' }}")


def _is_at_fault(op: Occurrence, failed: Replay) -> bool:
    """Not where the conversion refuses the function or a store that was put around the op."""
    outcome = failed.trace.outcome
    if outcome.status == "crash":  # A lowering may look for the op that made a handle, which was not copied.
        return not any(argument.type.startswith("!") for argument in op.arguments)
    refused = re.search(r"(?m)^<stdin>:(\d+):\d+: error: failed to legalize", outcome.detail)
    if outcome.stage != "lower" or not refused:
        return True
    return f'"{op.name}"' in failed.case.text.splitlines()[int(refused[1]) - 1]
