"""How two compilers' outputs differ, leaving out names of values, runs of spaces and timings."""

import difflib
import re
from collections import Counter

from gpuspec.run.summary import GAP

_NAME = re.compile(r"[%^][\w$.-]+")
_OP = re.compile(r'(?m)^ *(?:%[^=\n]* = )?"?([a-z]\w*(?:\.\w+)+)')
_WORD = re.compile(r"(?<![\w%^.$-])[#!@]?[A-Za-z_][\w.]{0,39}")
_MARK = re.compile(r"[^\w\s%]")
_UNSTEADY = re.compile(r"(?<=\S ) +|(?<=TimeInMs = )\d+")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_SHOWN = 4
_WIDTH = 240


def same(before: bytes, after: bytes) -> bool:
    return before == after or _numbered(before) == _numbered(after)


def cause(before: bytes, after: bytes) -> str:
    """The kinds of op that went and came, or else the words, or else the punctuation."""
    old, new = (_STRING.sub(_short, _numbered(output)) for output in (before, after))
    if old == new:
        return "the code in a binary differs"
    if old.replace(" ", "") == new.replace(" ", ""):
        return "only the spacing differs"
    for split in (_OP.findall, _WORD.findall, _MARK.findall):
        counts = Counter(split(old)), Counter(split(new))
        gone, come = sorted(counts[0] - counts[1]), sorted(counts[1] - counts[0])
        if gone or come:
            changes = (("loses", gone), ("gains", come))
            return "; ".join(f"{how} {_few(words)}" for how, words in changes if words)
    line = next((a for a, b in zip(old.splitlines(), new.splitlines(), strict=False) if a != b), "")
    return "other numbers, or another order" + "".join(f", at {op}" for op in _OP.findall(line))


def diff(before: bytes, after: bytes) -> str:
    """Lines that differ only in names are left out, unless there are no others."""
    old, new = _text(before).splitlines(), _text(after).splitlines()
    unnamed = [[_NAME.sub("%", line) for line in lines] for lines in (old, new)]
    compared = unnamed if unnamed[0] != unnamed[1] else [old, new]
    shown = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, compared[0], compared[1]).get_opcodes():
        if tag != "equal":
            shown += _excerpts("-", old[a:b], new[c:d]) + _excerpts("+", new[c:d], old[a:b])
    return "\n".join(shown)


def _excerpts(sign: str, lines: list[str], others: list[str]) -> list[str]:
    """A long line is shown around the place where it parts from its counterpart."""
    shown = []
    for line, other in zip(lines, [*others, *[""] * len(lines)], strict=False):
        parting = next((at for at, pair in enumerate(zip(line, other, strict=False)) if len({*pair}) > 1), 0)
        start = max(0, parting - _WIDTH // 3) if len(line) > _WIDTH else 0
        end = start + _WIDTH
        shown.append(f"{sign} {GAP * (start > 0)}{line[start:end].strip()}{GAP * (end < len(line))}")
    return shown


def _short(string: re.Match[str]) -> str:
    return string[0] if len(string[0]) < _WIDTH else '""'


def _text(output: bytes) -> str:
    return _UNSTEADY.sub("", output.decode(errors="replace").strip())


def _numbered(output: bytes) -> str:
    numbers: dict[str, str] = {}
    return _NAME.sub(lambda name: numbers.setdefault(name[0], f"%{len(numbers)}"), _text(output))


def _few(words: list[str]) -> str:
    return ", ".join(words[:_SHOWN]) + " and others" * (len(words) > _SHOWN)
