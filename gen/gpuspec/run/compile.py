"""Takes cases as far as the host can: to a result, or to a job for a device."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gpuspec.cases.case import Case
from gpuspec.cases.compose import commands
from gpuspec.device.bundle import Entry
from gpuspec.device.job import Job
from gpuspec.device.verdict import Outcome, Result, judge

from .backend import Workaround
from .interpreter import Task, in_step, interpret
from .launch import read_launch
from .plan import Plan
from .script import lines


def compile_cases(cases: Sequence[Case], plan: Plan) -> list[Result | Entry]:
    return in_step([_attempt(case, plan) for case in cases], plan.toolchain)


def _attempt(case: Case, plan: Plan) -> Task[Result | Entry]:
    """A failure that is listed with a work-around is confirmed first. Then the case is run past it."""
    blank = Result(case.id, case.subject, case.kind, case.digest, case.route)
    executing = plan.spec.routes[case.route].execute if case.data else None
    if case.data and executing and (lacking := [n for n in case.data.needs if n in executing.lacks]):
        return judge(blank, Outcome("unsupported", "device", f"the route lacks {', '.join(lacking)}"), [])

    listed = plan.listed[case.id]
    script = case.text
    while True:
        # The input stays the same, so the stages before a work-around are not asked of the compiler again.
        trace = yield from interpret(case.text, plan.toolchain.features, script)
        met = next((e for e in listed if e.workaround and e.waiver.explains(trace.outcome)), None)
        if not met or not met.workaround:
            break
        listed.remove(met)
        script = worked_around(script, met.workaround)
        names = (*blank.workarounds, met.workaround.name)
        blank = replace(blank, workarounds=names)
        if blank.status != "known":
            blank = replace(blank, status=met.waiver.status, waiver=met.waiver.name)

    blank = replace(blank, skipped=tuple(dict.fromkeys(trace.skipped)))
    waivers = tuple(e.waiver for e in listed if e.waiver.stage not in trace.skipped)
    if not (case.data and executing and trace.outcome.status == "pass"):
        return judge(blank, trace.outcome, waivers)
    code, *host = trace.to_execute
    try:
        launch = read_launch(host[0].decode(), executing.launch) if executing.launch else None
    except ValueError as error:
        return judge(blank, Outcome("fail", "launch", str(error)), waivers)
    try:
        buffers, printed = case.data.make()
    except Exception as error:
        detail = case.data.reference.reference.blame(error)
        return judge(blank, Outcome("error", "reference", detail), waivers)
    return Entry(blank, Job(code, launch, buffers, printed, frozenset(case.data.needs)), waivers)


def worked_around(test: str, workaround: Workaround) -> str:
    """The test, with the work-around's commands between a stage and its input."""
    for line in lines(test):
        if line.stage == workaround.before and (source := line.alternatives[0][0].reads):
            first, *rest = commands(workaround.do)
            changed = f"%t.{workaround.name}"
            fix = " | ".join([f"{first} < {source}", *rest]) + f" > {changed}"
            fix = f"%if {line.feature} %{{ {fix} %}}" if line.feature else fix
            start = test.index(f"// stage {line.stage}\n")
            later = re.sub(rf"(?<=< ){re.escape(source)}(?=\s)", changed, test[start:], count=1)
            if source != "%s":  # What a validator was given goes on to the device as well.
                later = re.sub(rf"(?<=%execute %s ){re.escape(source)}(?=\s)", changed, later)
            return f"{test[:start]}// stage {workaround.name}\n// RUN: {fix}\n{later}"
    return test
