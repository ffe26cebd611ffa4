"""The tables of a subject's page of tests: one row for each case, and one column for each release or device."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Finding

from .matrix import STATES


@dataclass(frozen=True)
class CaseTable:
    kind: str
    """verification, lowering or execution."""
    route: str
    columns: list[str]
    rows: dict[str, dict[str, Finding]]
    """By the rest of the id, and then by column. Where runs disagree, the worst finding."""


def case_tables(
    library: Library,
    subject: str,
    findings: Sequence[Finding],
    borrowed: Sequence[Finding],
    releases: Sequence[int],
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
        column = finding.run if finding.kind == "execution" else f"MLIR {finding.release}"
        cells[column] = min(cells.get(column, finding), finding, key=_severity)
    for finding in borrowed:
        tables.setdefault(("execution", finding.route), {})

    for kind in ("verification", "lowering", "execution"):
        for route in ("", *library.spec.routes):
            if (rows := tables.get((kind, route))) is not None:
                runs = sorted({column for cells in rows.values() for column in cells})
                yield CaseTable(
                    kind, route, runs if kind == "execution" else [f"MLIR {r}" for r in releases], rows
                )


def _severity(finding: Finding) -> tuple[int, bool]:
    return STATES.index(finding.state), bool(finding.result and finding.result.skipped)
