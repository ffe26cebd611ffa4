"""Execution cases: a program with @main, the stages that compile it, and the data that judges it."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gpuspec.spec.mistakes import suggestion
from gpuspec.spec.references import Reference
from gpuspec.spec.scenario import Buffer, Execution

from .buffers import DTYPES, FILLS, BufferPlan, Call, Data
from .case import PRINT_INLINE, Case
from .compose import Script, case_id, commands, new_case, opt
from .generic import Typed
from .program import surround
from .unsound import Unsound
from .variants import Variant

MOST_ELEMENTS = 1 << 22
FEATURES = {
    *("i8", "i16", "i64", "f16", "f64", "bf16"),
    *("subgroup", "clustered", "rotate", "mma", "printf", "cluster", "dynamic-shared-memory"),
    *("host", "sparse", "sparse-2to4"),
}
"""What a device may report and a case may need, besides shapes of matrices."""
MATRIX_SHAPE = re.compile(r"mma:\d+x\d+x\d+(:([su]?i|b?f)\d+){2}")
_MEMREF = re.compile(r"memref<((?:\d+x)*)(\w+)(?:, .*)?>")
_OPTIONAL_TYPES = re.compile(r"(?=[ifb])(?:\b|(?<=\dx))(i8|i16|i64|f16|f64|bf16)\b")


def execution_cases(root: Variant, name: str, scenario: Execution) -> Iterator[Case]:
    route = root.family.setting.route
    if scenario.routes is None or route in scenario.routes:
        for variant in replace(root, route=route).varied(scenario.vary):
            yield _case(variant, name, scenario)


def _case(variant: Variant, name: str, scenario: Execution) -> Case:
    scope, route = variant.scope, variant.spec.routes.get(variant.route)
    if not route or not (executing := route.execute):
        raise Unsound(f"the backend's device needs a route {variant.route} that has `execute`")
    if scenario.form is None or scenario.context is None:
        raise Unsound("an execution scenario needs its own `context` and `form`")
    types = {name: scope.text(buffer.type) for name, buffer in scenario.buffers.items()}
    body = scope.text(scenario.form)
    ir = surround(variant, body, [Typed(f"%{name}", kind) for name, kind in types.items()])
    if "@main(" not in ir:
        raise Unsound(f"the program has no @main, and the context {scenario.context} adds none")

    script = Script()
    if passes := variant.text("passes"):
        script.pipe("apply", [opt(passes, PRINT_INLINE)])
    for stage, actions in executing.stages.items():
        script.pipe(stage, commands(actions, scope.text))
    launch = f" %t.{executing.launch.stage}" if executing.launch else ""
    script.run("run", f"%execute %s {script.latest}{launch}")

    identifier = case_id(variant, "execution", name)
    plans = tuple(_plan(variant, name, types[name], buffer) for name, buffer in scenario.buffers.items())
    needs = {*_features(variant, scenario), *_optional_types(ir)}
    data = Data(identifier, plans, _call(variant, scenario.reference, set(types)), tuple(sorted(needs)))
    doc = scenario.doc or ""
    return new_case(
        variant, identifier, name, script, ir, form=body, rules=scenario.proves, doc=doc, data=data
    )


def _features(variant: Variant, scenario: Execution) -> Iterator[str]:
    """No device has a misspelt one, so its cases would never run."""
    for written in scenario.needs:
        for feature in variant.scope.text(written).split():
            if feature not in FEATURES and not MATRIX_SHAPE.fullmatch(feature):
                raise Unsound(f"there is no device feature {feature}{suggestion(feature, FEATURES)}", written)
            yield feature


@lru_cache(maxsize=4096)
def _optional_types(ir: str) -> frozenset[str]:
    return frozenset(_OPTIONAL_TYPES.findall(ir))


def _plan(variant: Variant, name: str, kind: str, buffer: Buffer) -> BufferPlan:
    parsed = _MEMREF.fullmatch(kind)
    if not parsed or parsed[2] not in DTYPES:
        raise Unsound(f"{kind}: a buffer is a static memref of {', '.join(DTYPES)}", buffer.type)
    fill: Any = variant.scope.value(buffer.fill)
    if isinstance(fill, str) and re.fullmatch(r"[a-z]\w*\.\w+", fill):
        earlier = getattr(variant.scenario, "buffers", {})
        fill = _call(variant, fill, {"rng", "shape", "dtype", *earlier})
    elif isinstance(fill, str) and fill not in FILLS and not re.fullmatch(r"-?\d+\.\d+", fill):
        raise Unsound(f"{fill}: a fill is {', '.join(FILLS)}, a number, a list or a function", buffer.fill)
    shape = tuple(int(size) for size in parsed[1].split("x")[:-1])
    if math.prod(shape) > MOST_ELEMENTS:
        raise Unsound(f"{kind} is over the limit of {MOST_ELEMENTS} elements", buffer.type)
    return BufferPlan(name, shape, DTYPES[parsed[2]], fill, buffer.on_host)


def _call(variant: Variant, dotted: str, supplied: set[str]) -> Call:
    """Arguments are passed by name: those in `supplied` when the case runs, the rest from its variables."""
    module, _, function = dotted.partition(".")
    if module not in variant.spec.references:
        raise Unsound(f"there is no reference/{module}.py", dotted)
    reference = Reference(variant.spec.references[module], function)
    try:
        parameters = reference.parameters
    except Exception as error:
        raise Unsound(f"{dotted}: {error}", dotted) from None
    arguments = {}
    for name, required in parameters.items():
        if name not in supplied and name in variant.scope:
            arguments[name] = variant.scope[name]
        elif name not in supplied and required:
            raise Unsound(f"{dotted} takes {name}, which is neither a buffer nor a variable", dotted)
    return Call(reference, arguments)
