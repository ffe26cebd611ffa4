"""One run of a program that may crash, hang or print without end."""

import os
import resource
import shutil
import signal
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from select import select
from typing import Any

import psutil

from gpuspec.device.isolation import Death, death_by, die_with_parent
from gpuspec.errors import CouldNotRun

MOST_OUTPUT = 1 << 28
_FATAL = (
    signal.SIGILL,
    signal.SIGTRAP,
    signal.SIGABRT,
    signal.SIGBUS,
    signal.SIGFPE,
    signal.SIGKILL,
    signal.SIGSEGV,
)
_SHOWN = 4000


@dataclass(frozen=True)
class Ending:
    ok: bool
    output: bytes
    errors: str
    death: Death | None


def spawn(program: str, flags: tuple[str, ...], source: bytes, seconds: float) -> Ending:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        status = _wait(program, flags, source, seconds, stdout=output, stderr=errors)
        if status == -signal.SIGXFSZ:
            if _room() < MOST_OUTPUT:
                raise CouldNotRun(f"{program} printed more than this user may write to a file")
            return Ending(False, b"", "", Death("crash", f"printed more than {MOST_OUTPUT} bytes"))
        output.seek(0)
        errors.seek(0)
        said = errors.read().decode(errors="replace")
        if status is None:
            return Ending(False, b"", said, Death("timeout", f"no answer in {seconds:g} s"))
        death = death_by(-number, said[:_SHOWN]) if (number := _signal_of(status)) else None
        return Ending(status == 0, output.read(), said, death)


def _wait(program: str, flags: tuple[str, ...], source: bytes, seconds: float, **streams: Any) -> int | None:
    with tempfile.TemporaryFile() as given:
        given.write(source)
        given.seek(0)
        try:
            process = psutil.Popen(
                [program, *flags],
                stdin=given,
                # Naming the frames of a crash takes seconds, and only where llvm-symbolizer is installed.
                env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
                preexec_fn=_confine,
                **streams,
            )
        except OSError as error:
            no_interpreter = isinstance(error, FileNotFoundError) and shutil.which(program)
            cause = (
                "its #! line names no program; a CR at its end would do that"
                if no_interpreter
                else error.strerror
            )
            raise CouldNotRun(f"{program}: {cause}") from None
    ending = os.pidfd_open(process.pid)
    ended = False
    try:
        ended = bool(select([ending], [], [], seconds)[0])
    finally:
        os.close(ending)
        # The program may be a script, with the real compiler as its child.
        for running in [] if ended else [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                running.kill()
        status = process.wait()
    return status if ended else None


def _signal_of(status: int) -> int | None:
    """A wrapper passes its child's signal on as an exit status: 128 + N from a shell, 256 - N from Python."""
    if status < 0:
        return -status
    return next((number for number in (status - 128, 256 - status) if number in _FATAL), None)


def _confine() -> None:
    die_with_parent()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (_room(), _room()))


def _room() -> int:
    allowed = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    return MOST_OUTPUT if allowed == resource.RLIM_INFINITY else min(allowed, MOST_OUTPUT)
