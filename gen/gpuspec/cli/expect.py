import sys
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.verdict import BAD
from gpuspec.errors import BadInput
from gpuspec.gate.expect import draft, excusable
from gpuspec.gate.merge import merge
from gpuspec.run.summary import by_cause, printable


def command(files: Annotated[list[Path], typer.Argument(help="The result files of one backend.")]) -> None:
    """Print a draft of the expectations that would excuse a run's failures."""
    run, *others = merge(files)
    if others:
        raise BadInput(f"expectations are for one backend, and these are of {run.name} and {others[0].name}")
    if run.holes:
        raise BadInput(f"{run.holes[0]}, so a glob could take in cases that pass")
    print(draft(run.results), end="")
    if left := [result for result in run.results if result.status in BAD and not excusable(result)]:
        print(printable("\n".join(["No entry can excuse these:", *by_cause(left)])), file=sys.stderr)
