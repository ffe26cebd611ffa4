from pathlib import Path
from typing import Annotated

import typer

from gpuspec.cache import cache_dir
from gpuspec.device.bundle import BundleTooLarge, write_bundle
from gpuspec.device.results import exit_status
from gpuspec.device.verdict import BAD
from gpuspec.errors import BadInput
from gpuspec.paths import OPDEFS
from gpuspec.run import summary
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run

from . import _options as options
from ._progress import progress_bar


def command(
    file: Annotated[Path, typer.Argument(help="The bundle to write.")],
    backend: options.BackendName,
    subjects: options.Subjects = None,
    opt: options.Opt = None,
    pattern: options.Filter = "",
    workers: options.Workers = options.CORES,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Compile the execution cases into one file for a runner: python3 FILE --json RESULTS."""
    if file.suffix != ".py":
        raise BadInput(f"{file}: the first argument is the bundle to write, and its name must end in .py")
    chosen = plan(Selection(opdefs, backend, opt, subjects or (), ["execution"], pattern))
    if not (target := chosen.target()):
        raise BadInput(f"the backend {backend} names no kind of device")
    with progress_bar(len(chosen.cases)) as progress:
        run = Run(chosen, workers, progress)
        entries = run.compile()
    try:
        write_bundle(file, target, chosen.header(), entries, run.results)
    except BundleTooLarge as error:
        raise BadInput(str(error)) from None
    bad = [result for result in run.results if result.status in BAD]
    for line in [*summary.by_cause(bad), *chosen.stale]:
        print(line)
    if chosen.backend.device and chosen.backend.device.packages:
        print(f"Its driver is in {cache_dir()}; for another machine, use a backend with no `packages`.")
    print(f"{file}: {len(entries)} cases to execute, and {len(run.results)} that ended in the compiler")
    if bad or chosen.stale:
        raise typer.Exit(exit_status(run.results, stale=chosen.stale))
