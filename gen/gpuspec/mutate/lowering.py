"""Lowerings and passes that emit something close to the right code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from gpuspec.cases.case import Case
from gpuspec.run.script import lines
from gpuspec.toolchain.tools import Request

from .catalogue import Catalogue
from .fault import Bench, Fault, Offers, following, offers
from .listing import Edit, Listing, Op

_LOCATIONS = "--mlir-print-debuginfo"
_PIPELINE = "--pass-pipeline=builtin.module("
_NUMBER = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w.#-])(-?\d+(?![\w.])|true\b|false\b)')
_TYPE = re.compile(r"!|memref<|vector<|\(")


def lowering_faults(bench: Bench, case: Case, request: Request) -> Offers:
    if not is_lowering(case, request):
        return {}
    pipeline, *flags = request.arguments
    before = bench.listing(request.input, _LOCATIONS)
    after = bench.listing(request.input, pipeline, _LOCATIONS)
    if not (before and after):
        return {}
    route = route_of(bench.catalogue, request)
    agent = "" if route else _agent(bench, pipeline, before)
    sources = {op.origin: op.name for op in before.ops}
    given = {(op.origin, op.name): op for op in before.ops}

    def edits() -> Iterator[tuple[Fault, Edit]]:
        for op in after.ops:
            # What a route makes of other dialects' ops is scaffolding. All that a pass makes is its own.
            subject = agent if bench.kind_of(agent) else sources.get(op.origin, "")
            where = route or ("" if subject == agent else agent)
            if bench.kind_of(subject):
                for kind, change, edit in _changes(bench, after, op, given.get((op.origin, op.name))):
                    yield Fault(kind, subject, where, change), edit

    return offers(after, edits(), lambda text: bench.opt(text, *flags))


def is_lowering(case: Case, request: Request) -> bool:
    """The command is what a case is about, and not a stage that prepares or assembles."""
    stages = (line for line in lines(case.text) if line.stage in ("lower", "apply"))
    commands = [command.arguments for line in stages for command in line.alternatives[0]]
    return request.arguments in commands and "".join(request.arguments).startswith(_PIPELINE)


def route_of(catalogue: Catalogue, request: Request) -> str:
    seen = request.arguments[0] + "\n" + re.sub(r"(?m)^//.*\n", "", request.input.decode())
    return next((route for route, sign in catalogue.conversions.items() if re.search(sign, seen)), "")


def _agent(bench: Bench, pipeline: str, source: Listing) -> str:
    """The first defined op in the script that a pipeline runs, or its last defined pass, or its last pass."""
    passes = re.findall(r"[\w.-]+(?![\w.(-])", re.sub(r"\{.*?\}", "", pipeline.removeprefix(_PIPELINE)))
    script = [op.name for op in source.ops if op.name.startswith("transform.")]
    return str([*filter(bench.kind_of, [*script, *passes[::-1]]), passes[-1]][0]) if passes else ""


def _changes(bench: Bench, listing: Listing, op: Op, given: Op | None) -> Iterator[tuple[str, str, Edit]]:
    """`given` is the op as it was in the input. What the pass left alone cannot be its fault."""
    label = op.name + op.attributes.get("callee", "")
    barrier = op.name in bench.catalogue.barriers
    if barrier or not (given or op.results or op.first != op.last or listing.ends_block(op)):
        yield "drop", label, op.erase
    if not given:
        for one, other, swapped in op.swaps():
            yield "operands", f"{label}/{one},{other}", swapped.write
        for *_, name in _neighbours(bench.catalogue.neighbours, op.name):
            yield "neighbour", f"{op.name}>{name}", replace(op, name=name).write
    for name, value in op.attributes.items():
        if given and given.attributes.get(name) == value:
            continue
        for old, new, text in [*bench.other_cases(value), *_entry_neighbours(bench.catalogue, name, value)]:
            write = op.with_attribute(name, text).write
            edit = partial(_call, listing, write, value, text) if name == "callee" else write
            yield "neighbour", f"{label}/{name}:{old}>{new}", edit
        if name not in bench.catalogue.bookkeeping and not _TYPE.match(value):
            for place, text in _off_by_one(value):
                for site in _sites(listing, op) if name == "value" and not op.operands else [label]:
                    yield "number", f"{site}/{name}.{place}", op.with_attribute(name, text).write


def _sites(listing: Listing, constant: Op) -> list[str]:
    """A constant is known by its first use, since its value differs from case to case."""
    uses = ((op, index) for op in listing.ops for index, v in enumerate(op.operands) if v in constant.results)
    return [f"{op.name}{op.attributes.get('callee', '')}#{index}" for op, index in uses][:1]


def _off_by_one(value: str) -> Iterator[tuple[str, str]]:
    """Each number is known by its position, and by its key if it has one."""
    for index, found in enumerate(found for found in _NUMBER.finditer(value) if found[1]):
        new = {"true": "false", "false": "true"}.get(found[1]) or str(int(found[1]) + 1)
        before, after = value[: found.start()], value[found.end() :]
        yield ":".join([str(index), *re.findall(r"(\w+) = \Z", before[-64:])]), before + new + after


def _entry_neighbours(catalogue: Catalogue, name: str, value: str) -> Iterator[tuple[str, str, str]]:
    for old, new, entry in _neighbours(catalogue.neighbours, f"{name} = {value}"):
        if entry.startswith(f"{name} = "):
            yield old.removeprefix(f"{name} = "), new.removeprefix(f"{name} = "), entry.partition(" = ")[2]


@cache
def _neighbours(lists: tuple[Sequence[str], ...], text: str) -> list[tuple[str, str, str]]:
    pairs = (pair for words in lists for pair in following(words) if pair[0] in text)
    changed = ((old, new, re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", new, text)) for old, new in pairs)
    return [found for found in changed if found[2] != text]


def _call(listing: Listing, write: Edit, old: str, new: str, lines: list[str]) -> None:
    """The other function is declared like the right one, unless the module has it."""
    write(lines)
    if not any(f'sym_name = "{new[1:]}"' in line for line in lines):
        for op in listing.ops:
            if op.attributes.get("sym_name") == f'"{old[1:]}"':
                declaration = "\n".join(listing.lines[op.first : op.last + 1])
                lines[op.last] += "\n" + declaration.replace(f'"{old[1:]}"', f'"{new[1:]}"')
