"""What the suite needs of a compiler, whichever way it is reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gpuspec.device.isolation import Death

EMIT_BYTECODE = "--emit-bytecode"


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

    def through_bytecode(self, flags: tuple[str, ...], inputs: Sequence[bytes]) -> list[Answer]:
        """What `mlir-opt --emit-bytecode < INPUT | mlir-opt FLAGS` gives, for each input."""
        written = self.run((EMIT_BYTECODE,), inputs)
        sound = {index: w.output for index, w in enumerate(written) if isinstance(w, Reply) and w.ok}
        read = dict(zip(sound, self.run(flags, list(sound.values())), strict=True))
        return [read.get(index, answer) for index, answer in enumerate(written)]

    def close(self) -> None: ...
