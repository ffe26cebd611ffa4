"""Spreads batches of cases over lit's worker processes."""

import itertools
import multiprocessing
import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import lit.LitConfig
import lit.run
import lit.Test
import lit.TestingConfig

from gpuspec.cases.case import Case
from gpuspec.device.isolation import die_with_parent
from gpuspec.device.verdict import DeviceMissing
from gpuspec.errors import CouldNotRun, WorkerKilled

from .script import lines

Done = TypeVar("Done")
_MOST_IN_A_BATCH = 200
_BATCHES_EACH = 3
_LEAST_ROOM = 16 << 20

# lit pickles each test with its format. Workers inherit this through fork, so it need not be pickled.
_jobs: list[Callable[[], object]] = []


class _BatchFormat:
    def execute(self, test: Any, lit_config: Any) -> Any:
        result = lit.Test.Result(lit.Test.PASS)
        try:
            _require_room()
            result.done = _jobs[int(test.path_in_suite[0])]()
            _require_room()
        except (CouldNotRun, DeviceMissing, OSError) as error:
            result.done = error
        return result


def _require_room() -> None:
    """A compiler or a driver that cannot write its temporary files fails as if it were wrong."""
    if shutil.disk_usage(folder := tempfile.gettempdir()).free < _LEAST_ROOM:
        raise CouldNotRun(f"{folder} has less than {_LEAST_ROOM >> 20} MiB free; make room, or set TMPDIR")


def under_lit(
    cases: Sequence[Case],
    work: Callable[[Sequence[Case]], Done],
    workers: int,
    report: Callable[[Done], None],
) -> None:
    """`work` runs in a worker, on one batch. `report` runs here, as each batch ends."""
    jobs = [partial(work, batch) for batch in _batches(cases, workers)]
    ours, theirs = multiprocessing.Pipe(duplex=False)
    if not (conductor := os.fork()):
        try:
            _conduct(jobs, min(workers, len(jobs)), theirs)
        finally:
            os._exit(0)
    try:
        os.setpgid(conductor, conductor)
        theirs.close()
        for _ in jobs:
            done = ours.recv()
            if isinstance(done, Exception):
                raise done
            report(done)
    except (EOFError, ProcessLookupError):
        raise WorkerKilled from None
    finally:
        with suppress(ProcessLookupError):
            os.killpg(conductor, signal.SIGKILL)
        os.waitpid(conductor, 0)
        ours.close()


def _conduct(jobs: Sequence[Callable[[], object]], workers: int, results: Connection) -> None:
    """lit's pool has a process group of its own, so that one signal ends all that it started."""
    die_with_parent()
    os.setpgid(0, 0)
    _jobs[:] = jobs
    conductor, forks = os.getpid(), itertools.count(1)

    def before_fork() -> None:
        # The pool replaces a killed worker, and would then wait for ever on the batch that it had.
        if os.getpid() == conductor and next(forks) > workers:
            os.killpg(0, signal.SIGKILL)

    def finished(test: Any) -> None:
        failure = CouldNotRun(f"a worker failed:\n{test.result.output}")
        results.send(vars(test.result).pop("done", failure))

    os.register_at_fork(before=before_fork, after_in_child=die_with_parent)
    multiprocessing.set_start_method("fork", force=True)
    lit_config = _lit_config()
    config = lit.TestingConfig.TestingConfig.fromdefaults(lit_config)
    config.name, config.test_format, config.environment = "gpuspec", _BatchFormat(), {}
    suite = lit.Test.TestSuite(config.name, ".", ".", config, lit_config)
    tests = [lit.Test.Test(suite, (str(index),), config) for index in range(len(jobs))]
    lit.run.Run(tests, lit_config, workers, finished, None, None).execute()


def _batches(cases: Sequence[Case], workers: int) -> Sequence[Sequence[Case]]:
    """Cases that run the same commands go together. Slow ones go first, so that workers end together."""
    executed = sorted((case for case in cases if case.data), key=lambda case: (-len(case.text), case.text))
    compiled = sorted((case for case in cases if not case.data), key=lambda case: lines(case.text)[0].text)
    groups = (
        executed,
        [case for case in compiled if case.route],
        [case for case in compiled if not case.route],
    )
    return [batch for group in groups for batch in _split(group, workers)]


def _split(cases: Sequence[Case], workers: int) -> list[list[Case]]:
    """Cases that differ only in their data stay together, so that their program is compiled once."""
    enough = min(_MOST_IN_A_BATCH, len(cases) / workers / _BATCHES_EACH)
    batches: list[list[Case]] = []
    for case in cases:
        alike = batches and case.text == batches[-1][-1].text
        if not batches or len(batches[-1]) >= (_MOST_IN_A_BATCH if alike else enough):
            batches.append([])
        batches[-1].append(case)
    return batches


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
