from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.cases.coverage import Coverage, coverage
from gpuspec.cases.generate import generate, load_cases
from gpuspec.cases.variants import Setting
from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM
from gpuspec.paths import OPDEFS
from gpuspec.toolchain.inspection import parse_all

from . import _options as options


def command(
    subjects: options.Subjects = None,
    tablegen: Annotated[
        Path | None,
        typer.Option(metavar="INCLUDE_DIR", help="Compare with TableGen, installed or in a checkout."),
    ] = None,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Find mistakes in the definitions, holes in what they test, wrong guides, and drift from TableGen."""
    spec, cases = load_cases(opdefs, Setting(), subjects or ())
    for name, route in spec.routes.items():
        if route.execute:
            cases += generate(spec, Setting(route=name), ["execution"])
    distinct = list({case.id: case for case in cases}.values())
    covered = coverage(
        spec, distinct, parse_all((case.valid or case.ir for case in distinct), spec.documents)
    )
    print(*_table(covered), sep="\n")
    problems = [hole for subject in covered for hole in subject.holes(spec)]
    if not subjects and opdefs == OPDEFS:
        from gpuspec.guides.check import check

        problems += check().mistakes
    if tablegen:
        from gpuspec.gate.drift import drift

        problems += drift(spec, tablegen, whole=not subjects)
    print(*problems, f"{len(problems) or 'No'} problem{'s' * (len(problems) != 1)}.", sep="\n")
    raise typer.Exit(DOES_NOT_CONFORM if problems else CONFORMS)


def _table(covered: Sequence[Coverage]) -> Iterator[str]:
    width = max(len(subject.subject) for subject in covered)

    def row(name: str, subjects: Sequence[Coverage]) -> str:
        cells = [str(sum(subject.cases for subject in subjects))]
        for part in ("rules", "variants", "kinds"):
            points = [point for subject in subjects for point in getattr(subject, part).values()]
            cells.append(f"{sum(points)}/{len(points)}" if points else "")
        return name.ljust(width) + "".join(f"{cell:>11}" for cell in cells)

    yield " " * width + "".join(f"{heading:>11}" for heading in ("cases", "rules", "variants", "kinds"))
    yield from (row(subject.subject, [subject]) for subject in covered)
    yield row("total", covered)
