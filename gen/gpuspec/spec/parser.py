"""YAML's syntax, inside fixed limits.

Only `true`, `false`, `null` and decimal integers are special, so `no`, `0x10` and `1.10` stay text.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml

from .mistakes import KeyPath, Mistake, Mistakes, Place

MOST_DEPTH = 32
MOST_VALUES = 100_000
"""With aliases expanded."""

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
_BLANKS = {b"\t": "a tab, and YAML is indented with spaces", "\xa0".encode(): "a no-break space"}
_NEEDS_QUOTES = re.compile("cannot start any token|values are not allowed|did not find expected")


def parse(file: Path, content: bytes, mistakes: list[Mistake]) -> tuple[Any, dict[KeyPath, int]]:
    """The data, and the line of each value."""
    try:
        return _Builder(file, content, mistakes).build()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        near = b"".join(content.splitlines()[max(line - 1, 0) : line + 1])
        hint = "".join(f" (there is {what} here)" for blank, what in _BLANKS.items() if blank in near)
        if not hint and _NEEDS_QUOTES.search(error.problem or ""):
            hint = "; check the indentation, and quote text that has ': ' or starts with one of %@`{["
        mistake = Mistake(Place(file, line + 1), f"{error.problem} {error.context or ''}".strip() + hint)
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        mistake = Mistake(Place(file, line), f"{error.reason}; save the file as UTF-8 text")
    raise Mistakes([mistake])


class _Builder:
    """Works from events, because libyaml's own composer recurses without a limit."""

    def __init__(self, file: Path, content: bytes, mistakes: list[Mistake]) -> None:
        self._file, self._mistakes = file, mistakes
        self._events: Iterator[Any] = yaml.parse(content, yaml.CSafeLoader)
        self._lines: dict[KeyPath, int] = {(): 1}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._size = self._deepest = 0

    def build(self) -> tuple[Any, dict[KeyPath, int]]:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if data is not None:
                    self._refuse(event, "a file holds one YAML document")
                data = self._value(event, ())
        if not isinstance(data, dict):
            raise Mistakes([Mistake(Place(self._file), "expected keys and values")])
        return data, self._lines

    def _value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                self._refuse(event, f"*{event.anchor} names no finished anchor")
            value, size, depth = self._anchors[event.anchor]
            self._count(event, size, len(path) + depth)
            return value
        if event.tag:
            self._refuse(event, f"{event.tag} is a YAML tag; put quotes around text that starts with !")
        size, deepest, self._deepest = self._size, self._deepest, 0
        self._count(event, 1 + len(getattr(event, "value", "")) // 64, len(path))
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _plain(event.value)
        else:
            value = self._map(path) if isinstance(event, yaml.MappingStartEvent) else self._list(path)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size, self._deepest - len(path)
        self._deepest = max(deepest, self._deepest)
        return value

    def _list(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            self._lines[*path, len(items)] = _line(event)
            items.append(self._value(event, (*path, len(items))))
        return items

    def _map(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                self._refuse(event, "a key must be text; put quotes around a value that starts with {{")
            key = event.value
            if key in own:
                first = self._lines[*path, key]
                self._mistakes.append(Mistake(self._place(event), f"{key}: repeats the key on line {first}"))
            self._lines[*path, key] = _line(event)
            own[key] = self._value(next(self._events), (*path, key))
        merged = own.pop("<<", [])
        for inherited in merged if isinstance(merged, list) else [merged]:
            if not isinstance(inherited, dict):
                self._refuse(event, "<< takes a map or a list of maps")
            own = inherited | own
        return own

    def _count(self, event: Any, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if self._size > MOST_VALUES:
            self._refuse(event, f"over the limit of {MOST_VALUES} values, with aliases expanded")
        if depth > MOST_DEPTH:
            self._refuse(event, f"nested past the limit of {MOST_DEPTH} levels")

    def _place(self, event: Any) -> Place:
        return Place(self._file, _line(event))

    def _refuse(self, event: Any, cause: str) -> NoReturn:
        raise Mistakes([Mistake(self._place(event), cause)])


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _plain(text: str) -> str | int | bool | None:
    return int(text) if _INTEGER.fullmatch(text) else _WORDS.get(text, text)
