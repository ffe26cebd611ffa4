"""Runs and gates that concern one op, as shares of a full run."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from gpuspec.paths import HOME
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection
from gpuspec.spec import yamlfile
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import load
from gpuspec.spec.parts import inherit

from .timing import GPUSPEC, row, timed

Job = Callable[[], float]
Edit = Callable[[Definition, str], dict[str, Any]]
"""The keys to change in a definition, given a mark that no earlier edit had."""
ONE_OP = "gpu.shuffle"
_ROUNDS = 7
_SLOWEST = 3


def _new_example(definition: Definition, mark: str) -> dict[str, Any]:
    return {"examples": {mark: {"doc": "One more."}}}


def _execution_cases(definition: Definition, mark: str) -> dict[str, Any]:
    return {
        "execution": {name: {"form": f"// {mark}\n{it.form}"} for name, it in definition.execution.items()}
    }


def _every_case(definition: Definition, mark: str) -> dict[str, Any]:
    return {"after": f"{definition.after or ''}\n// {mark}"} | _execution_cases(definition, mark)


class _Clone:
    def __init__(self, folder: Path) -> None:
        subprocess.run(["git", "clone", "--quiet", HOME, folder], check=True)
        self._folder, self._edits = folder, count()
        self.spec = load(folder / "opdefs")

    def gate(self, edit: Edit, op: str, new_base: bool = False) -> float:
        if new_base:
            identity = "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"
            timed("git", "-C", self._folder, *identity, "commit", "--allow-empty", "-m", "Another base")
        file = self.spec.documents[op].place("name").file
        committed = file.read_text()
        changes = yamlfile.Document(edit(self.spec.definitions[op], f"edit{next(self._edits)}"))
        file.write_text(json.dumps(inherit(yamlfile.read(file, []), changes).data, indent=1))
        timing = timed(GPUSPEC, "gate", "--base", "HEAD", "-j2", "--opdefs", self.spec.root)
        file.write_text(committed)
        assert "Cases run: 0" not in timing.output, f"the edit to {op} changed no case"
        return timing.seconds


def _run(*arguments: str) -> float:
    return timed(GPUSPEC, "run", "-j2", *arguments).seconds


def _with_full_runs(job: Callable[[str], float], ops: Sequence[str]) -> tuple[dict[str, float], float]:
    """The median of three for each op, and of a full run after each round."""
    rounds = [({op: job(op) for op in ops}, _run()) for _ in range(3)]
    medians = {op: statistics.median(times[op] for times, _ in rounds) for op in ops}
    return medians, statistics.median(full for _, full in rounds)


def small_jobs(scratch: Path, tools: Path) -> None:
    clone = _Clone(scratch / "clone")
    ops = [name for name, it in clone.spec.definitions.items() if it.kind == "op"]
    executed = sorted({case.subject for case in plan(Selection(subjects=ops, kinds=["execution"])).cases})
    jobs: dict[str, Job] = {"`gpuspec run`, all four kinds": _run}
    _run()
    for what, job, subjects in (
        ("`gpuspec run`", _run, ops),
        ("`gpuspec gate`, new example", partial(clone.gate, _new_example), ops),
        ("`gpuspec gate`, every execution case", partial(clone.gate, _execution_cases), executed),
        ("`gpuspec gate`, every case", partial(clone.gate, _every_case), ops),
    ):
        times, full = _with_full_runs(job, subjects)
        ranked = sorted(subjects, key=times.__getitem__)
        slow = [op for op in ranked if times[op] > full / 10]
        print(f"{what}: over a tenth of a full run for {len(slow)} ops", *slow, file=sys.stderr)
        jobs[f"{what}, the median of {len(ranked)} ops"] = partial(job, ranked[len(ranked) // 2])
        jobs |= {f"{what}, {op}, among the slowest": partial(job, op) for op in ranked[-_SLOWEST:]}
    jobs[f"`gpuspec run --filter '^{ONE_OP}/'`"] = partial(_run, "--filter", f"^{ONE_OP}/")
    jobs[f"`gpuspec gate`, every case of {ONE_OP}, on a base that it has not seen"] = partial(
        clone.gate, _every_case, ONE_OP, new_base=True
    )

    # The machine's speed drifts by more than these margins, so the jobs take turns.
    rounds = [[job() for job in jobs.values()] for _ in range(_ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for what, seconds in zip(jobs, medians, strict=True):
        row(what, seconds, f"{seconds / medians[0]:.1%} of a full run")
