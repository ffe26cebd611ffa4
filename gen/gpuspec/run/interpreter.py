"""Runs many lit tests in step, so that each round of commands reaches the compiler as one batch."""

from collections.abc import Collection, Generator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from gpuspec.device.isolation import Death
from gpuspec.device.verdict import Outcome
from gpuspec.toolchain.checker import check
from gpuspec.toolchain.compiler import Answer, Reply
from gpuspec.toolchain.tools import Request, Toolchain

from .script import Command, Pipe, lines

_Done = TypeVar("_Done")
Task = Generator[Request, Answer, _Done]
_SHOWN = 3000


@dataclass
class Trace:
    """What running a test left behind."""

    outcome: Outcome = field(default=Outcome("pass"))
    files: dict[str, bytes] = field(default_factory=dict)
    """By their names in the RUN lines, such as %t.lower."""
    diagnostics: str = ""
    """What a command under `not` said."""
    skipped: list[str] = field(default_factory=list)
    to_execute: list[bytes] = field(default_factory=list)
    """The files that %execute was given. Running them is the caller's job."""


def run_tests(tests: Sequence[str], toolchain: Toolchain) -> list[Trace]:
    return in_step([interpret(test, toolchain.features) for test in tests], toolchain)


def in_step(tasks: Sequence[Task[_Done]], toolchain: Toolchain) -> list[_Done]:
    done: dict[int, _Done] = {}
    answers: dict[Request, Answer] = {}
    waiting: dict[int, Request | None] = dict.fromkeys(range(len(tasks)))
    while waiting:
        for index, request in list(waiting.items()):
            try:
                request = request or next(tasks[index])
                while request in answers:
                    request = tasks[index].send(answers[request])
                waiting[index] = request
            except StopIteration as stop:
                done[index] = stop.value
                del waiting[index]
        answers |= toolchain.answer(filter(None, waiting.values()))
    return [done[index] for index in range(len(tasks))]


def interpret(test: str, features: Collection[str], script: str = "") -> Task[Trace]:
    """`script` has RUN lines to follow in place of the test's own."""
    trace = Trace(files={"%s": test.encode()})
    for line in lines(script or test):
        if line.feature and line.feature not in features:
            trace.skipped.append(line.stage)
            continue
        failures = []
        for pipe in line.alternatives:
            failure = yield from _pipe(pipe, test, trace)
            if not failure:
                break
            failures.append(failure)
        else:
            first = failures[0]
            trace.outcome = Outcome(first.status, line.stage, first.detail.strip())
            break
    return trace


def _pipe(pipe: Pipe, test: str, trace: Trace) -> Task[Outcome | None]:
    """As with lit's pipefail, any command that fails makes the pipe fail."""
    flowing = b""
    for command in pipe:
        answer = yield from _command(command, trace.files.get(command.reads, flowing), test, trace)
        if isinstance(answer, Death):
            return Outcome(answer.status, detail=answer.detail)
        if answer.ok and command.negated:
            return Outcome("fail", detail="Expected a refusal, but the compiler accepted it.")
        if not answer.ok and not command.negated:
            said = answer.errors if command.tool == "filecheck" else answer.errors[:_SHOWN]
            return Outcome("fail", detail=said or f"{command.tool} failed and said nothing")
        if command.negated:
            trace.diagnostics = answer.errors
        flowing = answer.output + (answer.errors.encode() if command.merges_errors else b"")
        if command.writes:
            trace.files[command.writes] = flowing
    return None


def _command(command: Command, source: bytes, test: str, trace: Trace) -> Task[Answer]:
    if command.tool == "filecheck":
        return check(test, command.arguments[1].removeprefix("--check-prefix="), source)
    if command.tool == "execute":
        trace.to_execute = [trace.files[name] for name in command.arguments[1:]]
        return Reply(True)
    return (yield Request(command.tool, command.arguments, source))
