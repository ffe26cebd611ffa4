"""For each listed defect, the smallest case that shows it, cut down to commands for a stock mlir-opt."""

import re
from dataclasses import dataclass

from gpuspec.cases.through import THROUGH
from gpuspec.lookup.library import Library
from gpuspec.lookup.listed import Sighted
from gpuspec.lookup.replay import Replay, mlir_opt, replay, symptom
from gpuspec.run import summary
from gpuspec.run.script import lines
from gpuspec.run.selection import Selection
from gpuspec.toolchain.compiler import Answer, Reply
from gpuspec.toolchain.tools import Request


@dataclass(frozen=True)
class Reproducer:
    sighted: Sighted
    ir: str
    command: str
    said: str
    """What the compiler at hand answered, where that is the listed failure."""
    shows_itself: bool
    """The command fails. Otherwise the fault is in what it prints."""

    @property
    def rerun(self) -> str:
        case, backend = self.sighted.case, self.sighted.backend
        selection = Selection(backend=backend or Selection.backend, thorough=case.scenario == THROUGH)
        return summary.reproducer(case, selection.command_line())


def reproducer(library: Library, sighted: Sighted) -> Reproducer:
    case, waiver = sighted.case, sighted.expectation.waiver
    stages = list(dict.fromkeys(line.stage for line in lines(case.text)))
    last = stages.index(waiver.stage) if waiver.stage in stages else len(stages) - 1
    if sighted.hangs and waiver.stage != "run":
        first = next(c for line in lines(case.text) for c in line.alternatives[0] if c.tool == "opt")
        return Reproducer(sighted, case.ir, mlir_opt(first.arguments), "", True)
    played = replay(case, library.toolchain, stages[: last + 1])
    failed = any(map(_fails, played.steps))
    # A fault that shows later, in a validator or on a device, is made by the conversion.
    lowering = case.route and not failed and "lower" in stages
    shown = replay(case, library.toolchain, stages[: stages.index("lower") + 1]) if lowering else played
    ir, command = _last_pipe(shown)
    outcome = played.trace.outcome
    explained = outcome.status != "pass" and waiver.explains(outcome) and "\nExpected:" not in outcome.detail
    said = symptom(outcome.detail) if explained and not sighted.elsewhere else ""
    return Reproducer(sighted, ir, command, said, failed)


def _fails(step: tuple[Request, Answer]) -> bool:
    request, answer = step
    return request.tool == "opt" and not (isinstance(answer, Reply) and answer.ok)


def _last_pipe(played: Replay) -> tuple[str, str]:
    """The compiler command that fails, or else the last, with those before it that feed it directly."""
    commands = [index for index, (request, _) in enumerate(played.steps) if request.tool == "opt"]
    steps = played.steps[: next((i for i in commands if _fails(played.steps[i])), commands[-1]) + 1]
    pipe = [steps.pop()[0]]
    for request, answer in reversed(steps):
        if request.tool != "opt" or not isinstance(answer, Reply) or answer.output != pipe[0].input:
            break
        pipe.insert(0, request)
    ir = pipe[0].input.decode(errors="replace")
    ir = re.sub(r"\A// (?:.*\n)*?\n", "", ir) if "// END.\n" in ir else ir
    first, *rest = (mlir_opt(request.arguments) for request in pipe)
    return ir, " |\n  ".join([f"{first} defect.mlir", *rest])
