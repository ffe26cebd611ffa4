import time
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.results import superseding
from gpuspec.paths import OPDEFS
from gpuspec.run.devices import opening
from gpuspec.run.selection import Selection

from . import _options as options


def command(
    subjects: options.Subjects = None,
    backend: options.BackendName = "default",
    opt: options.Opt = None,
    kinds: options.Kinds = options.ALL_KINDS,
    pattern: options.Filter = "",
    workers: options.Workers = options.CORES,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a result file.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    details: Annotated[int, typer.Option(min=0, help="How many failures to show in full.")] = 10,
    thorough: options.Thorough = False,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Run the conformance suite."""
    started = time.monotonic()
    selection = Selection(opdefs, backend, opt, subjects or (), kinds.split(","), pattern, thorough)
    with superseding(json, junit), opening(selection, workers) as devices:
        from ._running import conclude, execute  # Imported while the devices open.

        run = execute(selection, workers, devices, json, junit)
    raise typer.Exit(conclude(run, details, started))
