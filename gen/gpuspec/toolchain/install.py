"""Programs and drivers from conda-forge, fetched into a cache on first use and without root."""

import fcntl
import hashlib
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from gpuspec.cache import cache_dir
from gpuspec.errors import CouldNotRun

_CHANNEL = "conda-forge"
_FINISHED = ".gpuspec-installed"


def prefix(packages: Sequence[str]) -> Path:
    """The folder in which these conda match specs are installed."""
    specs = sorted(packages)
    label = re.sub(r"[^\w.]+", "-", specs[-1])[:40]
    folder = cache_dir("prefixes") / f"{label}-{hashlib.sha256(repr(specs).encode()).hexdigest()[:12]}"
    if not (folder / _FINISHED).exists():
        try:
            _install_once(specs, folder)
        except Exception as error:  # rattler's exceptions share no base class
            raise CouldNotRun(f"could not install {', '.join(specs)} from {_CHANNEL}: {error}") from error
    return folder


def _install_once(specs: list[str], folder: Path) -> None:
    """Packages have their prefix written into them, so the folder is filled in place and marked last."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (folder.parent / f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (folder / _FINISHED).exists():
            return
        print(f"Fetching {', '.join(specs)} from {_CHANNEL} into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        _fetch(specs, folder)
        (folder / _FINISHED).touch()


def _fetch(specs: list[str], folder: Path) -> None:
    import asyncio

    import rattler

    async def fetch() -> None:
        records = await rattler.solve(
            [_CHANNEL],
            specs,
            gateway=rattler.Gateway(cache_dir("repodata")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, folder, cache_dir=cache_dir("packages"), show_progress=False)

    asyncio.run(fetch())
