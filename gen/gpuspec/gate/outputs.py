"""How two compilers' outputs differ, leaving out the names that they give to values and blocks."""

import difflib
import re
from collections import Counter

_NAME = re.compile(r"[%^][\w$.-]+")
_OP = re.compile(r'(?m)^ *(?:%[^=\n]* = )?"?([a-z]\w*(?:\.\w+)+)')
_WORD = re.compile(r"(?<![\w%^.$-])[#!@]?[A-Za-z_][\w.]{0,39}")
_MARK = re.compile(r"[^\w\s%]")
_SHOWN = 4


def same(before: bytes, after: bytes) -> bool:
    return before == after or _numbered(before) == _numbered(after)


def cause(before: bytes, after: bytes) -> str:
    """The kinds of op that went and came, or else the words, or else the punctuation."""
    old, new = _text(before), _text(after)
    for split in (_OP.findall, _WORD.findall, _MARK.findall):
        counts = Counter(split(old)), Counter(split(new))
        gone, come = sorted(counts[0] - counts[1]), sorted(counts[1] - counts[0])
        if gone or come:
            changes = (("loses", gone), ("gains", come))
            return "; ".join(f"{how} {_few(words)}" for how, words in changes if words)
    return "the same words, with other numbers or in another order"


def diff(before: bytes, after: bytes) -> str:
    """Lines that differ only in names are left out, unless there are no others."""
    old, new = _text(before).splitlines(), _text(after).splitlines()
    unnamed = [[_NAME.sub("%", line) for line in lines] for lines in (old, new)]
    compared = unnamed if unnamed[0] != unnamed[1] else [old, new]
    shown = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, compared[0], compared[1]).get_opcodes():
        if tag != "equal":
            shown += [f"- {line.strip()}" for line in old[a:b]] + [f"+ {line.strip()}" for line in new[c:d]]
    return "\n".join(shown)


def _text(output: bytes) -> str:
    return output.decode(errors="replace").strip()


def _numbered(output: bytes) -> str:
    numbers: dict[str, str] = {}
    return _NAME.sub(lambda name: numbers.setdefault(name[0], f"%{len(numbers)}"), _text(output))


def _few(words: list[str]) -> str:
    return ", ".join(words[:_SHOWN]) + " and others" * (len(words) > _SHOWN)
