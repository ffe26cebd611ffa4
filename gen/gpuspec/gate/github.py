"""The gate's findings as a pull request shows them. Text that is not ours appears only as code."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from gpuspec.compiled import Templates
from gpuspec.run.summary import printable

from .findings import Finding, groups

_MOST_LINES, _MOST_CHARACTERS = 60, 5000


def render(template: str, **variables: Any) -> str:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"code": code, "block": block}
    text = (Path(__file__).with_name("templates") / template).read_text(encoding="utf-8")
    return re.sub(r"\n{3,}", "\n\n", Templates(environment, __file__)[text].render(variables)).strip() + "\n"


def code(text: object) -> str:
    """A span, for use outside tables."""
    line = " ".join(printable(str(text)).split())[:300] or "?"
    fence, pad = _fence(line, 1), " " * ("`" in line)
    return f"{fence}{pad}{line}{pad}{fence}"


def block(text: str, language: str = "text") -> str:
    whole = printable(text).strip("\n")
    shown = "\n".join(whole[:_MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    fence = _fence(shown, 3)
    return f"{fence}{language}\n{shown}\n{fence}" + "\n\n(Cut short here.)" * (shown != whole)


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def annotations(findings: Sequence[Finding]) -> Iterator[str]:
    """Workflow commands, one for each cause. GitHub shows only the first few, so what blocks goes first."""
    for group in sorted(groups(findings), key=lambda group: not group.first.blocks):
        if place := group.first.place:
            file = str(place).rpartition(":")[0]
            more = f" and {len(group.findings) - 1} more" * (len(group.findings) > 1)
            where = f"file={_escaped(file, ':,')},line={place.line},title={group.first.category}"
            message = _escaped(f"{group.first.cause}\n{group.first.about}{more}")
            yield f"::{'error' if group.first.blocks else 'notice'} {where}::{message}"


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", printable(text))
