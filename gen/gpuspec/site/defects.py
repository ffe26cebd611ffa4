"""For each listed defect, the smallest case that shows it, cut down to commands for a stock mlir-opt."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from gpuspec.lookup.library import Library
from gpuspec.lookup.listed import Sighted
from gpuspec.lookup.replay import Replay, error_lines, mlir_opt, replay
from gpuspec.run.script import lines
from gpuspec.toolchain.compiler import Reply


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
        pattern = re.sub(r"[][()*+?|^$\\{}]", r"\\\g<0>", case.id.partition("/")[2]) + "$"
        return shlex.join(
            [
                "gpuspec",
                "run",
                case.subject,
                "--filter",
                pattern,
                *(["--backend", backend] if backend else []),
            ]
        )


def reproducer(library: Library, sighted: Sighted) -> Reproducer:
    case, waiver = sighted.case, sighted.expectation.waiver
    stages = list(dict.fromkeys(line.stage for line in lines(case.text)))
    last = stages.index(waiver.stage) if waiver.stage in stages else len(stages) - 1
    if sighted.hangs and waiver.stage != "run":
        first = next(c for line in lines(case.text) for c in line.alternatives[0] if c.tool == "opt")
        return Reproducer(sighted, case.ir, mlir_opt(first.arguments), "", True)
    played = replay(case, library.toolchain, stages[: last + 1])
    request, answer = played.steps[-1]
    failed = request.tool == "opt" and not (isinstance(answer, Reply) and answer.ok)
    # A fault that shows later, in a validator or on a device, is made by the conversion.
    lowering = case.route and not failed and "lower" in stages
    shown = replay(case, library.toolchain, stages[: stages.index("lower") + 1]) if lowering else played
    ir, command = _last_pipe(shown)
    outcome = played.trace.outcome
    said = _symptom(outcome.detail) if outcome.status != "pass" and waiver.explains(outcome) else ""
    return Reproducer(sighted, ir, command, said, failed)


def _last_pipe(played: Replay) -> tuple[str, str]:
    """The last compiler command, with those before it that feed it directly."""
    steps = played.steps[: max(i for i, (r, _) in enumerate(played.steps) if r.tool == "opt") + 1]
    pipe = [steps.pop()[0]]
    for request, answer in reversed(steps):
        if request.tool != "opt" or not isinstance(answer, Reply) or answer.output != pipe[0].input:
            break
        pipe.insert(0, request)
    ir = pipe[0].input.decode(errors="replace")
    ir = re.sub(r"\A// (?:.*\n)*?\n", "", ir) if "// END.\n" in ir else ir
    first, *rest = (mlir_opt(request.arguments) for request in pipe)
    return ir, " |\n  ".join([f"{first} defect.mlir", *rest])


def _symptom(detail: str) -> str:
    """Assertions name files on the machine that built the compiler."""
    said: Sequence[str] = error_lines(detail.partition("\nExpected:")[0]) or detail.splitlines()[:2]
    if "\nExpected:" in detail:
        return ""
    return "\n".join(re.sub(r"\S*/(?=[\w.]+:\d+)|^\w+: (?=/)", "", line)[:400] for line in said[:3])
