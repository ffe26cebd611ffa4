"""Explanations and verdicts as text for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from gpuspec.run.backend import Defect

from .explain import Explanation
from .library import Library
from .portability import Verdict

_MOST_OTHERS = 5


def explanation(library: Library, found: Explanation) -> Iterator[str]:
    yield f"error: {found.message}\n"
    for refusal in found.refusals[:1]:
        case, (refusing, accepting) = refusal.case, refusal.commands
        yield f"{'Rule' if found.exact else 'Nearest rule'} {case.subject}#{case.scenario}"
        yield indent(" ".join(case.doc.split()), "  ")
        yield f"\nRefused{f' by {refusing}' if refusing else ''}:\n{indent(refusal.refused.text, '  ')}"
        yield (
            f"\nAccepted by {accepting}\n"
            if accepting
            else f"\nAccepted:\n{indent(refusal.accepted.text, '  ')}\n"
        )
    if others := found.refusals[1 : _MOST_OTHERS + 1]:
        yield f"Other rules that fit: {', '.join(f'{r.case.subject}#{r.case.scenario}' for r in others)}\n"
    for name in found.entries:
        yield _entry(library, name)
    if not (found.refusals or found.entries):
        yield "No rule or known defect gives this error.\n"


def portability(
    library: Library, file: str, verdicts: Sequence[Verdict], routes: Sequence[str]
) -> Iterator[str]:
    for route in routes:
        tried = sum(len(verdict.op.lines) for verdict in verdicts if route in verdict.tried)
        problems = [problem for verdict in verdicts for problem in verdict.problems if problem.route == route]
        if tried or problems:
            count = sum(len(problem.op.lines) for problem in problems)
            yield f"{library.spec.routes[route].title} ({route}): {tried} tried, {count or 'none'} with a problem"
        for problem in problems:
            first, *more = problem.op.lines
            yield f"  {file}:{first}: {problem.op.name}{f' (and {len(more)} alike)' if more else ''} {problem.what}"
            yield from (f"    {_entry(library, name)}" for name in problem.entries)
    if untried := dict.fromkeys(verdict.op.name for verdict in verdicts if not verdict.tried):
        yield f"Not lowered, since they cannot stand alone on these targets: {', '.join(untried)}"


def _entry(library: Library, name: str) -> str:
    entry = library.entries[name]
    said = (
        f"Known defect {name}: {entry.title}"
        if isinstance(entry, Defect)
        else f"Unsupported, {name}: {entry.reason}"
    )
    return " ".join(said.split())
