"""What two compilers make of the same input. No expectation takes part, so any difference shows."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpuspec.cases.case import PRINT_INLINE, Case
from gpuspec.device.isolation import Death
from gpuspec.run.script import lines
from gpuspec.run.summary import cause_of
from gpuspec.toolchain.compiler import EMIT_BYTECODE, Answer, Reply
from gpuspec.toolchain.tools import Request, Toolchain

from . import outputs
from .findings import Category, Finding

_GENERIC = ("--mlir-print-op-generic", PRINT_INLINE)
_FORMS = {"custom form": (PRINT_INLINE,), "generic form": _GENERIC, "bytecode": (EMIT_BYTECODE,)}
Answers = Mapping[Request, Answer]


@dataclass(frozen=True)
class Compilers:
    base: Toolchain
    head: Toolchain

    def differences(self, cases: Sequence[Case]) -> list[Finding]:
        round_trips = [case for case in cases if case.kind == "round-trip"]
        asked = [_question(case) for case in cases] + [_ask(_GENERIC, case.ir) for case in round_trips]
        old = self.base.answer(asked + [_ask(_FORMS["bytecode"], case.ir) for case in round_trips])
        new = self.head.answer(asked)
        for flags in _FORMS.values():  # One form at a time, since bytecode keeps a batch from being shared.
            written = filter(None, (_output(old[_ask(flags, case.ir)]) for case in round_trips))
            new |= self.head.answer(ask for form in written if (ask := _ask(_GENERIC, form)) not in new)
        return [
            *(finding for case in cases for finding in _compare(case, old, new)),
            *(finding for case in round_trips for finding in _unreadable(case, old, new)),
        ]


def _ask(flags: tuple[str, ...], source: str | bytes) -> Request:
    return Request("opt", flags, source.encode() if isinstance(source, str) else source)


def _question(case: Case) -> Request:
    """The first thing that the case asks of the compiler about its own IR."""
    if case.kind == "round-trip":
        return _ask(_FORMS["custom form"], case.ir)
    line = next(line for line in lines(case.text) if line.stage != "valid")
    return _ask(line.alternatives[0][0].arguments, case.ir)


def _output(answer: Answer) -> bytes | None:
    return answer.output if isinstance(answer, Reply) and answer.ok else None


def _said(answer: Answer) -> str:
    return answer.detail if isinstance(answer, Death) else answer.errors


def _compare(case: Case, old: Answers, new: Answers) -> Iterator[Finding]:
    question = _question(case)
    was, now = old[question], new[question]
    before, after = _output(was), _output(now)

    def finding(category: Category, cause: str, detail: str, flags: tuple[str, ...] = ()) -> Finding:
        arguments = shlex.join(flags or question.arguments)
        again = f'for opt in "$BASE" "$HEAD"; do "$opt" {arguments} <<< {shlex.quote(case.ir)}; done'
        return Finding(category, cause, case.id, detail=detail, reproducer=again)

    if killed := [answer for answer in (was, now) if isinstance(answer, Death) and answer.status == "error"]:
        yield finding("Could not run", cause_of(_said(killed[0])), _said(killed[0]))
    elif isinstance(now, Death):
        if not isinstance(was, Death):
            yield finding("Now crashes", cause_of(now.detail), now.detail)
    elif before is None:
        if after is not None:
            yield finding("Now accepted", f"was: {cause_of(_said(was))}", _said(was))
    elif after is None:
        # The op is still there if the head takes the base's generic form of it.
        generic = _output(old[_ask(_GENERIC, case.ir)]) if case.kind == "round-trip" else None
        respelt = generic and _output(new[_ask(_GENERIC, generic)])
        yield finding("Syntax changed" if respelt else "Now refused", cause_of(now.errors), now.errors)
    elif case.kind == "round-trip":
        for flags in (_FORMS["custom form"], _GENERIC):
            before, after = (_output(answers[_ask(flags, case.ir)]) or b"" for answers in (old, new))
            if not outputs.same(before, after):
                cause = ("generic form: " if flags == _GENERIC else "") + outputs.cause(before, after)
                yield finding("Syntax changed", cause, outputs.diff(before, after), flags)
                break
    elif not outputs.same(before, after):
        yield finding("Lowering changed", outputs.cause(before, after), outputs.diff(before, after))


def _unreadable(case: Case, old: Answers, new: Answers) -> Iterator[Finding]:
    """Where the head takes the source, it must find the same program in each form that the base wrote."""
    meant = _output(new[_ask(_GENERIC, case.ir)])
    for name, flags in _FORMS.items():
        if not meant or not (written := _output(old[_ask(flags, case.ir)])):
            continue
        answer = new[_ask(_GENERIC, written)]
        if (read := _output(answer)) and outputs.same(meant, read):
            continue
        cause = f"reads differently; {outputs.cause(meant, read)}" if read else cause_of(_said(answer))
        yield Finding(
            "Old IR unreadable",
            f"{name}: {cause}",
            case.id,
            detail=outputs.diff(meant, read) if read else _said(answer),
            reproducer=f'"$BASE" {shlex.join(flags)} <<< {shlex.quote(case.ir)} | "$HEAD" {_GENERIC[0]}',
        )
