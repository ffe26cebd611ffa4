"""Invalid cases from named rules. Each holds the valid program that is one edit away, and tests it too."""

from collections.abc import Iterator

from gpuspec.spec.scenario import Edit, Rule

from .case import NO_MODULE, Case
from .compose import Script, case_id, new_case, opt
from .generic import generic_op
from .lowering import accepted
from .program import Module, build
from .round_trip import round_trip
from .unsound import Unsound
from .variants import Variant


def rule_cases(root: Variant, name: str, rule: Rule) -> Iterator[Case]:
    for variant in root.product(rule.rejects):
        twin = variant.choosing(dict(list((variant.choices or {}).items())[:-1]))
        if twin.applies:
            yield refusal(
                case_id(variant, "invalid", name),
                variant,
                rule=name,
                doc=rule.text,
                invalid=build(variant),
                valid=build(twin).ir,
                error=variant.scope.text(rule.error),
                passes=(variant.text("passes"), twin.text("passes")),
            )
    for label, edit in rule.edits.items():
        for variant in root.varied([edit.given]):
            yield _edited(variant, name, rule, label, edit)
    for variant in root.varied(rule.accepts):
        make = accepted if variant.text("passes") else round_trip
        yield make(variant, name, (name,), rule.text)


def refusal(
    identifier: str,
    variant: Variant,
    *,
    rule: str,
    doc: str,
    invalid: Module,
    valid: str,
    error: str,
    passes: tuple[str, str] = ("", ""),
) -> Case:
    """`passes` run on the invalid program and on the valid one."""
    if (invalid.ir, passes[0]) == (valid, passes[1]):
        raise Unsound(f"{identifier} is the same as its valid twin")
    script = Script()
    bare = isinstance(variant.scenario, Rule) and not variant.scenario.implicit_module
    flags = [NO_MODULE] if bare else []
    script.run("valid", f"%valid < %s | {opt(passes[1], *flags)}")
    script.run("refuse", f"not {opt(passes[0], *flags)} < %s 2>&1 | {script.check_error(error)}")
    return new_case(
        variant, identifier, rule, script, invalid.ir, form=invalid.form, rules=(rule,), doc=doc, valid=valid
    )


def _edited(variant: Variant, name: str, rule: Rule, label: str, edit: Edit) -> Case:
    valid = build(variant, generic_op(variant).text() if edit.generic else None)
    old, new = variant.scope.text(edit.replace), variant.scope.text(edit.replacement)
    if (count := valid.ir.count(old)) != 1:
        raise Unsound(f"{old!r} occurs {count} times, and not once, in:\n{valid.ir}", edit.replace)
    return refusal(
        case_id(variant, "invalid", name, label),
        variant,
        rule=name,
        doc=rule.text,
        invalid=Module(valid.ir.replace(old, new), valid.form.replace(old, new), valid.arguments),
        valid=valid.ir,
        error=variant.scope.text(edit.error or rule.error),
        passes=(variant.text("passes"),) * 2,
    )
