from pathlib import Path
from typing import Annotated

import typer

from gpuspec.errors import BadInput, CouldNotRun
from gpuspec.lookup import report
from gpuspec.lookup.library import Library
from gpuspec.lookup.occurrences import occurrences
from gpuspec.lookup.portability import Judge
from gpuspec.paths import OPDEFS

from . import _options as options
from ._text import read_text


def command(
    file: Annotated[Path, typer.Argument(help="MLIR text, or - for standard input.")],
    route: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this target.")] = None,
    subgroup_size: Annotated[int, typer.Option(min=1, max=128, help="Of a SPIR-V target.")] = 32,
    backend: options.BackendName = "default",
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Tell which ops of a program will not lower, or are known to be wrong, on each target."""
    source = read_text(file)
    library = Library(opdefs, backend=backend)
    routes = route or list(library.spec.routes)
    if unknown := set(routes) - library.spec.routes.keys():
        raise BadInput(f"{', '.join(sorted(unknown))}: the routes are {', '.join(library.spec.routes)}")
    (ops,) = occurrences([source], [name for name, it in library.spec.definitions.items() if it.kind == "op"])
    if isinstance(ops, str):
        raise BadInput(f"{file}:{ops}")
    judge = Judge(library, routes, subgroup_size)
    verdicts = [verdict for op in ops for verdict in judge.verdicts(op)]
    for line in report.portability(library, str(file), verdicts):
        print(line)
    if any(verdict.failure for verdict in verdicts):
        raise typer.Exit(1)
    if not any(verdict.tried for verdict in verdicts):
        raise CouldNotRun(f"{file} has no op that can be tried on these targets")
