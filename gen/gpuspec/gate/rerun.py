"""Which cases each side must run."""

from collections.abc import Sequence

from gpuspec.cases.case import Case
from gpuspec.device.verdict import BAD, Result
from gpuspec.run.plan import Plan

from .sides import Sides


def affected(both: Sides) -> Sequence[Case]:
    """Those of the head."""
    base, head = both.base, both.head
    if not head or not base or both.everything:
        return head.cases if head else []
    relisted = _sightings(base) != _sightings(head)

    def is_unchanged(case: Case) -> bool:
        old = base.by_id.get(case.id)
        return (
            old is not None
            and old.digest == case.digest
            and _asks(base, old) == _asks(head, case)
            and not (relisted and _excuses(base, old) != _excuses(head, case))
        )

    return [case for case in head.cases if not is_unchanged(case)]


def excused_before(both: Sides, result: Result) -> bool:
    """With one compiler and one device, the base's files tell what a run of the base would."""
    base, head = both.base, both.head
    if not base or not head or both.two_compilers or result.status in BAD:
        return False
    if not (old := base.by_id.get(result.id)):
        return any(e.waiver.name == result.waiver for e in base.listed[result.id])
    new = head.by_id[result.id]
    alike = _asks(base, old) == _asks(head, new) and _excuses(base, old) == _excuses(head, new)
    return alike and (bool(result.waiver) or result.stage == "device")


def needs_base(both: Sides, result: Result) -> bool:
    if both.two_compilers:
        return result.status != "pass" or result.kind == "execution"
    return result.status in ("known", "unsupported")


def _asks(plan: Plan, case: Case) -> object:
    """Of the device."""
    return case.data and (case.data.needs, plan.spec.routes[case.route].execute)


def _sightings(plan: Plan) -> object:
    return [(e.waiver, e.sighting) for e in plan.expectations]


def _excuses(plan: Plan, case: Case) -> object:
    return [(e.waiver, e.workaround) for e in plan.listed[case.id]]
