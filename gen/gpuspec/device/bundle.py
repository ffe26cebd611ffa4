"""Writes compiled cases and the code that runs them into one file, for a runner with nothing else."""

import base64
import hashlib
import io
import pickle
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .driver import Target
from .job import Job
from .results import write_whole
from .verdict import Result, Waiver

MOST_BYTES = 32 << 20
_CONTENTS = "contents.pickle"
_LINE = 4096


class BundleTooLarge(ValueError):
    """The bundle would be past MOST_BYTES."""


@dataclass(frozen=True)
class Entry:
    blank: Result
    job: Job
    waivers: tuple[Waiver, ...] = ()


@dataclass(frozen=True)
class Contents:
    target: Target
    header: dict[str, object]
    entries: list[Entry]
    settled: list[Result]
    """Results that were decided when the cases were compiled."""


def write_bundle(
    path: Path,
    target: Target,
    header: Mapping[str, object],
    entries: Sequence[Entry],
    settled: Sequence[Result],
) -> None:
    """The file is a script with a zip archive in its comments.

    Python cannot start a plain zipapp that has lost its end, so that could never say what is wrong with it.
    """
    encoded = base64.b64encode(_archive(Contents(target, dict(header), list(entries), list(settled))))
    launcher = Path(__file__).with_name("launcher.py").read_text()
    launcher += f"launch({len(encoded)}, {hashlib.sha256(encoded).hexdigest()!r})\n"
    # One statement, so that no part of the launcher can run, and exit with 0, without the rest.
    head = f"#!/usr/bin/env python3\nexec({launcher!a})\n".encode()
    script = head + b"".join(b"#:%b\n" % encoded[at : at + _LINE] for at in range(0, len(encoded), _LINE))
    if len(script) >= MOST_BYTES:
        raise BundleTooLarge(
            f"{path}: {len(entries)} cases make a bundle of {len(script) / 2**20:.1f} MiB, "
            f"and the limit is {MOST_BYTES >> 20} MiB; split them with a filter"
        )
    write_whole(path, script)


def read_contents(archive: str) -> Contents:
    with zipfile.ZipFile(archive) as files:
        contents: Contents = pickle.loads(files.read(_CONTENTS))
    return contents


def _archive(contents: Contents) -> bytes:
    package = Path(__file__).parent
    members = {"gpuspec/__init__.py": b"", _CONTENTS: pickle.dumps(contents, protocol=5)}
    for source in sorted(package.rglob("*.py")):
        members[f"gpuspec/device/{source.relative_to(package)}"] = source.read_bytes()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, content in members.items():
            files.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
