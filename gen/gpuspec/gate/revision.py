"""Files as a git revision had them."""

import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gpuspec.cache import cache_dir
from gpuspec.errors import BadInput, CouldNotRun

_SECONDS_KEPT = 7 * 24 * 3600


@dataclass(frozen=True)
class Revision:
    repository: Path
    commit: str

    @classmethod
    def find(cls, reference: str, inside: Path) -> "Revision":
        top = _git(inside, "rev-parse", "--show-toplevel")
        if top.returncode:
            raise BadInput(f"{inside}: not in a git checkout, so there is no base to compare with")
        commit = _git(inside, "rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}")
        if commit.returncode:
            raise BadInput(f"--base {reference}: no such commit; a shallow clone may have to fetch it")
        return cls(Path(top.stdout.decode().rstrip("\n")), commit.stdout.decode().strip())

    def copies(self, folders: Mapping[str, Path]) -> Path:
        """A folder with each of these under its name. It stays in the cache, so that its cases do too."""
        key = repr([self.commit, [(name, self._relative(folder)) for name, folder in folders.items()]])
        kept = cache_dir("bases") / hashlib.sha256(key.encode()).hexdigest()[:20]
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            for old in kept.parent.iterdir():
                with suppress(OSError):
                    if old.stat().st_mtime < time.time() - _SECONDS_KEPT:
                        shutil.rmtree(old.rename(old.with_suffix(".old")))
            with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
                for name, folder in folders.items():
                    self._copy(folder, Path(scratch, "copy", "base", name))
                with suppress(OSError):  # Another gate was quicker.
                    Path(scratch, "copy").rename(kept)
        os.utime(kept)
        return kept / "base"

    def _copy(self, folder: Path, to: Path) -> None:
        """It is empty where the revision has no such folder."""
        to.mkdir(parents=True)
        inside = self._relative(folder)
        if inside is None or _git(self.repository, "cat-file", "-e", f"{self.commit}:{inside}").returncode:
            return
        archive = _git(self.repository, "archive", f"{self.commit}:{inside}")
        if archive.returncode:
            raise CouldNotRun(f"git archive: {archive.stderr.decode(errors='replace')}")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            for member in files:
                if member.isfile() and (content := files.extractfile(member)):
                    (to / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (to / member.name).write_bytes(content.read())

    def differs(self, folder: Path) -> bool:
        inside = self._relative(folder)
        if inside is None:
            return False
        return _git(self.repository, "diff", "--quiet", self.commit, "--", inside or ".").returncode != 0

    def _relative(self, folder: Path) -> str | None:
        folder = folder.resolve()
        inside = folder.is_relative_to(self.repository)
        return "/".join(folder.relative_to(self.repository).parts) if inside else None


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", "-C", folder, *arguments], capture_output=True)
