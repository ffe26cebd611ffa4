"""Lowering cases: what a pass, a transform script or a route must make of a program."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from string import ascii_uppercase

from gpuspec.spec.scenario import Lowering
from gpuspec.spec.support import Route

from .case import PRINT_INLINE, Case
from .compose import Script, case_id, commands, new_case, opt
from .program import Module, build
from .round_trip import binding
from .unsound import Unsound
from .variants import Variant

SWEEP = "any"
"""The scenario of variants for which the definition expects only that the op goes and the rest assembles."""


def scenario_cases(root: Variant, name: str, scenario: Lowering) -> Iterator[Case]:
    default = (name,) if name in root.spec.routes else ("",)
    for route in scenario.routes or default:
        for variant in replace(root, route=route).varied(scenario.vary):
            yield _case(variant, name, scenario)


def sweep_cases(variants: Sequence[Variant], written: Sequence[Case]) -> Iterator[Case]:
    """Whatever verifies is tried on every route, unless a scenario already lowers the same IR there."""
    covered = {(case.route, case.ir) for case in written}
    for variant in variants:
        routes = variant.definition.routes
        for route in variant.context.routes if routes is None else routes:
            case = _case(replace(variant, route=route, scenario=(sweep := Lowering())), SWEEP, sweep)
            if (route, case.ir) not in covered:
                covered.add((route, case.ir))
                yield case


def accepted(variant: Variant, scenario: str, rules: tuple[str, ...], doc: str) -> Case:
    """The passes must take the program, and what they make of it must verify."""
    module = build(variant)
    script = Script()
    script.pipe("lower", [opt(variant.text("passes"), PRINT_INLINE)])
    identifier = case_id(variant, "lowering", scenario)
    return new_case(variant, identifier, scenario, script, module.ir, form=module.form, rules=rules, doc=doc)


def _case(variant: Variant, name: str, scenario: Lowering) -> Case:
    route, scope = variant.spec.routes.get(variant.route), variant.scope
    module = build(variant, keep=True)
    ir = module.ir
    for action in route.prepare if route else ():
        ir = re.sub(action.find or "", scope.text(action.replace), ir)

    passes = variant.text("passes")
    if not (passes or route):
        raise Unsound(f"give `passes`, or name one of the routes {', '.join(variant.spec.routes)}")
    script = Script()
    lower = opt(passes or scope.text(route.lower if route else ""), PRINT_INLINE)
    script.pipe("lower", [lower, *commands(route.tidy if route else (), scope.text)])

    default = (variant.definition.name,) if route and variant.definition.kind == "op" else ()
    gone = [text for text in map(scope.text, default if scenario.gone is None else scenario.gone) if text]
    expected = [pattern for pattern in map(scope.text, scenario.expect) if pattern.strip()]
    if not (gone or expected or route):
        raise Unsound("the case checks nothing: give `expect`")
    if gone:
        script.run("lower", script.check("GONE", "\n".join(f"not {text}" for text in gone)) + " < %t.lower")
    for letter, pattern in zip(["", *ascii_uppercase], expected, strict=False):
        check = script.check(f"EXPECT{letter}", _bound(variant, module, pattern))
        script.run("expect", f"{check} < %t.lower")
    if route and scenario.assemble:
        _assemble(script, variant, route, scope.text(scenario.assembly))

    identifier = case_id(variant, "lowering", variant.route, "" if name == variant.route else name)
    doc = scenario.doc or ""
    return new_case(variant, identifier, name, script, ir, form=module.form, rules=scenario.proves, doc=doc)


def _bound(variant: Variant, module: Module, pattern: str) -> str:
    """Scalar arguments keep their names in a pattern, unless it spells out the signature itself."""
    function = variant.context.function
    scalars = list(takewhile(lambda argument: not argument.type.startswith("memref"), module.arguments))
    while scalars and not re.search(rf"{scalars[-1].value}\b", pattern):
        scalars.pop()
    return pattern if f"@{function}(" in pattern else binding(function, scalars) + pattern


def _assemble(script: Script, variant: Variant, route: Route, assembly: str) -> None:
    feature = route.assembler.feature if route.assembler else ""
    for stage, actions in route.assemble.items():
        script.pipe(stage, commands(actions, variant.scope.text), feature)
    if assembly.strip():
        script.run("assembly", f"{script.check('ASSEMBLY', assembly)} < {script.latest}", feature)
