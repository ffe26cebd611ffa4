"""Result files put together: the shards of a run, and the runs of a backend."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpuspec.device.results import exit_status
from gpuspec.device.verdict import Result
from gpuspec.errors import BadInput
from gpuspec.run.result_file import ResultFile, read_results

_BEST_FIRST = ("pass", "known", "unsupported", "error", "timeout", "fail", "crash")
_OF_ONE_FILE = ("shard", "seconds")
_NARROWING = {"only": "of only", "filter": "under the filter"}


@dataclass(frozen=True)
class Merged:
    """All that one backend and one compiler reported."""

    name: str
    header: dict[str, Any]
    results: list[Result]
    holes: list[str]
    """Why the results are not all there."""

    @property
    def stale(self) -> list[str]:
        return list(self.header.get("stale", ()))

    @property
    def narrowing(self) -> list[str]:
        return [f"{words} {self.header[key]}" for key, words in _NARROWING.items() if key in self.header]

    @property
    def status(self) -> int:
        return exit_status(self.results, not self.holes, self.stale)


def merge(paths: Sequence[Path], required: Sequence[str] = ()) -> list[Merged]:
    """`required` names backends whose devices must have reported."""
    files = {path: read_results(path) for path in paths}
    suites = {file.header["suite"]: path for path, file in files.items()}
    if len(suites) > 1:
        listed = ", ".join(f"{path} is of {suite}" for suite, path in suites.items())
        raise BadInput(f"results of different suites cannot be merged: {listed}")
    runs: dict[str, dict[Path, ResultFile]] = {}
    for path, file in files.items():
        compiler = file.header["toolchain"]
        name = f"{file.header.get('backend')} with {compiler.get('name')} {compiler.get('version')}"
        runs.setdefault(name, {})[path] = file
    heard = {file.header.get("backend") for file in files.values() if file.header.get("device")}
    silent = [name for name in required if name not in heard and Path(name).stem not in heard]
    merged = [_merged(name, runs[name]) for name in sorted(runs)]
    return merged + [Merged(name, {}, [], ["no runner reported"]) for name in silent]


def _merged(name: str, files: Mapping[Path, ResultFile]) -> Merged:
    """Where a case has several results, the worst stands."""
    every = [result for file in files.values() for result in file.results]
    worst = {r.id: r for r in sorted(every, key=lambda result: _BEST_FIRST.index(result.status))}
    holes = [
        f"{path} is incomplete" for path, file in files.items() if file.header.get("complete") is not True
    ]
    holes += _missing_shards(files)
    headers = [file.header for file in files.values()]
    devices = [header["device"] for header in headers if header.get("device")]
    # Only a run on a device has the setting that its execution cases were made for.
    header = dict(next((header for header in headers if header.get("device")), headers[0]))
    for key in (*_OF_ONE_FILE, *_NARROWING):
        header.pop(key, None)
    for key in _NARROWING:
        if all(each.get(key) for each in headers):
            header[key] = "|".join(dict.fromkeys(str(each[key]) for each in headers))
    if stale := sorted({str(glob) for each in headers for glob in each.get("stale", ())}):
        header["stale"] = stale
    if others := list({repr(device): device for device in devices if device != devices[0]}.values()):
        header["other_devices"] = others
    return Merged(name, header | {"complete": not holes}, sorted(worst.values(), key=lambda r: r.id), holes)


def _missing_shards(files: Mapping[Path, ResultFile]) -> Iterator[str]:
    present: dict[tuple[str, int], set[int]] = {}
    for path, file in files.items():
        if "shard" in file.header:
            shard = re.fullmatch(r"([1-9]\d{0,3})/([1-9]\d{0,3})", str(file.header["shard"]))
            if not shard or int(shard[1]) > int(shard[2]):
                raise BadInput(f"{path}: its shard is not K/N with K from 1 to N")
            present.setdefault((str(file.header.get("filter")), int(shard[2])), set()).add(int(shard[1]))
    for (_, count), numbers in present.items():
        yield from (f"shard {k}/{count} is missing" for k in range(1, count + 1) if k not in numbers)
