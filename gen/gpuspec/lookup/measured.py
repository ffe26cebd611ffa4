"""What result files say of today's cases. A result counts only while its case is unchanged."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from gpuspec.cases.case import Case
from gpuspec.cases.setting import Setting
from gpuspec.device.verdict import Result
from gpuspec.errors import BadInput
from gpuspec.run.result_file import read_results

from .library import Library

State = Literal["fail", "defect", "unsupported", "pass", "not-run"]
"""Where runs disagree, the first wins."""
_UPSTREAM = re.compile("embedded |mlir-opt")
_STATES: dict[str, State] = {"pass": "pass", "known": "defect", "error": "not-run"}


@dataclass(frozen=True)
class Compiler:
    """A release of upstream MLIR, whichever build of it ran, or another implementation."""

    release: int
    other: str = ""

    def __str__(self) -> str:
        return self.other or f"MLIR {self.release}"

    @property
    def order(self) -> tuple[str, int]:
        return self.other, -self.release


@dataclass(frozen=True)
class Run:
    name: str
    header: dict[str, Any]
    setting: Setting
    results: dict[str, Result]
    kinds: frozenset[str]

    @property
    def compiler(self) -> Compiler:
        upstream = _UPSTREAM.match(str(self.header["toolchain"].get("name")))
        return Compiler(self.setting.release, "" if upstream else str(self.header.get("title", self.name)))

    @property
    def settings(self) -> list[Setting]:
        return self.setting.parts(self.kinds)


@dataclass(frozen=True)
class Finding:
    """One case in one run."""

    run: str
    compiler: Compiler
    id: str
    kind: str
    route: str
    result: Result | None
    """None where the run left the case out, or ran an older text of it."""
    levels: dict[str, State]
    """A level that the case did not reach is absent."""
    covers: tuple[str, ...] = ()

    @property
    def state(self) -> State:
        return _state(self.result)


def read_runs(folder: Path) -> list[Run]:
    return [_run(file) for file in sorted(folder.glob("*.json"))]


def _run(file: Path) -> Run:
    read = read_results(file)
    try:
        setting = TypeAdapter(Setting).validate_python(read.header.get("setting"))
    except ValidationError:
        raise BadInput(f"{file}: `setting` must give the run's release, route and subgroup size") from None
    results = {result.id: result for result in read.results}
    return Run(file.stem, read.header, setting, results, frozenset(r.kind for r in read.results))


def findings_of(library: Library, subject: str, runs: Sequence[Run]) -> Iterator[Finding]:
    scenarios = library.spec.definitions[subject].execution
    for run in runs:
        cases = (case for setting in run.settings for case in library.cases(subject, setting))
        for case in (case for case in cases if case.kind in run.kinds):
            result = run.results.get(case.id)
            result = result if result and result.digest == case.digest else None
            covers = scenarios[case.scenario].covers if case.data else ()
            levels = _levels(library, case, result)
            yield Finding(run.name, run.compiler, case.id, case.kind, case.route, result, levels, covers)


def _state(result: Result | None) -> State:
    # Without a listed refusal, "unsupported" means that the device was never given the case.
    if not result or (result.status == "unsupported" and not result.waiver):
        return "not-run"
    return "unsupported" if result.status == "unsupported" else _STATES.get(result.status, "fail")


def _levels(library: Library, case: Case, result: Result | None) -> dict[str, State]:
    state = _state(result)
    stage = result.stage if result else ""
    if case.kind == "execution":
        if stage == "compare":
            return {"runs": "defect" if result and result.workarounds else "pass", "right": state}
        return {"runs": state} if stage and state != "not-run" else {"runs": state, "right": state}
    if case.kind != "lowering":
        return {"verifies": state}
    route = library.spec.routes.get(case.route)
    late = [name for name in route.assemble if f"// stage {name}\n" in case.text] if route else []
    if not late:
        return {"lowers": state}
    if not result or state in ("pass", "not-run"):
        return {"lowers": state, "assembles": "not-run" if result and result.skipped else state}
    # A result that is right once worked around names no stage.
    met = (
        e.waiver.stage for e in library.expectations if e.waiver.name == result.waiver and e.lists(case.id)
    )
    if (stage or next(met, "")) in (*late, "assembly"):
        return {"lowers": "pass", "assembles": state}
    return {"lowers": state}
