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
        other = found.on_line and case.subject not in found.on_line and case.subject not in found.message
        title = "Nearest rule" if other or not found.exact else "Rule"
        yield f"{title} {case.subject}#{case.scenario}"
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
        yield from (_outline(library, name) for name in found.on_line)


def _outline(library: Library, name: str) -> str:
    it, constraints = library.spec.definitions[name], library.spec.constraints
    values = [f"{key}: {constraints[v.constraint].doc}" for key, v in (it.operands | it.results).items()]
    return f"{name} is written:\n" + indent("\n".join([it.syntax.strip(), *values]), "  ") + "\n"


def portability(library: Library, file: str, verdicts: Sequence[Verdict]) -> Iterator[str]:
    yield f"With the {library.toolchain.identity.name} {library.toolchain.identity.version}:"
    for route in dict.fromkeys(verdict.route for verdict in verdicts):
        own = [v for v in verdicts if v.route == route and (v.tried or v.entries)]
        if own:
            tried = sum(len(v.op.lines) for v in own if v.tried)
            failing = sum(len(v.op.lines) for v in own if v.failure)
            yield f"{library.spec.routes[route].title}: {tried - failing} of {tried} ops compile"
        for verdict in (v for v in own if v.failure or v.entries):
            first, *more = verdict.op.lines
            name = verdict.op.name + (f" (and {len(more)} alike)" if more else "")
            yield f"  {file}:{first}: {name} {verdict.failure or 'may meet a known defect'}"
            unsure = "Perhaps: " if verdict.failure and verdict.entries[1:] else ""
            yield from (f"    {unsure}{_entry(library, entry)}" for entry in verdict.entries)
    reached = {id(v.op) for v in verdicts if v.tried}
    if untried := dict.fromkeys(v.op.name for v in verdicts if id(v.op) not in reached):
        yield f"Not tried, since they do not stand alone on these targets: {', '.join(untried)}"


def _entry(library: Library, name: str) -> str:
    entry = library.entries[name]
    said = (
        f"Known defect {name}: {entry.title}"
        if isinstance(entry, Defect)
        else f"Unsupported, {name}: {entry.reason}"
    )
    return " ".join(said.split())
