"""What a user asks to run."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from gpuspec.device.verdict import KINDS
from gpuspec.paths import OPDEFS

from .backend import Backend, Listing, find_backend, load_backend


@dataclass(frozen=True)
class Selection:
    opdefs: Path = OPDEFS
    backend: str = "default"
    opt: str | None = None
    subjects: Collection[str] = ()
    kinds: Collection[str] = KINDS
    filter: str = ""
    thorough: bool = False
    copied_from: Path | None = None
    """The folder of the backend file, where `backend` is a copy of it."""

    @cached_property
    def loaded(self) -> tuple[Backend, list[Listing]]:
        return load_backend(find_backend(self.backend))

    def of(self, subjects: Collection[str], kinds: Collection[str]) -> "Selection":
        """Other cases on the same backend, which is not read again."""
        other = replace(self, subjects=subjects, kinds=kinds)
        vars(other)["loaded"] = self.loaded
        return other

    @property
    def here(self) -> Path:
        """Where relative paths in the backend file start."""
        return self.copied_from or find_backend(self.backend).parent

    def narrowing(self) -> dict[str, str]:
        """For a result file, which must not pass for one of the whole suite."""
        kinds = self.kinds if set(self.kinds) != set(KINDS) else ()
        said = {"only": " ".join([*self.subjects, *kinds]), "filter": self.filter}
        return {key: words for key, words in said.items() if words}

    def command_line(self) -> list[str]:
        """The start of a command that runs cases in the same way."""
        given = {
            "--backend": self.backend if self.backend != Selection.backend else None,
            "--opt": self.opt,
            "--opdefs": str(self.opdefs) if self.opdefs != OPDEFS else None,
        }
        words = [word for flag, value in given.items() if value for word in (flag, value)]
        return ["gpuspec", "run", *words, *["--thorough"] * self.thorough]
