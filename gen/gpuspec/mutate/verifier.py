"""Verifiers that let one rule go. The rules come from the definitions, whether or not a case tries them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gpuspec.cases.case import Case
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec
from gpuspec.toolchain.compiler import Reply
from gpuspec.toolchain.tools import Request

from .fault import Bench, Fault, Offers
from .listing import read_head
from .signature import groups

_TRAITS = {
    "HasParent": "expects parent op",
    "AllTypesMatch": "have same type",
    "AllElementTypesMatch": "have same element type",
    "SameOperandsAndResultType": "requires the same type",
    "AttrSizedOperandSegments": "operand count .* does not match with the total size",
    "AttrSizedResultSegments": "result count .* does not match with the total size",
    "IsolatedFromAbove": "using value defined outside the region",
    "Terminator": "must be the last operation",
    "SymbolTable": "redefinition of symbol",
    "SingleBlock": "to have 0 or 1 blocks",
}
_GAP = re.compile(r"\.\.\.|\{\{.*?\}\}|\{%.*%\}")
_POSITION = re.compile(r":(\d+):\d+: error: .*(operand|result) #(\d+) must be")


class Check(NamedTuple):
    fault: Fault
    says: str
    """A regular expression for its diagnostic."""
    about: str = ""
    """The operand or result, where the diagnostic gives only a position."""


def checks(spec: Spec, definition: Definition) -> Iterator[Check]:
    def check(where: str, what: str, says: str, about: str = "") -> Check:
        return Check(Fault("verifier", definition.name, where, what), says, about)

    for name, rule in definition.rules.items():
        errors = {edit.error or rule.error: label for label, edit in reversed(rule.edits.items())}
        errors |= {rule.error: "error"} if rule.rejects or rule.error in errors else {}
        for error, label in errors.items():
            pieces = _GAP.split(" ".join((error or "").split()))
            yield check(f"rule:{name}", label, ".*".join(map(re.escape, pieces)))
    if definition.kind != "op":
        return
    own = f"'{re.escape(definition.name)}' op "
    for part, values in (("operand", definition.operands), ("result", definition.results)):
        counts = [value.count for value in values.values()]
        if "one" in counts or not counts:
            yield check(f"{part}-count", "", rf"{own}(requires|expected) (\w+|a single|\d+ or more) {part}")
        for name, value in values.items():
            if spec.constraints[value.constraint].says:
                yield check(f"{part}:{name}", "type", rf"{own}{part} #\d+ must be", name)
    for name, attribute in definition.attributes.items():
        if attribute.discardable:
            continue
        yield check(f"attribute:{name}", "value", f"[`']{name}[`'] (in property conv|failed to satisfy)")
        if not attribute.optional and attribute.default is None:
            yield check(f"attribute:{name}", "missing", f"requires attribute '{name}'")
    yield check("region-count", "", rf"{own}(requires|expected) \w+ region")
    for name, region in definition.regions.items():
        if spec.constraints[region.constraint].says:
            yield check(f"region:{name}", "", rf"{own}region #\d+ \('{name}'\) failed")
    for trait in definition.traits:
        if says := _TRAITS.get(name := trait.partition("<")[0]):
            yield check(f"trait:{name}", "", says)


def verifier_faults(bench: Bench, case: Case, request: Request) -> Offers:
    if case.kind != "invalid" or not isinstance(said := bench.real(request), Reply) or said.ok:
        return {}
    definition = bench.spec.definitions[case.subject]
    errors, about = re.sub(" +", " ", said.errors), _blamed(definition, request, said)
    return {
        check.fault: lambda: Reply(True, request.input)
        for check in checks(bench.spec, definition)
        if re.search(f"error: .*{check.says}", errors) and check.about in ("", about)
    }


def _blamed(definition: Definition, request: Request, said: Reply) -> str:
    """The operand or result whose type a diagnostic refuses, in an op that is written in the generic form."""
    if not (found := _POSITION.search(said.errors)):
        return ""
    line, part, position = int(found[1]), found[2], int(found[3])
    text = "".join(request.input.decode().splitlines()[line - 1 : line])
    if not (head := read_head(re.sub(r'^[^"]* = ', "", text))):
        return ""
    op = head[0]
    # An optional result comes last, so counting up to the position is enough.
    count = len(op.operands) if part == "operand" else max(position + 1, len(definition.results))
    found_groups = groups(op, part, getattr(definition, f"{part}s"), count)
    return next((name for name, group in found_groups.items() if position in group), "")
