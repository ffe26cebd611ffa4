"""Files as a git revision had them."""

import io
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from gpuspec.errors import BadInput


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

    def copy(self, folder: Path, to: Path) -> bool:
        """False where the revision has no such folder."""
        if (inside := self._relative(folder)) is None:
            return False
        archive = _git(self.repository, "archive", f"{self.commit}:{inside}")
        if archive.returncode:
            return False
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            for member in files:
                if member.isfile() and (content := files.extractfile(member)):
                    (to / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (to / member.name).write_bytes(content.read())
        return True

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
