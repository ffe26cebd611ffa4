"""Results as a person reads them in a terminal."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from gpuspec.cases.case import Case
from gpuspec.cases.patterns import readable
from gpuspec.device.verdict import Result, Status

STATUSES: tuple[Status, ...] = get_args(Status)
GAP = "\N{HORIZONTAL ELLIPSIS}"
_PARTICULAR = re.compile(
    r"\{\{.*?\}\}+|\[\[.*?\]\]+"  # parts of a FileCheck pattern
    r"|(?:\b(?:memref|vector|tensor)|![\w.]+)<(?:[^<>]|<[^<>]*>)*>|\b(?:[su]?i\d+|b?f\d\d)\b"  # types
    r"|%\w+|(?<![\w.])-?\d[\w.]*|\N{REPLACEMENT CHARACTER}"  # values and numbers
)


def reproducer(result: Result | Case, command: Sequence[str]) -> str:
    """`command` is the start of a command line that would run the case."""
    exact = "^" + re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", result.id) + "$"
    return shlex.join([*command, result.subject, "--filter", exact])


def failure(result: Result, command: Sequence[str], advice: Iterable[str]) -> str:
    detail = [f"    {line}" for line in printable(readable(result.detail)).splitlines()]
    notes = [f"  {note}" for note in (*advice, f"Reproduce: {reproducer(result, command)}")]
    return "\n".join([f"{result.status.upper()} {result.id} (stage {result.stage})", *detail, *notes, ""])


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


def cause_of(detail: str) -> str:
    """The line of a failure that says most, with a gap for whatever differs from case to case."""
    detail = detail.partition("\nThis is not the listed failure")[0]
    mismatch, _, said = printable(detail).rpartition("\nActual:")
    telling = re.search(r"Assertion .*|LLVM ERROR: .*|UNREACHABLE|(?<=error: )\S.*", said)
    line = telling[0] if telling else (mismatch or said).strip().partition("\n")[0]
    return re.sub(f"{GAP}(?:[ ,x]*{GAP})+", GAP, _PARTICULAR.sub(GAP, line[:400]))[:160].strip()


def cause(result: Result) -> str:
    """Wrong values say nothing of why they are wrong, so they are told apart by subject."""
    return f"{result.subject}: " * (result.stage == "compare") + cause_of(result.detail)


def grouped(results: Sequence[Result]) -> list[list[Result]]:
    """By status, stage and cause, with the largest group first."""
    groups: dict[tuple[str, str, str], list[Result]] = {}
    for result in sorted(results, key=lambda result: result.id):
        groups.setdefault((result.status, result.stage, cause(result)), []).append(result)
    return sorted(groups.values(), key=len, reverse=True)


def by_cause(results: Sequence[Result], shown: int = 3) -> Iterator[str]:
    for group in grouped(results):
        yield f"{len(group)} x {group[0].status} at stage {group[0].stage}: {cause(group[0])}"
        yield from (f"    {result.id}" for result in group[:shown])
