import time
from typing import Annotated

import typer

from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM
from gpuspec.errors import CouldNotRun
from gpuspec.mutate import campaign
from gpuspec.mutate.catalogue import Catalogue, Equivalents, read
from gpuspec.mutate.report import Report
from gpuspec.paths import OPDEFS
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection

from . import _options as options
from ._progress import progress_bar


def command(
    subjects: options.Subjects = None,
    backend: options.BackendName = "default",
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Try only N faults.")] = None,
    seed: Annotated[int, typer.Option(help="Chooses the sample.")] = 0,
    workers: options.Workers = options.CORES,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Plant faults in the compiler's answers, one at a time, and report those that no case catches."""
    started = time.monotonic()
    catalogue, listed = read(opdefs, "catalogue", Catalogue), read(opdefs, "equivalent", Equivalents)
    chosen = plan(Selection(opdefs, backend, subjects=subjects or ()))
    witnesses, failing = campaign.survey(chosen, catalogue, workers)
    witnesses = campaign.sampled(witnesses, sample, seed) if sample else witnesses
    witnesses = campaign.shortened(witnesses, listed)
    fates = []
    with progress_bar(len(witnesses)) as progress:
        for fate in campaign.hunt(chosen, catalogue, witnesses, workers):
            fates += [fate] if fate else []
            progress(1)
    if not fates:
        raise CouldNotRun("no fault could be planted")

    report = Report(fates, listed, whole=not (subjects or sample) and backend == Selection.backend)
    complaints = [f"FAILS {case}\n    It fails with no fault planted" for case in failing]
    complaints += report.complaints()
    print(*complaints, *report.table(), sep="\n")
    print(f"{len(fates)} faults against {len(chosen.cases)} cases in {time.monotonic() - started:.0f} s")
    raise typer.Exit(DOES_NOT_CONFORM if complaints else CONFORMS)
