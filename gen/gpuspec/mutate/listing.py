"""IR in the generic form, which is regular enough to read and to edit a line at a time."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from gpuspec.cases.generic import split_list

Edit = Callable[[list[str]], None]
"""Changes lines in place. It may put several lines in one, so that the others keep their numbers."""

_HEAD = re.compile(r' *(?:(%\w+)(?::(\d+))? = )?"([\w.]+)"\(([^)]*)\)(\[[^\]]*\])?(?: <\{(.*)\}>)?(.*)')
_TAIL = re.compile(r"(?: \{(.*)\})? : (\(.*?)(?: loc\((.*)\))?")
_REMEMBERED = 10_000
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


@dataclass(frozen=True)
class Op:
    name: str
    results: tuple[str, ...]
    operands: tuple[str, ...]
    successors: str
    properties: dict[str, str]
    """Each value is empty for a unit attribute."""
    parents: tuple[str, ...]
    first: int
    last: int = 0
    """Its lines. They differ if it has regions."""
    discardable: dict[str, str] | None = None
    operand_types: tuple[str, ...] = ()
    result_types: tuple[str, ...] = ()
    origin: str = ""
    """The line and column of the source that it comes from."""

    @property
    def attributes(self) -> dict[str, str]:
        return self.properties | (self.discardable or {})

    def with_attribute(self, name: str, value: str | None) -> "Op":
        def changed(entries: dict[str, str]) -> dict[str, str]:
            pairs = ((key, value if key == name else old) for key, old in entries.items())
            return {key: new for key, new in pairs if new is not None}

        return replace(self, properties=changed(self.properties), discardable=changed(self.discardable or {}))

    def write(self, lines: list[str]) -> None:
        count = f":{len(self.results)}" * (len(self.results) > 1)
        defined = f"{self.results[0].partition('#')[0]}{count} = " if self.results else ""
        head = f'{defined}"{self.name}"({", ".join(self.operands)}){self.successors}'
        head += f" <{_braced(self.properties)}>" if self.properties else ""
        tail = f" {_braced(self.discardable)}" if self.discardable else ""
        tail += f" : ({', '.join(self.operand_types)}) -> ({', '.join(self.result_types)})"
        if self.first == self.last:
            lines[self.first] = head + tail
        else:
            lines[self.first], lines[self.last] = head + " ({", "})" + tail

    def erase(self, lines: list[str]) -> None:
        lines[self.first : self.last + 1] = [""] * (self.last + 1 - self.first)

    def swaps(self) -> Iterator[tuple[int, int, "Op"]]:
        """Each operand exchanged with the next one of its type."""
        for one, kind in enumerate(self.operand_types):
            if kind in self.operand_types[one + 1 :]:
                other, values = self.operand_types.index(kind, one + 1), list(self.operands)
                values[one], values[other] = values[other], values[one]
                if values[one] != values[other]:
                    yield one, other, replace(self, operands=tuple(values))


class Listing:
    def __init__(self, text: bytes) -> None:
        self.lines = text.decode().split("\n")
        self.ops = sorted(_ops(self.lines), key=lambda op: op.first)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        lines = list(self.lines)
        for edit in edits:
            edit(lines)
        return "\n".join(lines).encode()

    def is_referred_to(self, op: Op) -> bool:
        name = op.attributes.get("sym_name", "").strip('"')
        return bool(name) and re.search(rf"@{re.escape(name)}\b", "\n".join(self.lines)) is not None

    def ends_block(self, op: Op) -> bool:
        return self.lines[op.last + 1].lstrip().startswith(("}", "^"))


def read_head(line: str, number: int = 0, parents: Sequence[str] = ()) -> tuple[Op, str] | None:
    """The op that starts on a line, without its types, and the rest of the line."""
    if not (found := _HEAD.fullmatch(line)):
        return None
    value, count, name, operands, successors, properties, rest = found.groups("")
    results = tuple(f"{value}#{n}" for n in range(int(count))) if count else (value,) if value else ()
    values = tuple(split_list(operands))
    return Op(name, results, values, successors, _entries(properties), tuple(parents), number), rest


def _ops(lines: Sequence[str]) -> Iterator[Op]:
    around: list[Op] = []
    for number, line in enumerate(lines):
        if line.lstrip().startswith("})"):
            op, rest = around.pop(), line.lstrip()[2:]
        elif head := read_head(line, number, [op.name for op in around]):
            op, rest = head
        else:
            continue
        if rest == " ({":
            around.append(op)
        elif tail := _TAIL.fullmatch(rest):
            taken, returned = _signature(tail[2])
            yield replace(
                op,
                last=number,
                discardable=_entries(tail[1] or ""),
                operand_types=taken,
                result_types=returned,
                origin="".join(re.findall(r":\d+:\d+", tail[3] or "")[:1]),
            )


@lru_cache(_REMEMBERED)
def _signature(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    # With a comma before each arrow, split_list finds the one that no bracket encloses.
    sides = split_list(text.replace(" -> ", ",-> "))
    taken, returned = (side.replace(",-> ", " -> ") for side in (sides[0], sides[1].removeprefix("-> ")))
    returned = returned[1:-1] if returned.startswith("(") else returned
    return tuple(split_list(taken[1:-1])), tuple(split_list(returned))


@lru_cache(_REMEMBERED)
def _entries(text: str) -> dict[str, str]:
    strings = iter(_STRING.findall(text))
    items = (re.sub("\0", lambda _: next(strings), item) for item in split_list(_STRING.sub("\0", text)))
    return {name: value for name, _, value in (item.partition(" = ") for item in items)}


def _braced(entries: dict[str, str]) -> str:
    return "{" + ", ".join(f"{name} = {value}" if value else name for name, value in entries.items()) + "}"
