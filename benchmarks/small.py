"""Runs and gates that concern one op, as shares of a full run."""

import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from gpuspec.paths import HOME
from gpuspec.spec.load import load

from .timing import GPUSPEC, row, timed

Job = Callable[[], float]
ONE_OP = "gpu.shuffle"
MOST_SHADERS = "gpu.subgroup_mma_load_matrix"
_ROUNDS = 7
_SLOWEST = 3


class _Clone:
    def __init__(self, folder: Path) -> None:
        subprocess.run(["git", "clone", "--quiet", HOME, folder], check=True)
        self._folder, self._edits = folder, count()
        self.spec = load(folder / "opdefs")

    def gate(self, op: str, old: str, new: str, new_base: bool = False) -> float:
        """# in `new` becomes a number, so that the edit's cases are not in the cache."""
        if new_base:
            identity = "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"
            timed("git", "-C", self._folder, *identity, "commit", "--allow-empty", "-m", "Another base")
        file = self.spec.documents[op].place("name").file
        committed = file.read_text()
        edited = committed if old in committed else committed + old
        file.write_text(edited.replace(old, new.replace("#", str(next(self._edits)))))
        timing = timed(GPUSPEC, "gate", "--base", "HEAD", "-j2", "--opdefs", self.spec.root)
        file.write_text(committed)
        assert "Cases run: 0" not in timing.output, f"the edit to {op} changed no case"
        return timing.seconds

    def gate_on_new_example(self, op: str) -> float:
        return self.gate(op, "\nexamples:\n", "\nexamples:\n  added#: {doc: One more.}\n")


def _run(*arguments: str) -> float:
    return timed(GPUSPEC, "run", "-j2", *arguments).seconds


def small_jobs(scratch: Path, tools: Path) -> None:
    clone = _Clone(scratch / "clone")
    ops = [name for name, it in clone.spec.definitions.items() if it.kind == "op"]
    jobs: dict[str, Job] = {"`gpuspec run`, all four kinds": _run}
    _run()
    for what, job in (("`gpuspec run`", _run), ("`gpuspec gate`, new example", clone.gate_on_new_example)):
        ranked = sorted(ops, key=lambda op: statistics.median(job(op) for _ in range(3)))
        jobs[f"{what}, the median of {len(ops)} ops"] = partial(job, ranked[len(ops) // 2])
        jobs |= {f"{what}, {op}, among the slowest": partial(job, op) for op in ranked[-_SLOWEST:]}
    jobs[f"`gpuspec run {ONE_OP}`"] = partial(_run, ONE_OP)
    jobs[f"`gpuspec run --filter '^{ONE_OP}/'`"] = partial(_run, "--filter", f"^{ONE_OP}/")
    line = "      {{ corner }}\n"
    for what, edit in {
        f"the form of {ONE_OP}": partial(clone.gate, ONE_OP, "%valid =", "%valid# ="),
        f"all execution scenarios of {ONE_OP}": partial(clone.gate, ONE_OP, "%ok", "%ok#"),
        "those, on a base that it has not seen": partial(clone.gate, ONE_OP, "%ok", "%ok#", new_base=True),
        f"the main execution scenario of {MOST_SHADERS}": partial(
            clone.gate, MOST_SHADERS, line, line + "      %unused# = arith.constant 0 : i32\n"
        ),
    }.items():
        jobs[f"`gpuspec gate`, edit to {what}"] = edit

    # The machine's speed drifts by more than these margins, so the jobs take turns.
    rounds = [[job() for job in jobs.values()] for _ in range(_ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for what, seconds in zip(jobs, medians, strict=True):
        row(what, seconds, f"{seconds / medians[0]:.1%} of a full run")
