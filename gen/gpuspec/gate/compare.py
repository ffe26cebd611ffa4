"""Base against head: runs what a change can affect, and says what is different."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from gpuspec.cases.case import Case
from gpuspec.device.verdict import BAD, Result
from gpuspec.run import summary
from gpuspec.run.advice import place_of
from gpuspec.run.devices import Devices
from gpuspec.run.plan import Plan
from gpuspec.run.pool import under_lit
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run
from gpuspec.toolchain.compiler import Identity

from .auditor import Auditor
from .behaviour import Compilers
from .findings import Category, Finding, key
from .rerun import affected, excused_before, needs_base
from .revision import Revision
from .rules import rule_changes
from .sides import Sides, sides


@dataclass(frozen=True)
class Comparison:
    commit: str
    compilers: list[str]
    """The base's and the head's, if they are two."""
    cases_run: int
    findings: list[Finding]
    only_head_asserts: bool = False


def compare(
    revision: Revision, base: Selection, head: Selection, workers: int, devices: Devices | None
) -> Comparison:
    both = sides(revision, base, head)
    with closing(Auditor(both.definitions, both.audited)) as auditor:
        if devices:  # One that is missing gives no pass, even where no case needs it.
            devices.early[0].describe()
        cases = [case for case in affected(both) if case.kind in head.kinds]
        ran = _run(both.head, cases, workers, devices)
        results = {name: result for name, result in ran.items() if not excused_before(both, result)}
        asked = {name for name, result in results.items() if needs_base(both, result)}
        old_cases = [case for case in both.base.cases if case.kind in head.kinds] if both.base else []
        old_results = _run(both.base, [case for case in old_cases if case.id in asked], workers)
        findings = [*_of_definitions(both), *_of_results(both, cases, old_results, results, head)]
        findings += auditor.untested()
        if both.two_compilers and both.base and both.head:
            old_ids = {case.id for case in old_cases}
            added = [case for case in cases if case.kind == "round-trip" and case.id not in old_ids]
            findings = _with_behaviour(both.base, both.head, old_cases + added, findings, ran, workers)
    plans = [both.base, both.head] if both.two_compilers else [both.head]
    compilers = [plan.toolchain.identity for plan in plans if plan]
    only_head_asserts = [compiler.assertions for compiler in compilers] == [False, True]
    return Comparison(revision.commit, list(map(_name, compilers)), len(cases), findings, only_head_asserts)


def _name(compiler: Identity) -> str:
    return f"{compiler.name} {compiler.version}{', with assertions' * compiler.assertions}"


def _run(
    plan: Plan | None, cases: Sequence[Case], workers: int, devices: Devices | None = None
) -> dict[str, Result]:
    if not (plan and cases):
        return {}
    run = Run(replace(plan, cases=cases), workers)
    run.execute(devices)
    return {result.id: result for result in run.results}


def _of_definitions(both: Sides) -> Iterator[Finding]:
    if trouble := both.trouble:
        cause = "the base's files cannot be read, so a lost rule would go unseen"
        yield Finding("Base not compared", cause, "base", None, True, trouble, key=key("base", trouble))
    if both.base:
        spec, cases = (both.head.spec, both.head.cases) if both.head else (both.definitions, [])
        yield from rule_changes(both.base.spec, spec, both.base.cases, cases)
    if both.base and both.head and both.base.setting == both.head.setting:
        yield from _removed_cases(both.base, both.head)
    for name, why in both.unrun.items():
        yield Finding("Not run", why, name, both.definitions.documents[name].place("name"))
    for mistake in both.head.stale if both.head else ():
        yield Finding("Stale expectation", mistake.cause, mistake.place.file.name, mistake.place, True)


def _removed_cases(base: Plan, head: Plan) -> Iterator[Finding]:
    """Invalid cases, and those of a definition that is gone, are reported through their rules."""
    for case in base.cases:
        document = head.spec.documents.get(case.subject)
        if document and case.id not in head.by_id and case.kind != "invalid":
            cause = f"{case.subject}/{case.kind}: {case.scenario}"
            yield Finding("Case removed", cause, case.id, document.place("name"))


def _of_results(
    both: Sides, cases: Sequence[Case], old: Mapping[str, Result], new: Mapping[str, Result], head: Selection
) -> Iterator[Finding]:
    for case in cases:
        now = new.get(case.id)
        if now and (verdict := _verdict(old.get(case.id), now, both.two_compilers)):
            category, cause, blocks = verdict
            place, again = place_of(both.definitions, case), summary.reproducer(now, head.command_line())
            yield Finding(category, cause, case.id, place, blocks, now.detail, again, _rules(case))


def _verdict(was: Result | None, now: Result, two_compilers: bool) -> tuple[Category, str, bool] | None:
    cause = f"{now.status} at stage {now.stage}: {summary.cause(now)}"
    same_case = was is not None and was.digest == now.digest and two_compilers
    if now.status == "error":
        return "Could not run", cause, True
    if now.status in BAD:
        if was and same_case and (was.status, was.stage) == (now.status, now.stage):
            return "Failed before too", cause, False
        return "Result changed" if same_case and now.kind == "execution" else "Now fails", cause, True
    if now.status == "pass":
        fixed = was and same_case and was.status not in ("pass", "error")
        return (
            ("Result changed", f"now right; was {was.waiver or was.status}", False) if was and fixed else None
        )
    if _is_excused_anew(was, now):
        why = now.detail if now.stage == "device" else now.waiver or now.detail
        return "Newly unsupported or waived", f"{now.status}: {why}" + ", in a new case" * (not was), False
    return None


def _is_excused_anew(was: Result | None, now: Result) -> bool:
    """A case that used to be worked around has no stage, and gains one when it stops short."""
    if not was:
        return bool(now.waiver)
    return (was.status, was.waiver) != (now.status, now.waiver) or bool(now.stage and not was.stage)


def _with_behaviour(
    base: Plan,
    head: Plan,
    cases: Sequence[Case],
    findings: list[Finding],
    results: Mapping[str, Result],
    workers: int,
) -> list[Finding]:
    """A difference blocks where a case fails for it. It then stands in for that failure."""
    differences: list[Finding] = []
    compiled = {case.id: case for case in cases if case.kind != "execution"}
    if compiled:
        compilers = Compilers(base.toolchain, head.toolchain)
        under_lit(list(compiled.values()), compilers.differences, workers, differences.extend)
    failing = {finding.about for finding in findings if finding.category == "Now fails"}
    explained, placed = set(), []
    for found in differences:
        case = compiled[found.about]
        found = replace(found, place=place_of(head.spec, case), rules=_rules(case))
        if found.category == "Old IR unreadable":
            placed.append(replace(found, blocks=True, key=key("old-ir", found.cause)))
        else:
            explained.add(case.id)
            blocks = case.id in failing or found.category == "Could not run"
            placed.append(replace(found, blocks=blocks, listed=_listed(found, results.get(case.id))))
    return placed + [f for f in findings if not (f.category == "Now fails" and f.about in explained)]


def _listed(found: Finding, result: Result | None) -> str:
    """The case may be excused for some other reason than this difference."""
    return (
        result.waiver if result and summary.cause_of(result.detail) == summary.cause_of(found.detail) else ""
    )


def _rules(case: Case) -> tuple[str, ...]:
    return tuple(f"{case.subject}#{rule}" for rule in case.rules)
