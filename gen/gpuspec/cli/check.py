from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.cases.audit import audit
from gpuspec.cases.coverage import Coverage
from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM
from gpuspec.paths import OPDEFS
from gpuspec.run.backend import BACKENDS, load_backend
from gpuspec.run.expectations import all_expectations
from gpuspec.spec.load import read_folder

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
    audited = audit(read_folder(opdefs), subjects or ())
    print(*_table(audited.covered), sep="\n")
    problems = audited.problems
    if not subjects and opdefs == OPDEFS:
        from gpuspec.guides.check import check

        for backend in BACKENDS.glob("*.yaml"):
            list(all_expectations(load_backend(backend)[1]))
        problems += check().mistakes
    if tablegen:
        from gpuspec.gate.drift import drift

        problems += drift(audited.spec, tablegen, whole=not subjects)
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
