"""Where a guide's commands run."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from gpuspec.toolchain.compiler import Reply

SECONDS = 60
_RUNTIME = "libmlir_cuda_runtime.so"


class Unavailable(Exception):
    """A command went as far as it can without a device, a program or a code generator."""


class Shell(Protocol):
    def run(self, commands: str, folder: Path) -> Reply:
        """What the commands print, up to the first that fails."""

    def has(self, program: str) -> bool: ...


class Bash(Shell):
    """Runs commands as they are written, with an installed MLIR. `libraries` is their $MLIR_LIB."""

    def __init__(self, tools: Path, libraries: Path) -> None:
        self._tools, self._libraries = tools, libraries

    def run(self, commands: str, folder: Path) -> Reply:
        settings = {"PATH": f"{self._tools}:{os.environ['PATH']}", "MLIR_LIB": str(self._libraries)}
        reply = spawn(["bash", "-euo", "pipefail", "-c", commands], folder, settings)
        # The runner looks for the runtime's functions last, once it has compiled the program.
        if "Symbols not found: [ mgpu" in reply.errors and not (self._libraries / _RUNTIME).exists():
            raise Unavailable(f"needs a GPU and {_RUNTIME}")
        return reply

    def has(self, program: str) -> bool:
        return (self._tools / program).exists()


def spawn(command: Sequence[str], folder: Path, settings: Mapping[str, str]) -> Reply:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **settings},
            input=b"",
            capture_output=True,
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        return Reply(False, errors=f"no answer in {SECONDS} s")
    return Reply(done.returncode == 0, done.stdout, done.stderr.decode(errors="replace"))
