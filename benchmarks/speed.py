"""`make bench`: prints the tables of docs/manual/speed.md. Nothing else should be running."""

import compileall
import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.cache import cache_dir
from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.output import write_tree
from gpuspec.paths import CONFORMANCE, HOME, OPDEFS
from gpuspec.run.result_file import read_results

from .packed import packed_files
from .scale import enlarged
from .small import ONE_OP, small_jobs
from .timing import BIN, GPUSPEC, median, row, timed

COMPILE_TIME = ("--kind", "round-trip,invalid,lowering")


def against_stock_lit(scratch: Path, tools: Path) -> None:
    suite = scratch / "suite"
    count = timed(GPUSPEC, "export", suite, *COMPILE_TIME).output.split()[-2]
    stock = timed(*_lit(suite, tools)).seconds
    row(f"{count} compile-time cases, stock lit", stock)
    run = (GPUSPEC, "run", "-j2", *COMPILE_TIME)
    for what, seconds in (
        (
            "`gpuspec run`, first time: cases are generated",
            timed(*run, environment=_empty_cache(scratch)).seconds,
        ),
        ("`gpuspec run`", median(*run)),
        ("`gpuspec run --opt`", median(*run, "--opt", tools / "mlir-opt")),
    ):
        row(what, seconds, f"{stock / seconds:.1f}x")


def against_packed_files(scratch: Path, tools: Path) -> None:
    kinds, suite, results = ("--kind", "round-trip,invalid"), scratch / "packed", scratch / "results.json"
    timed(GPUSPEC, "run", *kinds, "--opt", tools / "mlir-opt", "--json", results)
    every = read_results(results).results
    sound = {result.id for result in every if result.status == "pass" and not result.waiver}
    timed(GPUSPEC, "export", scratch / "small", ONE_OP, *kinds)
    configuration = {f.name: f.read_bytes() for f in (scratch / "small").glob("[!.]*.*") if f.is_file()}
    cases = [case for case in load_cases(OPDEFS, Setting())[1] if case.id in sound]
    write_tree(suite, configuration | packed_files(cases))
    packed = median(*_lit(suite, tools))
    row(f"{len(cases)} round-trip and invalid cases, packed, stock lit", packed)
    ours = median(GPUSPEC, "run", "-j2", *kinds)
    row(f"`gpuspec run`, all {len(every)}", ours, f"{packed / ours:.1f}x")


def other_commands(scratch: Path, tools: Path) -> None:
    for what, command in (
        ("--help", ()),
        ("check --tablegen", (tools.parent / "include",)),
        ("export", (scratch / "all",)),
        ("bundle", (scratch / "bundle.py", "--backend", "cuda")),
    ):
        timing = timed(GPUSPEC, *what.split(), *command, memory=what != "--help")
        row(f"`gpuspec {what}`", timing.seconds, f"{timing.peak_mib} MiB" if timing.peak_mib else "")
    cache = _empty_cache(scratch)
    for when in (", first time", ""):
        timing = timed(GPUSPEC, "docs", "--out", scratch / "docs", environment=cache)
        row(f"`gpuspec docs`{when}", timing.seconds, timing.output.rpartition(": ")[2].strip())


def quick_commands(scratch: Path, tools: Path) -> None:
    results = CONFORMANCE / "results" / "default.json"
    program = scratch / "kernel.mlir"
    program.write_text(next(c.ir for c in load_cases(OPDEFS, Setting(), [ONE_OP])[1]))
    shutil.copytree(OPDEFS, scratch / "opdefs")
    for what, arguments, status in (
        ("show", (), 0),
        ("check", (ONE_OP,), 0),
        ("report", (results,), 0),
        ("expect", (results,), 0),
        ("explain", ("block with no terminator",), 0),
        ("support", (program,), 1),
        ("import", (tools.parent / "include", "--opdefs", scratch / "opdefs"), 0),
        ("schema", (scratch / "schemas",), 0),
    ):
        row(f"`gpuspec {what}`", median(GPUSPEC, what, *arguments, status=status))


def growth(scratch: Path, tools: Path) -> None:
    seconds = []
    for times in (1, 10):
        opdefs = enlarged(scratch / f"opdefs-{times}", times)
        command = ("run", "-j2", "*-copy*", "--opdefs", opdefs, "--json", scratch / "results.json")
        timing = timed(
            GPUSPEC, *command, environment=_empty_cache(scratch / str(times)), memory=True, status=1
        )
        seconds.append(timing.seconds)
        note = f"{timing.seconds / seconds[0]:.1f}x the time, {timing.peak_mib} MiB"
        row(f"`gpuspec run`, first time, on {times}x the definitions", timing.seconds, note)


PARTS = {
    "stock": against_stock_lit,
    "packed": against_packed_files,
    "small": small_jobs,
    "other": other_commands,
    "quick": quick_commands,
    "growth": growth,
}


def _lit(suite: Path, tools: Path) -> tuple[object, ...]:
    return BIN / "lit", "-j2", suite, f"-Dopt={tools / 'mlir-opt'}", f"-Dfilecheck={tools / 'FileCheck'}"


def _empty_cache(folder: Path) -> dict[str, str]:
    """No generated cases, but the programs that have been fetched."""
    (folder / "cache").mkdir(parents=True)
    (folder / "cache" / "prefixes").symlink_to(cache_dir("prefixes"))
    return {"GPUSPEC_CACHE": str(folder / "cache")}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(PARTS)}.")] = None,
    tools: Annotated[Path, typer.Option(help="Has mlir-opt and FileCheck.")] = Path("/usr/lib/llvm-22/bin"),
) -> None:
    if not (tools / "mlir-opt").exists():
        raise typer.BadParameter(f"{tools} has no mlir-opt; install Debian's mlir-22-tools and llvm-22-tools")
    compileall.compile_dir(HOME / "gen", quiet=1)  # As `make install` did, before any edits.
    print("| What | Wall time | |\n|---|---|---|")
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch), tools)


if __name__ == "__main__":
    typer.run(main)
