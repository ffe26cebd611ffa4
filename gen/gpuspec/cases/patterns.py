"""Patterns, which read like IR, turned into the few directives on which both FileChecks agree.

Each line must match within one line of output, in order. `%name` stands for the same value wherever it
appears, `%_` for any value, `...` for any text and `..` for text that names no value. A line that starts
with `not ` must not match between its neighbours. One that ends with `$` must reach the line's end.
"""

import re
from collections.abc import Iterable, Iterator

_VALUE = "%[-A-Za-z0-9_#]+"
_GAPS = {"...": "\0{{.*}}", "..": "\0{{[^%]*}}"}
_WORD_ENDS = "{{[^A-Za-z0-9_]|$}}"
_LINE_ENDS = "{{ *$}}"
_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*"|%\w+)')
_DEFINES = re.compile(r"%(\w+) = ")
_OPENS_BLOCK = re.compile(r"[\[{]{2,}|[\[{]\Z")


def directives(prefix: str, pattern: str) -> Iterator[str]:
    bound: set[str] = set()
    for line in filter(None, map(str.strip, pattern.splitlines())):
        if line.startswith("not "):
            yield f"{prefix}-NOT: {_translate(line[4:], bound, capture=False)}"
        else:
            if defined := _DEFINES.match(line):
                bound.discard(defined[1])
            yield f"{prefix}: {_translate(line, bound, capture=True)}"


def fragment(text: str) -> str:
    """For a diagnostic, in which only `...` is special."""
    return _join(_with_gaps(" ".join(text.split())))


def readable(complaint: str) -> str:
    """FileCheck's complaint, with each directive spelt as the pattern that it came from."""
    expected, divider, actual = complaint.partition("\nActual:")
    if divider:
        gaps = {syntax[1:]: gap for gap, syntax in _GAPS.items()}
        for syntax, written in (gaps | {_WORD_ENDS: "", _LINE_ENDS: "$", f"{{{{{_VALUE}}}}}": "%_"}).items():
            expected = expected.replace(syntax, written)
        expected = re.sub(rf"\[\[_(\w+)(?::{re.escape(_VALUE)})?\]\]", r"%\1", expected)
        expected = re.sub(r"\{\{((?:\\[\[{])+)\}\}", lambda brackets: brackets[1][1::2], expected)
        expected = re.sub(r"(?m)^// [A-Z]+(-NOT)?: ", lambda head: "  not " if head[1] else "  ", expected)
    return expected + divider + actual


def _translate(line: str, bound: set[str], capture: bool) -> str:
    pieces: list[str] = []
    for token in _TOKEN.split(line.removesuffix("$").rstrip()):
        name = token[1:]
        if not re.fullmatch(r"%\w+", token):
            pieces += _with_gaps(token)
        elif name in bound:
            pieces.append(f"\0[[_{name}]]")
        elif name == "_" or not capture:
            pieces.append(f"\0{{{{{_VALUE}}}}}")
        else:
            bound.add(name)
            pieces.append(f"\0[[_{name}:{_VALUE}]]")
    # Without an ending, i1 would match i16 and %1 would match %12.
    ending = _LINE_ENDS if line.endswith("$") else _WORD_ENDS if re.search(r"\w\Z", line) else ""
    return _join([*pieces, "\0" + ending] if ending else pieces)


def _with_gaps(text: str) -> list[str]:
    return [_GAPS.get(piece, piece) for piece in re.split(r"(\.{2,3})", text)]


def _join(pieces: Iterable[str]) -> str:
    """Pieces that start with NUL are FileCheck's syntax. Others are text, and must not look like it."""
    return "".join(
        piece[1:] if piece.startswith("\0") else _OPENS_BLOCK.sub(_escaped, piece) for piece in pieces
    )


def _escaped(brackets: re.Match[str]) -> str:
    return "{{" + "".join(f"\\{bracket}" for bracket in brackets[0]) + "}}"
