"""What happened to a case, and what that means given the backend file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

Status = Literal["pass", "fail", "crash", "timeout", "known", "unsupported", "error"]
Kind = Literal["round-trip", "invalid", "lowering", "execution"]
KINDS: tuple[Kind, ...] = get_args(Kind)
FAILING = ("fail", "crash", "timeout")
BAD = (*FAILING, "error")
_CONTEXT = 100


class DeviceMissing(Exception):
    """The bindings, the driver or the device are not there, or the device is not the one asked for."""


@dataclass(frozen=True)
class Outcome:
    """What a case did, before the backend file has a say."""

    status: Status
    stage: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Waiver:
    """One way in which a backend file says that a case fails."""

    name: str
    status: Literal["known", "unsupported"]
    stage: str
    symptom: str
    erratic: bool = False

    def explains(self, outcome: Outcome) -> bool:
        if outcome.status == "error":
            return False
        if self.erratic:
            return outcome.status == "pass" or outcome.stage == self.stage
        # A crash or a hang is excused only by a symptom that says so.
        if outcome.status != "fail" and not self.symptom.startswith(outcome.status):
            return False
        return outcome.stage == self.stage and self.evidence(outcome) is not None

    def evidence(self, outcome: Outcome) -> str | None:
        """The line on which the symptom ends. The rest is bulky, and full of one machine's paths."""
        seen = f"{outcome.status}: {outcome.detail}\n"
        if not (found := re.search(self.symptom, seen[:-1], re.DOTALL)):
            return None
        last = max(found.end() - 1, 0)
        start = max(seen.rfind("\n", 0, last) + 1, last - _CONTEXT)
        return seen[start : min(seen.index("\n", last), last + _CONTEXT)]


@dataclass(frozen=True)
class Result:
    """One entry of a result file."""

    id: str
    subject: str
    kind: Kind
    digest: str
    route: str = ""
    status: Status = "error"
    stage: str = ""
    detail: str = ""
    waiver: str = ""
    workarounds: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    """Stages left out because the toolchain lacks what they need."""


def judge(blank: Result, outcome: Outcome, waivers: Sequence[Waiver]) -> Result:
    """Fill in a result. `waivers` are those that list the case and have not been worked around.

    The status of `blank` is that of the entries that have.
    """
    result = replace(blank, status=outcome.status, stage=outcome.stage, detail=outcome.detail)
    if outcome.status in ("error", "unsupported"):
        return result
    for waiver in waivers:
        if waiver.explains(outcome):
            detail = waiver.evidence(outcome) or outcome.status
            return replace(
                result, status=waiver.status, stage=waiver.stage, detail=detail, waiver=waiver.name
            )
    if waivers:
        listed = "; ".join(f"{w.name} at stage {w.stage}: /{w.symptom}/" for w in waivers)
        if outcome.status == "pass":
            return replace(result, status="fail", stage="backend", detail=f"passes, but is listed: {listed}")
        return replace(result, detail=f"{outcome.detail}\nThis is not the listed failure: {listed}")
    if outcome.status == "pass" and blank.workarounds:
        status: Status = "unsupported" if blank.status == "unsupported" else "known"
        return replace(result, status=status, detail="right once worked around")
    return result
