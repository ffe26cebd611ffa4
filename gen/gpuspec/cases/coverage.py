"""What the generated IR really exercises, as the compiler parses it. Names and labels prove nothing."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from gpuspec.device.verdict import KINDS
from gpuspec.spec.definition import Definition, Value
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import Mistake
from gpuspec.toolchain.inspection import Parser, SeenOp

from .case import Case
from .malformed import MALFORMED
from .setting import Setting

_COUNTS = {"one": (), "optional": ("absent", "present"), "variadic": ("none", "one", "several")}
_ENUM_VALUE = re.compile(r"#(\w+)[<.](\w+)[ <](\w+)>")


@dataclass
class Coverage:
    """Whether each thing that ought to be tested is."""

    subject: str
    cases: int
    rules: dict[str, bool] = field(default_factory=dict)
    variants: dict[str, bool] = field(default_factory=dict)
    kinds: dict[str, bool] = field(default_factory=dict)
    refusals: dict[tuple[str, ...], str] = field(default_factory=dict)
    """What the compiler said, where it takes none of the round trips or refuses a program to execute."""

    def unexcused(self, definition: Definition) -> list[tuple[str, ...]]:
        return [path for path in self.refusals if "/".join(path) not in definition.gaps]

    def holes(self, spec: Spec) -> Iterator[Mistake]:
        document, gaps = spec.documents[self.subject], spec.definitions[self.subject].gaps
        for path in self.unexcused(spec.definitions[self.subject]):
            cause = f"MLIR {Setting.release} refuses the form, so correct it or give `since`"
            yield Mistake(document.place(*path), f"{self.subject}: {cause}: {self.refusals[path]}")
        if not self.kinds:
            return
        points = self.variants | self.kinds | {"/".join(path): False for path in self.refusals}
        for name in [name for name, covered in self.rules.items() if not covered]:
            yield Mistake(document.place("rules", name), f"{self.subject}: no case tests the rule {name}")
        for name in [name for name, covered in points.items() if not covered and name not in gaps]:
            cause = f"{self.subject}: no case covers {name}; add one, or say under `gaps` why none can"
            yield Mistake(document.place("name"), cause)
        for name in [name for name in gaps if points.get(name, True)]:
            yield Mistake(document.place("gaps", name), f"{self.subject}: {name} is not a gap")


def coverage(spec: Spec, cases: Sequence[Case], parser: Parser, executed: Collection[str]) -> list[Coverage]:
    """One witness settles a rule or a kind, so most cases are never parsed."""
    own: dict[str, list[Case]] = {name: [] for name in spec.definitions}
    for case in cases:
        own[case.subject].append(case)
    return [
        _of(spec, definition, own[name], parser, name in executed)
        for name, definition in spec.definitions.items()
    ]


def _of(spec: Spec, definition: Definition, cases: list[Case], parser: Parser, executed: bool) -> Coverage:
    name, parse = definition.name, parser.parse
    found = Coverage(name, len({case.id for case in cases}))
    if not Setting().has(definition):  # The compiler cannot parse its cases, so their kinds are trusted.
        kinds = {case.kind for case in cases}
        found.kinds = {kind: kind in kinds for kind in KINDS} if definition.kind == "op" else {}
        return found
    trips = [parse(case.ir) for case in cases if case.kind == "round-trip"]
    if trips and all(trip.error for trip in trips):
        found.refusals["form",] = trips[0].error
    # A run on one device does not reach the programs of other routes, or those that need what it lacks.
    errors = parser.errors(case.ir for case in cases if case.data)
    found.refusals |= {("execution", c.scenario): errors[c.ir] for c in cases if c.data and c.ir in errors}
    if found.unexcused(definition):
        return found

    def witnessed(candidates: Iterable[Case]) -> bool:
        return any(definition.kind != "op" or parse(case.valid or case.ir).holds(name) for case in candidates)

    found.rules = {
        rule: witnessed(case for case in cases if rule in case.rules)
        for rule, body in definition.rules.items()
        if body.kind != "undefined" and Setting().has(body)
    }
    if definition.kind == "op":
        ops = [op for module in trips for op in module.ops if op.name == name]
        found.variants = dict(_op_variants(spec, definition, ops))
        found.kinds = {
            kind: witnessed(case for case in cases if case.kind == kind and case.scenario != MALFORMED)
            for kind in ("round-trip", "invalid", "lowering")
        }
        found.kinds["execution"] = executed
    elif definition.kind in ("pass", "pipeline"):
        runs = "".join(case.text.partition("// END.")[0] for case in cases)
        given = " ".join(re.findall(rf"\b{re.escape(name)}(\{{.*?\}})[,)]", runs))
        found.variants = {
            f"option={option}": bool(re.search(rf"[{{ ]{re.escape(option)}[= }}]", given))
            for option in definition.options
        }
        found.kinds = {"lowering": bool(re.search(rf"[(,]{re.escape(name)}[{{,)]", runs))}
    else:
        words = set(re.findall(r"\w+", "".join(module.text for module in trips)))
        enums = [*definition.enums, *(v for v in definition.parameters.values() if isinstance(v, str))]
        found.variants = {f"{enum}={case}": case in words for enum in enums for case in spec.enums[enum]}
        found.kinds = {"round-trip": name.rpartition(".")[2] in words}
    return found


def _op_variants(spec: Spec, definition: Definition, ops: list[SeenOp]) -> Iterator[tuple[str, bool]]:
    for part, declared in (("operand", definition.operands), ("result", definition.results)):
        sizes = [_group_sizes(op, part, declared) for op in ops]
        for name, value in declared.items():
            for size, word in enumerate(_COUNTS[value.count]):
                yield f"{name}={word}", any(min(groups.get(name, -1), 2) == size for groups in sizes)
    for name, attribute in definition.attributes.items():
        values = {op.attributes.get(name) for op in ops}
        if attribute.default is not None:
            yield f"{name}=not-default", len(values) > 1
        elif attribute.optional:
            yield from ((f"{name}=absent", None in values), (f"{name}=present", bool(values - {None})))
        enumerated = [found for value in values if (found := _ENUM_VALUE.fullmatch(value or ""))]
        if enumerated and (document := spec.documents.get(f"{enumerated[0][1]}.{enumerated[0][2]}")):
            for enum in document.data.get("enums", ()):
                for case in spec.enums[enum]:
                    yield f"{name}={case}", any(found[3] == case for found in enumerated)


def _group_sizes(op: SeenOp, part: str, declared: dict[str, Value]) -> dict[str, int]:
    if segments := op.attributes.get(f"{part}SegmentSizes"):
        return dict(zip(declared, map(int, re.findall(r" (\d+)", segments)), strict=False))
    spare = (op.operands if part == "operand" else op.results) - sum(
        v.count == "one" for v in declared.values()
    )
    return {name: 1 if value.count == "one" else spare for name, value in declared.items()}
