"""What two compilers make of the same input. No expectation takes part, so any difference shows."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gpuspec.cases.case import PRINT_INLINE, Case
from gpuspec.device.isolation import Death
from gpuspec.run.script import lines
from gpuspec.run.summary import GAP, cause_of
from gpuspec.toolchain.compiler import EMIT_BYTECODE, Answer, Reply
from gpuspec.toolchain.tools import Request, Toolchain

from . import outputs
from .findings import Category, Finding

_GENERIC = ("--mlir-print-op-generic", PRINT_INLINE)
_FORMS = {"custom form": (PRINT_INLINE,), "generic form": _GENERIC, "bytecode": (EMIT_BYTECODE,)}
_NO_PASS = re.compile(r"'(\S+)' does not refer to a registered pass")
_INCIDENTAL = re.compile(
    r"(?<=error: )'[\w.]+'(?= op )|(?<=properties )\{.*\}(?= for op)|(?<=expected )mlir::.*"
)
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
        misread = [(case, form) for case in round_trips for form in _FORMS if _misreads(new, case, form, old)]
        # What the base cannot read back either is not lost by the change.
        old |= self.base.answer(_ask(_GENERIC, _written(old, case, form)) for case, form in misread)
        for answer in (*old.values(), *new.values()):
            if isinstance(answer, Death) and answer.status == "error":
                return [Finding("Could not run", cause_of(answer.detail), cases[0].id, detail=answer.detail)]
        return [
            *(finding for case in cases for finding in _compare(case, old, new)),
            *(
                _unreadable(case, form, old, new)
                for case, form in misread
                if not _misreads(old, case, form, old)
            ),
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


def _cause(answer: Answer) -> str:
    """Without what would part one cause into many: the op that reports it, and what it happened to hold."""
    return cause_of(_INCIDENTAL.sub(GAP, _said(answer)))


def _compare(case: Case, old: Answers, new: Answers) -> Iterator[Finding]:
    question = _question(case)
    was, now = old[question], new[question]
    before, after = _output(was), _output(now)

    def finding(category: Category, cause: str, detail: str, flags: tuple[str, ...] = ()) -> Finding:
        arguments = shlex.join(flags or question.arguments)
        again = f'for opt in "$BASE" "$HEAD"; do "$opt" {arguments} <<< {shlex.quote(case.ir)}; done'
        return Finding(category, cause, case.id, detail=detail, reproducer=again)

    if isinstance(now, Death):
        if not isinstance(was, Death):
            yield finding("Now crashes", cause_of(now.detail), now.detail)
    elif before is None:
        if after is not None:
            yield finding(
                "Now accepted", f"was{' a crash' * isinstance(was, Death)}: {_cause(was)}", _said(was)
            )
    elif gone := _NO_PASS.search(now.errors):
        yield finding("Pass removed", gone[1], now.errors)
    elif after is None:
        # The op is still there if the head takes the base's generic form of it.
        generic = _output(old[_ask(_GENERIC, case.ir)]) if case.kind == "round-trip" else None
        respelt = generic and _output(new[_ask(_GENERIC, generic)])
        yield finding("Syntax changed" if respelt else "Now refused", _cause(now), now.errors)
    elif case.kind == "round-trip":
        for flags in (_FORMS["custom form"], _GENERIC):
            before, after = (_output(answers[_ask(flags, case.ir)]) or b"" for answers in (old, new))
            if not outputs.same(before, after):
                cause = ("generic form: " if flags == _GENERIC else "") + outputs.cause(before, after)
                yield finding("Syntax changed", cause, outputs.diff(before, after), flags)
                break
    elif not outputs.same(before, after):
        category: Category = "Lowering changed" if question.arguments else "Syntax changed"
        yield finding(category, outputs.cause(before, after), outputs.diff(before, after))


def _written(old: Answers, case: Case, form: str) -> bytes:
    return _output(old[_ask(_FORMS[form], case.ir)]) or b""


def _misreads(reader: Answers, case: Case, form: str, old: Answers) -> bool:
    """A compiler that takes the source must find the same program in each form that the base wrote."""
    meant, written = _output(reader[_ask(_GENERIC, case.ir)]), _written(old, case, form)
    return bool(
        meant and written and not outputs.same(meant, _output(reader[_ask(_GENERIC, written)]) or b"")
    )


def _unreadable(case: Case, form: str, old: Answers, new: Answers) -> Finding:
    answer = new[_ask(_GENERIC, _written(old, case, form))]
    meant, read = _output(new[_ask(_GENERIC, case.ir)]) or b"", _output(answer)
    cause = f"reads differently; {outputs.cause(meant, read)}" if read else _cause(answer)
    return Finding(
        "Old IR unreadable",
        f"{form}: {cause}",
        case.id,
        detail=outputs.diff(meant, read) if read else _said(answer),
        reproducer=f'"$BASE" {shlex.join(_FORMS[form])} <<< {shlex.quote(case.ir)} | "$HEAD" {_GENERIC[0]}',
    )
