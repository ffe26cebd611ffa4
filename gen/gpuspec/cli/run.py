import sys
import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM, exit_status, superseding, write_results
from gpuspec.device.verdict import BAD
from gpuspec.paths import OPDEFS
from gpuspec.run import summary
from gpuspec.run.advice import advice
from gpuspec.run.devices import opening
from gpuspec.run.junit import write_junit
from gpuspec.run.plan import Selection, plan
from gpuspec.run.suite import Run

from . import _options as options
from ._progress import progress_bar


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
        chosen = plan(selection)
        for name in chosen.overridden():
            print(f"The backend {backend} sets {name}, so your value is not used.", file=sys.stderr)
        with progress_bar(len(chosen.cases)) as progress:
            run = Run(chosen, workers, progress)
            try:
                run.execute(devices)
            except KeyboardInterrupt:
                print("Interrupted.", file=sys.stderr)
            finally:
                if json and run.results:
                    write_results(json, run.header(), run.results)
                if junit and run.results:
                    write_junit(junit, run.results, chosen.selection.command_line())
    raise typer.Exit(conclude(run, details, started))


def conclude(run: Run, details: int, started: float) -> int:
    bad = sorted((result for result in run.results if result.status in BAD), key=lambda r: r.id)
    for result in bad[:details]:
        print(summary.failure(result, run.plan.selection.command_line(), advice(run.plan, result)))
    if bad[details:]:
        print(*summary.by_cause(bad), "", sep="\n")
    print(*summary.table(run.results), *run.plan.stale, sep="\n")
    status = exit_status(run.results, run.complete)
    status = DOES_NOT_CONFORM if run.plan.stale and status == CONFORMS else status
    verdict = {CONFORMS: "Conforms", DOES_NOT_CONFORM: "Does not conform"}.get(status, "No verdict")
    counts = Counter(result.status for result in run.results)
    listed = [f"{counts[name]} {name}" for name in ("known", "unsupported") if counts[name]]
    if status == CONFORMS and listed:
        verdict += f", apart from {' and '.join(listed)}"
    ran = f"{len(bad)} failing among " * bool(bad) + str(len(run.results))
    ran += "" if run.complete else f" of {len(run.plan.cases)}"
    identity, seconds = run.plan.toolchain.identity, time.monotonic() - started
    where = f"{identity.name} {identity.version}" + (f" and {run.device['name']}" if run.device else "")
    print(f"{verdict}: {ran} cases on {where} in {seconds:.1f} s")
    return status
