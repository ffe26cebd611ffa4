"""Wall time and peak memory of a command, start-up included."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
GPUSPEC = BIN / "gpuspec"


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mib: int
    """Of the largest process. Sampled only where it is asked for."""
    output: str


def timed(
    *command: object, environment: Mapping[str, str] | None = None, memory: bool = False, status: int = 0
) -> Timing:
    words, peak = list(map(str, command)), 0
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        variables = {**os.environ, **(environment or {})}
        process = psutil.Popen(words, stdout=output, stderr=subprocess.STDOUT, env=variables)
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, *(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            time.sleep(0.2)
        ended = process.wait()
        seconds = time.perf_counter() - started
        output.seek(0)
        said = output.read()
    if ended != status:
        sys.exit(f"{' '.join(words)} ended with {ended}, so its time means nothing:\n{said[-3000:]}")
    return Timing(seconds, peak >> 20, said)


def median(*command: object, runs: int = 3, status: int = 0) -> float:
    return statistics.median(timed(*command, status=status).seconds for _ in range(runs))


def row(what: str, seconds: float, note: str = "") -> None:
    print(f"| {what} | {seconds:.2f} s | {note} |", flush=True)
