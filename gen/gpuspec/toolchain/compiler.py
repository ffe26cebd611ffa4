"""What the suite needs of a compiler, whichever way it is reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gpuspec.device.isolation import Death


@dataclass(frozen=True)
class Reply:
    """A command that ended by itself."""

    ok: bool
    output: bytes = b""
    errors: str = ""


Answer = Reply | Death


@dataclass(frozen=True)
class Identity:
    name: str
    version: str
    assertions: bool

    @property
    def release(self) -> int | None:
        major = self.version.partition(".")[0]
        return int(major) if major.isdigit() else None


class Compiler(Protocol):
    def identify(self) -> Identity: ...

    def run(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        """What `mlir-opt FLAGS < INPUT` gives, for each input."""

    def close(self) -> None: ...
