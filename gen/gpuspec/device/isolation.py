"""A warm child process, so that a crash or a hang costs one item and not the run."""

from __future__ import annotations

import contextlib
import ctypes
import faulthandler
import os
import resource
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import IO, Any, Generic, Literal, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_PR_SET_PDEATHSIG = 1
_LAST_WORDS = 2000
_RESUME = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as m; m._resume(int(sys.argv[1]))"


@dataclass(frozen=True)
class Death:
    """Stands for the answer to the item during which the child ended."""

    status: Literal["crash", "timeout", "error"]
    detail: str


def die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def on_interrupt(handler: Callable[..., object] | signal.Handlers) -> None:
    """Ctrl-C, `kill` and a closed terminal, unless the process was told to ignore one."""
    for cause in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(cause) != signal.SIG_IGN:
            signal.signal(cause, handler)


def words_so_far() -> str:
    """In a child: what has been written to standard error during this item."""
    return os.pread(2, _LAST_WORDS, 0).decode(errors="replace")


def death_by(exit_code: int, last_words: str) -> Death:
    """SIGKILL and SIGTERM come from outside, so they say nothing about the program under test."""
    if exit_code >= 0:
        return Death("crash", f"exit status {exit_code}\n{last_words}".strip())
    cause = signal.Signals(-exit_code)
    outside = cause in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
    return Death("error" if outside else "crash", f"killed by {cause.name}\n{last_words}".strip())


class Worker(Generic[Item, Answer]):
    """Calls `start` in a forked child, then gives items to the function that it returned.

    A `fresh` child is a new interpreter, with none of our libraries loaded, and `start` is pickled for it.
    """

    def __init__(self, start: Callable[[], Callable[[Item], Answer]], timeout: float) -> None:
        self._start = start
        self.fresh = False
        self._timeout = timeout
        self._child: tuple[int, Connection[Any, Any], IO[bytes]] | None = None
        self._parent = self._owed = 0

    @property
    def inherited(self) -> bool:
        """The child was started before this process was forked."""
        return self._child is not None and self._parent != os.getpid()

    def map(self, items: Sequence[Item]) -> Iterator[Answer | Death]:
        """Yield an answer for each item. The caller may `close` between answers to get a fresh child."""
        for done in range(len(items)):
            if done == 0 or self._child is None:
                self.send(items[done:])
            yield self.receive()

    def send(self, items: Sequence[Item]) -> None:
        """Set the child to work, without waiting. Call `receive` once for each item, or until a `Death`."""
        if self._owed:  # Answers that nobody took must not pass for those of the new items.
            self.close()
        self._child = self._child or self._fork()
        self._owed = len(items)
        with contextlib.suppress(ConnectionError):  # `receive` finds out how the child ended.
            self._child[1].send(items)

    def receive(self, timeout: float | None = None) -> Answer | Death:
        assert self._child
        connection, timeout = self._child[1], timeout or self._timeout
        try:
            if not connection.poll(timeout):
                self.close()
                return Death("timeout", f"no answer in {timeout:g} s")
            answer: Answer | Death = connection.recv()
        except (EOFError, ConnectionError):
            return death_by(*self._reap())
        self._owed -= 1
        return answer

    def fileno(self) -> int:
        """Readable when `receive` would not wait."""
        assert self._child
        return self._child[1].fileno()

    def kill(self) -> None:
        """Begin to `close`, so that several children can end at once."""
        if self._child:
            os.kill(self._child[0], signal.SIGKILL)

    def close(self) -> None:
        if self._child:
            self.kill()
            self._reap()

    def _reap(self) -> tuple[int, str]:
        assert self._child
        inherited, (pid, connection, log), self._child = self.inherited, self._child, None
        exit_code = 0 if inherited else os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        with connection, log:
            log.seek(0)
            return exit_code, log.read(_LAST_WORDS).decode(errors="replace")

    def _fork(self) -> tuple[int, Connection[Any, Any], IO[bytes]]:
        ours, theirs = Pipe()
        log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the child
        if self.fresh:
            ours.send(self._start)
        if pid := os.fork():
            theirs.close()
            self._parent = os.getpid()
            return pid, ours, log
        try:
            ours.close()
            _detach(log.fileno())
            if self.fresh:
                os.set_inheritable(theirs.fileno(), True)
                command = [sys.executable, "-c", _RESUME, str(theirs.fileno()), *sys.path]
                os.execve(sys.executable, command, {**os.environ, "OPENBLAS_NUM_THREADS": "1"})
            _serve(self._start, theirs)
        finally:
            os._exit(0)


def _detach(log: int) -> None:
    die_with_parent()
    on_interrupt(signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.disable()
    os.dup2(log, 1)
    os.dup2(log, 2)


def _resume(descriptor: int) -> None:
    connection: Connection[Any, Any] = Connection(descriptor)
    _serve(connection.recv(), connection)


def _serve(start: Callable[[], Callable[[Item], Answer]], connection: Connection[Any, Any]) -> None:
    log, handle = os.dup(2), None
    while True:
        for item in connection.recv():
            os.ftruncate(log, 0)
            os.lseek(log, 0, os.SEEK_SET)
            answer: Answer | Death
            try:
                handle = handle or start()
                answer = handle(item)
            except Exception as error:
                answer = Death("error", "".join(traceback.format_exception_only(error)).strip())
            connection.send(answer)
