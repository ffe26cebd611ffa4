"""Holds the output that a page shows to the real one."""

import re

_GAP = "..."
_SHOWN = 160


def mismatch(shown: str, real: str) -> str | None:
    """Spacing is free. A line of `...` stands for any lines, and `...` in a line for any text in it."""
    lines = _lines(real)
    reached = {0}  # Each way of matching so far, as the number of lines that it has used.
    for line in _lines(shown):
        if line == _GAP:
            reached = set(range(min(reached), len(lines) + 1))
            continue
        pattern = re.compile(".*".join(map(re.escape, line.split(_GAP))))
        onward = {at + 1 for at in reached if at < len(lines) and pattern.fullmatch(lines[at])}
        if not onward:
            there = "".join(lines[min(reached) :][:1])[:_SHOWN] if len(reached) == 1 else ""
            return f"the output has {f'`{there}` in place of' if there else 'no'} `{line}`"
        reached = onward
    return None if len(lines) in reached else f"the output goes on with `{lines[max(reached)][:_SHOWN]}`"


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]
