"""Runs one case, and keeps each command with its input so that it can be shown for stock tools."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from gpuspec.cases.case import PRINT_INLINE, Case
from gpuspec.run.interpreter import Task, Trace, in_step, interpret
from gpuspec.run.script import lines
from gpuspec.toolchain.compiler import Answer, Reply
from gpuspec.toolchain.tools import Request, Toolchain

_PLACE = re.compile(r"^(?:<stdin>|<unknown>|loc\()\S* ")
_BUILD_DETAILS = re.compile(r"\b(python\S*|gpuspec): |\S*/(?=[\w.]+:\d+)|(?<=\d:) .*:(?= Assertion)")
"""An assertion names folders of the machine that built the compiler, and the whole C++ signature."""


@dataclass(frozen=True)
class Replay:
    case: Case
    trace: Trace
    steps: list[tuple[Request, Answer]]

    @property
    def passed(self) -> bool:
        return self.trace.outcome.status == "pass"

    @property
    def errors(self) -> list[str]:
        return error_lines(self.trace.diagnostics)

    def made(self, stage: str) -> str:
        return self.trace.files.get(f"%t.{stage}", b"").decode(errors="replace")


def replay(case: Case, toolchain: Toolchain, stages: Sequence[str] = ()) -> Replay:
    """With `stages`, the others are left out."""
    steps: list[tuple[Request, Answer]] = []
    text = case.text
    for line in lines(text) if stages else ():
        if line.stage not in stages:
            text = text.replace(f"// stage {line.stage}\n", "//\n", 1)

    def recorded(task: Task[Trace]) -> Task[Trace]:
        try:
            request = next(task)
            while True:
                steps.append((request, (yield request)))
                request = task.send(steps[-1][1])
        except StopIteration as stop:
            trace: Trace = stop.value
            return trace

    (trace,) = in_step([recorded(interpret(text, toolchain.features))], toolchain)
    return Replay(case, trace, steps)


def printed(ir: str, toolchain: Toolchain) -> str:
    """As the compiler prints it. It is empty where the compiler does not take it."""
    (answer,) = toolchain.compiler.run((PRINT_INLINE,), [ir.encode()])
    return answer.output.decode(errors="replace") if isinstance(answer, Reply) else ""


def error_lines(diagnostics: str) -> list[str]:
    """Without places, which count the lines of a test that the reader does not see."""
    return [_PLACE.sub("", line) for line in diagnostics.splitlines() if re.match(r"(\S+ )?error: ", line)]


def symptom(detail: str) -> str:
    """The start of what a failing command said."""
    said = error_lines(detail) or [": ".join(filter(None, detail.splitlines()[:2]))]
    return "\n".join(_BUILD_DETAILS.sub("", line)[:400] for line in said[:3])


def mlir_opt(arguments: Sequence[str]) -> str:
    flags = (flag.partition("=") for flag in arguments if flag != PRINT_INLINE)
    return " ".join(["mlir-opt", *(name + (f"={_quoted(v)}" if v else "") for name, _, v in flags)])


def _quoted(word: str) -> str:
    """Double quotes read better around single ones, where they are safe."""
    return f'"{word}"' if "'" in word and not re.search(r'["$`\\!]', word) else shlex.quote(word)


def command_of(case: Case, stage: str) -> str:
    """The compiler's command at a stage, or nothing where it only reads and verifies."""
    commands = (c for line in lines(case.text) if line.stage == stage for c in line.alternatives[0])
    return next((mlir_opt(c.arguments) for c in commands if c.tool == "opt" and c.arguments), "")
