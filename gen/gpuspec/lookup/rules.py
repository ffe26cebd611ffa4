"""Each rule of a subject, with a program that breaks it, the real error, and the mended program."""

from collections.abc import Iterable
from dataclasses import dataclass

from gpuspec.cases.case import Case
from gpuspec.cases.malformed import MALFORMED

from .excerpt import Excerpt, around, changed, form_line
from .library import Library
from .replay import command_of, replay

_WHOLE = 16


@dataclass(frozen=True)
class Refusal:
    case: Case
    errors: list[str]

    @property
    def refused(self) -> Excerpt:
        """A long program is cut down to the fault and the form."""
        ir, marked = self.case.ir, changed(self.case.ir, self.case.valid)
        return around(ir, marked, 2, _WHOLE, also=form_line(self.case))

    @property
    def accepted(self) -> Excerpt:
        """Only what differs. Where the mend takes lines away, or is in the command, the whole is shown."""
        marked = changed(self.case.valid, self.case.ir)
        return Excerpt(around(self.case.valid, marked, 0).text)

    @property
    def commands(self) -> tuple[str, str]:
        """For the refused program, and for the accepted one where it differs."""
        refusing, accepting = command_of(self.case, "refuse"), command_of(self.case, "valid")
        return refusing, "" if accepting == refusing else accepting or "mlir-opt"


def refusals(library: Library, cases: Iterable[Case]) -> Iterable[Refusal]:
    """Those that the compiler refuses as the rule says."""
    for case in cases:
        if case.kind == "invalid" and not library.listed(case):
            played = replay(case, library.toolchain)
            if played.passed:
                yield Refusal(case, played.errors)


@dataclass(frozen=True)
class ShownRule:
    name: str
    text: str
    kind: str
    derived: bool
    """It follows from the signature."""
    refusal: Refusal | None
    listed: list[str]
    """Entries of the backend files that its cases meet."""


def rules_of(library: Library, subject: str) -> list[ShownRule]:
    written = library.spec.definitions[subject].rules
    cases: dict[str, list[Case]] = {name: [] for name in written}
    for case in library.cases(subject):
        if case.kind == "invalid" and case.scenario != MALFORMED:
            cases.setdefault(case.scenario, []).append(case)
    return [
        ShownRule(
            name,
            written[name].text if name in written else own[0].doc,
            written[name].kind if name in written else "refused",
            name not in written,
            next(iter(refusals(library, own)), None),
            list(dict.fromkeys(e.waiver.name for case in own for e in library.listed(case))),
        )
        for name, own in cases.items()
    ]
