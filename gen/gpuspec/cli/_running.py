"""What `gpuspec run` does once its devices have begun to open."""

import sys
import time
from collections import Counter
from pathlib import Path

from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM, exit_status, write_results
from gpuspec.device.verdict import BAD
from gpuspec.run import summary
from gpuspec.run.advice import advice
from gpuspec.run.devices import Devices
from gpuspec.run.junit import write_junit
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run

from ._progress import progress_bar


def execute(
    selection: Selection, workers: int, devices: Devices | None, json: Path | None, junit: Path | None
) -> Run:
    chosen = plan(selection)
    for name in chosen.overridden():
        print(f"The backend {selection.backend} sets {name}, so your value is not used.", file=sys.stderr)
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
                write_junit(junit, run.results, selection.command_line(), chosen.stale)
    return run


def conclude(run: Run, details: int, started: float) -> int:
    bad = sorted((result for result in run.results if result.status in BAD), key=lambda r: r.id)
    for result in bad[:details]:
        print(summary.failure(result, run.plan.selection.command_line(), advice(run.plan, result)))
    if bad[details:]:
        print(*summary.by_cause(bad), "", sep="\n")
    print(*summary.table(run.results), *run.plan.stale, sep="\n")
    status = exit_status(run.results, run.complete, run.plan.stale)
    verdict = {CONFORMS: "Conforms", DOES_NOT_CONFORM: "Does not conform"}.get(status, "No verdict")
    counts = Counter(result.status for result in run.results)
    listed = [f"{counts[name]} {name}" for name in ("known", "unsupported") if counts[name]]
    if status == CONFORMS and listed:
        verdict += f", apart from {' and '.join(listed)}"
    ran = f"{len(bad)} failing among " * bool(bad) + str(len(run.results))
    ran += "" if run.complete else f" of {len(run.plan.cases)}"
    identity, seconds = run.plan.toolchain.identity, time.monotonic() - started
    where = f"{identity.name} {identity.version}" + (f" and {run.device['name']}" if run.device else "")
    if not run.device and any(case.data for case in run.plan.cases) and run.complete:
        where += ", with no device to execute them,"
    print(f"{verdict}: {ran} cases on {where} in {seconds:.1f} s")
    return status
