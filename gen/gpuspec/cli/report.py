from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.results import CONFORMS, DOES_NOT_CONFORM, check_outputs, write_results, write_whole
from gpuspec.device.verdict import BAD, Result
from gpuspec.errors import BadInput
from gpuspec.gate import github
from gpuspec.gate.merge import Merged, merge
from gpuspec.run.junit import remark, write_junit
from gpuspec.run.summary import by_cause, cause, grouped, printable


def command(
    files: Annotated[list[Path] | None, typer.Argument(help="Result files of one suite.")] = None,
    require: Annotated[
        list[str] | None, typer.Option(metavar="BACKEND", help="Fail unless this backend's device reported.")
    ] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one result file.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    summary: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a Markdown summary.")] = None,
) -> None:
    """Merge shards and runs, and group their failures by cause."""
    check_outputs(json, junit, summary)
    if not (runs := merge(files or (), require or ())):
        raise BadInput("give one or more result files")
    reported = [run for run in runs if run.header]
    if json and len(reported) > 1:
        names = "; ".join(run.name for run in reported)
        raise BadInput(f"--json holds the results of one backend and one compiler, and these are of {names}")
    for run in runs:
        counts = ", ".join(f"{count} {status}" for status, count in _counts(run)) or "no results"
        verdict = ", ".join([f"{_verdict(run)}: {run.name}: {counts}", *run.narrowing])
        lines = [*by_cause(_bad(run)), *run.stale, *run.holes, verdict]
        print(printable("\n".join(lines)))
    if json and reported:
        write_results(
            json, reported[0].header | {"complete": not any(r.holes for r in runs)}, reported[0].results
        )
    if junit:
        results = [result for run in runs for result in _for_junit(run, named=len(runs) > 1)]
        write_junit(junit, results, stale=[glob for run in runs for glob in run.stale])
    if summary:
        rows = [(run, _verdict(run), _counts(run), grouped(_bad(run))) for run in runs]
        write_whole(summary, github.render("report.md.j2", runs=rows, cause=cause).encode())
    statuses = {run.status for run in runs}
    raise typer.Exit(DOES_NOT_CONFORM if DOES_NOT_CONFORM in statuses else max(statuses))


def _bad(run: Merged) -> list[Result]:
    return [result for result in run.results if result.status in BAD]


def _counts(run: Merged) -> list[tuple[str, int]]:
    return Counter[str](result.status for result in run.results).most_common()


def _verdict(run: Merged) -> str:
    return {CONFORMS: "Conforms", DOES_NOT_CONFORM: "Does not conform"}.get(run.status, "No verdict")


def _for_junit(run: Merged, named: bool) -> list[Result]:
    """A hole is an error there, so that a dashboard does not show green."""
    holes = [remark(hole, "runners", "error") for hole in run.holes]
    return [replace(r, subject=f"{run.name}: {r.subject}") if named else r for r in run.results + holes]
