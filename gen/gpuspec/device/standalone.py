"""The command that a bundle runs."""

import argparse
import math
import os
import re
import signal
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from .bundle import Contents, read_contents
from .isolation import on_interrupt
from .results import BAD_INPUT, CONFORMS, COULD_NOT_RUN, Misnamed, exit_status, superseding, write_results
from .runner import DeviceMissing, Runner
from .session import compiles_ahead, kind_module
from .verdict import BAD, Result, judge

_FAILURES_SHOWN = 20


def main(archive: str, started: float) -> int:
    options = _parse_arguments()
    try:
        with superseding(options.json):
            return _main(archive, started, options)
    except Misnamed as slip:
        return _stop(str(slip), BAD_INPUT)
    except OSError as error:
        return _stop(f"{error.filename}: {error.strerror}", COULD_NOT_RUN)


def _main(archive: str, started: float, options: argparse.Namespace) -> int:
    contents = _select(read_contents(archive), options.filter, options.shard)
    if options.needs:
        print(_needs(contents))
        return CONFORMS
    if not contents.entries and not contents.settled:
        cause = f"matches the filter {options.filter.pattern!r}" if options.filter else "is there to run"
        return _stop(f"no case {cause}{' in this shard' if options.shard else ''}", BAD_INPUT)
    header: dict[str, Any] = {"device": None, **contents.header}
    if options.filter:
        header["filter"] = options.filter.pattern
    if options.shard:
        header["shard"] = "{}/{}".format(*options.shard)
    try:
        results = _run(contents, options.processes, header)
    except DeviceMissing as missing:
        return _stop(f"{missing}\n--needs lists all that this bundle needs.", COULD_NOT_RUN)
    complete = len(results) == len(contents.entries) + len(contents.settled)
    header |= {"complete": complete, "seconds": round(time.monotonic() - started, 3)}
    try:
        write_results(options.json, header, results)
    except OSError as error:
        return _stop(f"cannot write {options.json}: {error.strerror}", COULD_NOT_RUN)
    where = f" on {header['device']['name']}" if header["device"] else ""
    cut_short = "" if complete else "; interrupted, so incomplete"
    stale = header.get("stale", [])
    with suppress(OSError):  # The terminal may have gone.
        print(*stale, f"{_summary(results)}{where} in {header['seconds']} s{cut_short}", sep="\n", flush=True)
    return exit_status(results, complete, stale)


def _run(contents: Contents, processes: int | None, header: dict[str, object]) -> list[Result]:
    """The results, up to an interruption. The header gains the device."""
    ahead = compiles_ahead(contents.target.kind)
    processes = processes or (1 if ahead else _best_processes(len(contents.entries)))
    runner, results = Runner(contents.target, processes, ahead), list(contents.settled)
    try:
        on_interrupt(signal.default_int_handler)
        for index, outcome in runner.as_completed([entry.job for entry in contents.entries]):
            header["device"] = runner.describe()
            entry = contents.entries[index]
            results.append(judge(entry.blank, outcome, entry.waivers))
        header["device"] = runner.describe()
    except KeyboardInterrupt:
        pass
    finally:
        on_interrupt(signal.SIG_IGN)
        runner.close()
    return results


def _best_processes(jobs: int) -> int:
    """Processes open the device one after another, so the best number grows as the root of the work."""
    return min(len(os.sched_getaffinity(0)), 1 + math.isqrt(jobs // 9))


def _select(contents: Contents, pattern: re.Pattern[str] | None, shard: tuple[int, int] | None) -> Contents:
    ids = sorted([entry.blank.id for entry in contents.entries] + [result.id for result in contents.settled])
    number, count = shard or (1, 1)
    chosen = set([name for name in ids if not pattern or pattern.search(name)][number - 1 :: count])
    return replace(
        contents,
        entries=[entry for entry in contents.entries if entry.blank.id in chosen],
        settled=[result for result in contents.settled if result.id in chosen],
    )


def _needs(contents: Contents) -> str:
    target = contents.target
    features = Counter(feature for entry in contents.entries for feature in entry.job.needs)
    lines = [
        f"This bundle runs {len(contents.entries)} cases on a device of the kind {target.kind}, "
        f"with subgroups of {target.subgroup_size}. It needs:",
        "Linux, Python 3.11 or later and the Python package numpy 2",
        kind_module(target.kind).NEEDS,
        *(f"the library {library}" for library in (*target.libraries, target.runtime) if library),
        *(f"the device feature {name}, for {count} of the cases" for name, count in sorted(features.items())),
    ]
    return "\n- ".join(lines) + "".join(
        f"\nIt sets {key}={value}" for key, value in target.environment.items()
    )


def _summary(results: Sequence[Result]) -> str:
    bad = [result for result in results if result.status in BAD]
    lines = [
        f"{result.status}: {result.id} (stage {result.stage})\n{textwrap.indent(result.detail, '    ')}"
        for result in sorted(bad, key=lambda result: result.id)[:_FAILURES_SHOWN]
    ]
    lacking = Counter(r.detail for r in results if (r.status, r.stage) == ("unsupported", "device"))
    lines += [f"{count} not run: {cause}" for cause, count in sorted(lacking.items())]
    counts = Counter(result.status for result in results)
    return "\n".join(
        [*lines, ", ".join(f"{n} {status}" for status, n in counts.most_common()) or "no result"]
    )


def _stop(cause: str, status: int) -> int:
    print(f"{sys.argv[0]}: {cause}", file=sys.stderr)
    return status


def _parse_arguments() -> argparse.Namespace:
    def shard(text: str) -> tuple[int, int]:
        number, count = map(int, text.split("/"))
        if not 1 <= number <= count:
            raise argparse.ArgumentTypeError(f"{text} is not K/N with K from 1 to N")
        return number, count

    def regex(text: str) -> re.Pattern[str]:
        try:
            return re.compile(text)
        except re.error as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    parser = argparse.ArgumentParser(description="Run compiled gpuspec cases on this machine's device.")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--json", type=Path, metavar="RESULTS", help="run, and write this result file")
    action.add_argument("--needs", action="store_true", help="say what the bundle needs, and run nothing")
    parser.add_argument("--shard", type=shard, metavar="K/N", help="run every Nth case, from the Kth")
    parser.add_argument("--filter", type=regex, metavar="REGEX", help="run the cases whose ids match")
    parser.add_argument("-j", dest="processes", type=int, metavar="N", help="the most processes to use")
    options = parser.parse_args()
    if options.processes is not None and options.processes < 1:
        parser.error("-j must be at least 1")
    return options
