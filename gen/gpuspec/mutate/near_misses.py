"""The ways in which one emitted op can be nearly right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from .catalogue import Catalogue
from .fault import Bench, following
from .listing import Edit, Listing, Op

_NUMBER = re.compile(r'"(?:[^"\\]|\\.)*"|(?<![\w.#-])(-?\d+(?![\w.])|true\b|false\b)')
_SIGNATURE = ("sym_name", "function_type")
"""Changing one of these alone makes no valid IR."""
_TYPE = re.compile(r"!|memref<|vector<|\(")


def near_misses(bench: Bench, listing: Listing, op: Op, given: Op | None) -> Iterator[tuple[str, str, Edit]]:
    """`given` is the op as it was in the input. What the pass left alone cannot be its fault."""
    label = op.name + op.attributes.get("callee", "")
    barrier = op.name in bench.catalogue.barriers
    needed = op.results or op.first != op.last or listing.ends_block(op) or listing.is_referred_to(op)
    if barrier or not (given or needed):
        yield "drop", label, op.erase
    if not given:
        for one, other, swapped in op.swaps():
            yield "operands", f"{label}/{one},{other}", swapped.write
        for *_, name in _neighbours(bench.catalogue.neighbours, op.name):
            yield "neighbour", f"{op.name}>{name}", replace(op, name=name).write
    for name, value in op.attributes.items():
        if name in _SIGNATURE or (given and given.attributes.get(name) == value):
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
