"""Results as a person reads them in a terminal."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from gpuspec.device.verdict import Result, Status

STATUSES: tuple[Status, ...] = get_args(Status)
BAD = ("fail", "crash", "timeout", "error")


def failure(result: Result, command: Sequence[str]) -> str:
    """`command` is the start of a command line that would run the case."""
    exact = "^" + re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", result.id) + "$"
    again = shlex.join([*command, result.subject, "--filter", exact])
    detail = "\n".join(f"    {line}" for line in printable(result.detail).splitlines())
    return f"{result.status.upper()} {result.id} (stage {result.stage})\n{detail}\n  Reproduce: {again}\n"


def printable(text: str) -> str:
    """A compiler's output must not drive the terminal, or break an XML file."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", text)


def table(results: Sequence[Result]) -> Iterator[str]:
    """A row for each subject."""
    counts = Counter((result.subject, result.status) for result in results)
    totals = Counter(result.status for result in results)
    shown = [status for status in STATUSES if totals[status]]
    subjects = sorted({result.subject for result in results})
    width = max(map(len, ["total", *subjects]))

    def row(name: str, cells: Sequence[object]) -> str:
        return name.ljust(width) + "".join(f"{cell or '':>13}" for cell in cells).rstrip()

    yield row("", shown)
    for subject in subjects:
        yield row(subject, [counts[subject, status] for status in shown])
    yield row("total", [totals[status] for status in shown])


def cause(result: Result) -> str:
    """The line of a failure that says most, without what differs from case to case."""
    lines = printable(result.detail).splitlines() or [""]
    line = next((line for line in lines if re.search("error:|Assertion", line)), lines[0])
    return re.sub(r"^.*?error: ", "", line if result.stage != "expect" else lines[0])[:160]


def by_cause(results: Sequence[Result], shown: int = 3) -> Iterator[str]:
    groups: dict[tuple[str, str, str], list[str]] = {}
    for result in results:
        groups.setdefault((result.status, result.stage, cause(result)), []).append(result.id)
    for (status, stage, why), ids in sorted(groups.items(), key=lambda group: -len(group[1])):
        yield f"{len(ids)} x {status} at stage {stage}: {why}"
        yield from (f"    {identifier}" for identifier in ids[:shown])
