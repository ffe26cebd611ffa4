"""Spreads batches of cases over lit's worker processes."""

import math
import multiprocessing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import lit.LitConfig
import lit.run
import lit.Test
import lit.TestingConfig

from gpuspec.cases.case import Case
from gpuspec.device.isolation import die_with_parent
from gpuspec.errors import CouldNotRun

from .script import lines

Done = TypeVar("Done")
_MOST_IN_A_BATCH = 200

# lit pickles each test with its format. Workers inherit this through fork, so it need not be pickled.
_jobs: list[Callable[[], object]] = []


class _BatchFormat:
    def execute(self, test: Any, lit_config: Any) -> Any:
        die_with_parent()
        result = lit.Test.Result(lit.Test.PASS)
        result.done = _jobs[int(test.path_in_suite[0])]()
        return result


def under_lit(
    cases: Sequence[Case],
    work: Callable[[Sequence[Case]], Done],
    workers: int,
    report: Callable[[Done], None],
) -> None:
    """`work` runs in a worker, on one batch. `report` runs here, as each batch ends."""
    _jobs[:] = [lambda batch=batch: work(batch) for batch in _batches(cases, workers)]  # type: ignore[misc]
    lit_config = _lit_config()
    config = lit.TestingConfig.TestingConfig.fromdefaults(lit_config)
    config.name, config.test_format, config.environment = "gpuspec", _BatchFormat(), {}
    suite = lit.Test.TestSuite(config.name, ".", ".", config, lit_config)
    tests = [lit.Test.Test(suite, (str(index),), config) for index in range(len(_jobs))]

    def finished(test: Any) -> None:
        if test.result.code is lit.Test.PASS:
            report(vars(test.result).pop("done"))

    multiprocessing.set_start_method("fork", force=True)
    lit.run.Run(tests, lit_config, min(workers, len(tests)), finished, None, None).execute()
    for test in tests:
        if test.result.code is not lit.Test.PASS:
            raise CouldNotRun(f"a worker failed: {test.result.output.strip().splitlines()[-1]}")


def _batches(cases: Sequence[Case], workers: int) -> list[Sequence[Case]]:
    """Cases that run the same commands go together. Slow kinds go first, so that workers end together."""
    ordered = sorted(cases, key=lambda case: (not case.data, not case.route, lines(case.text)[0].text))
    size = min(_MOST_IN_A_BATCH, math.ceil(len(cases) / workers))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _lit_config() -> Any:
    return lit.LitConfig.LitConfig(
        progname="gpuspec",
        path=[],
        diagnostic_level="error",
        useValgrind=False,
        valgrindLeakCheck=False,
        valgrindArgs=[],
        noExecute=False,
        debug=False,
        isWindows=False,
        order="lexical",
        params={},
    )
