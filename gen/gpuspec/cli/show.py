from typing import Annotated

import typer

from gpuspec.errors import BadInput, CouldNotRun
from gpuspec.paths import OPDEFS
from gpuspec.run.interpreter import run_tests
from gpuspec.run.plan import plan
from gpuspec.run.script import lines
from gpuspec.run.selection import Selection

from . import _options as options


def command(
    subjects: options.Subjects = None,
    backend: options.BackendName = "default",
    opt: options.Opt = None,
    kinds: options.Kinds = options.ALL_KINDS,
    pattern: options.Filter = "",
    text: Annotated[bool, typer.Option("--text", help="Print each lit test.")] = False,
    stage: Annotated[str | None, typer.Option(metavar="NAME", help="Print what this stage makes.")] = None,
    thorough: options.Thorough = False,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """List cases, or print their lit tests or what the compiler makes of them."""
    chosen = plan(Selection(opdefs, backend, opt, subjects or (), kinds.split(","), pattern, thorough))
    if stage:
        stages = dict.fromkeys(line.stage for case in chosen.cases for line in lines(case.text))
        if stage not in stages:
            raise BadInput(f"--stage {stage}: the stages of these cases are {', '.join(stages)}")
    traces = run_tests([case.text for case in chosen.cases], chosen.toolchain) if stage else []
    for index, case in enumerate(chosen.cases):
        print(f"// {case.id}" if text or stage else case.id)
        if text:
            print(case.text)
        if stage:
            trace = traces[index]
            made = trace.files.get(f"%t.{stage}", b"").decode(errors="replace")
            print(made or trace.diagnostics or trace.outcome.detail)
    if errors := [trace.outcome.detail for trace in traces if trace.outcome.status == "error"]:
        raise CouldNotRun(errors[0])
