"""The tables of a subject's page of tests: a row for each case, and a column for each compiler or run."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from gpuspec.cases.malformed import MALFORMED
from gpuspec.cases.through import THROUGH
from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Compiler, Finding

from .matrix import STATES


@dataclass(frozen=True)
class CaseTable:
    kind: str
    """verification, lowering or execution."""
    route: str
    columns: list[str]
    rows: dict[str, dict[str, Finding]]
    """By the rest of the id, and then by column. Where runs disagree, the worst finding."""
    omitted: int
    """Cases of the robustness sweeps, which are listed only where they go wrong."""


def case_tables(
    library: Library,
    subject: str,
    findings: Sequence[Finding],
    borrowed: Sequence[Finding],
    compilers: Sequence[Compiler],
    routes: Collection[str],
) -> Iterator[CaseTable]:
    tables: dict[tuple[str, str], dict[str, dict[str, Finding]]] = {}

    def row(identifier: str, kind: str, route: str) -> dict[str, Finding]:
        kind = kind if kind in ("lowering", "execution") else "verification"
        name = identifier.removeprefix(f"{subject}/").removeprefix(f"{kind}/").removeprefix(f"{route}/")
        return tables.setdefault((kind, route), {}).setdefault(name, {})

    for case in library.cases(subject):
        row(case.id, case.kind, case.route)
    for finding in findings:
        cells = row(finding.id, finding.kind, finding.route)
        column = finding.run if finding.kind == "execution" else str(finding.compiler)
        cells[column] = min(cells.get(column, finding), finding, key=_severity)
    for finding in borrowed:
        tables.setdefault(("execution", finding.route), {})

    for kind in ("verification", "lowering", "execution"):
        for route in ("", *routes):
            if (rows := tables.get((kind, route))) is not None:
                runs = sorted({column for cells in rows.values() for column in cells})
                columns = runs if kind == "execution" else list(map(str, compilers))
                shown = {name: cells for name, cells in rows.items() if _is_telling(name, cells)}
                yield CaseTable(kind, route, columns, shown, len(rows) - len(shown))


def _is_telling(name: str, cells: dict[str, Finding]) -> bool:
    swept = name.startswith((f"{THROUGH}/", f"invalid/{MALFORMED}/"))
    return not swept or any(finding.state not in ("pass", "not-run") for finding in cells.values())


def _severity(finding: Finding) -> tuple[int, bool]:
    return STATES.index(finding.state), bool(finding.result and finding.result.skipped)
