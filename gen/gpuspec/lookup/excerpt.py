"""IR cut down to what a reader needs, with the lines that matter marked."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from textwrap import dedent

from gpuspec.cases.case import Case

_WIDEST = 180
_GAP = "// ..."


@dataclass(frozen=True)
class Excerpt:
    text: str
    marked: tuple[int, ...] = ()
    """Line numbers, from 1."""


def changed(text: str, other: str, names_matter: bool = True) -> set[int]:
    """The indices of the lines that the other text lacks."""
    return {index for _, new in _edits(other, text, names_matter) for index in new}


def differences(before: str, after: str) -> tuple[Excerpt, int, int]:
    """New lines are marked, and lost ones stay as comments. With the number of each."""
    old, lines = rows(before), rows(after)
    edits = _edits(before, after, names_matter=False)
    merged: list[tuple[str, str]] = [("", line) for line in lines]
    for lost, new in reversed(edits):
        comments = [("-", re.sub(r"^( *)", r"\1// - ", old[index])) for index in lost]
        merged[new.start : new.stop] = comments + [("+", lines[index]) for index in new]
    added = {index for index, (sign, _) in enumerate(merged) if sign == "+"}
    near = {index + step for index, (sign, _) in enumerate(merged) if sign for step in range(-3, 4)}
    return keeping("\n".join(line for _, line in merged), near, added), len(added), len(merged) - len(lines)


def _edits(before: str, after: str, names_matter: bool) -> list[tuple[range, range]]:
    def keys(ir: str) -> list[str]:
        return [" ".join((s if names_matter else re.sub(r"%[\w#:-]*\w", "%", s)).split()) for s in rows(ir)]

    opcodes = SequenceMatcher(None, keys(before), keys(after), autojunk=False).get_opcodes()
    return [(range(*spans[:2]), range(*spans[2:])) for tag, *spans in opcodes if tag != "equal"]


def rows(text: str) -> list[str]:
    return text.rstrip().splitlines()


def form_line(case: Case) -> list[int]:
    """The index of the line at which the form starts, unless it is the whole program."""
    first = case.form.strip().partition("\n")[0]
    return [index for index, line in enumerate(rows(case.ir)) if first in line and case.form != case.ir][:1]


def around(
    text: str, marked: Collection[int], context: int, whole_up_to: int = 0, also: Collection[int] = ()
) -> Excerpt:
    """The marked lines with some around them. A short text, or one with no mark, is kept whole."""
    count = len(rows(text))
    if count <= whole_up_to or not marked:
        return keeping(text, range(count), marked)
    return keeping(
        text, {at + step for at in marked for step in range(-context, context + 1)} | {*also}, marked
    )


def keeping(text: str, kept: Collection[int], marked: Collection[int] = ()) -> Excerpt:
    lines = rows(text)
    shown: list[tuple[str, bool]] = []
    for keep, group in groupby(range(len(lines)), kept.__contains__):
        run = list(group)
        if keep:
            shown += [(_shortened(lines[index]), index in marked) for index in run]
        elif run[0] > 0 and run[-1] < len(lines) - 1:
            shown.append((_indent([lines[run[0]], lines[run[-1] + 1]]) + _GAP, False))
    numbers = tuple(number for number, (_, mark) in enumerate(shown, 1) if mark)
    return Excerpt(dedent("\n".join(line for line, _ in shown)), numbers)


def _indent(lines: Sequence[str]) -> str:
    return " " * max(len(line) - len(line.lstrip()) for line in lines)


def _shortened(line: str) -> str:
    """Long lists and strings are nearly always a target's description or its binary."""
    if len(line) > _WIDEST:
        line = re.sub(r'"((?:[^"\\]|\\.)*)"', lambda m: '"..."' if len(m[1]) > 80 else m[0], line)
        line = re.sub(r"\[\w+(?:, \w+){3,}\]", lambda m: "[...]" if len(m[0]) > 80 else m[0], line)
    return line.rstrip()
