"""What one run of a host program holds, and what went wrong in it."""

import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ...driver import RunFailed


@dataclass(frozen=True)
class _Held:
    value: Any
    release: Callable[[], object]
    must_release: bool


class Ledger:
    def __init__(self) -> None:
        self.failures: list[str] = []
        self._held: dict[tuple[str, int], _Held] = {}
        # The driver reuses addresses, so the program gets numbers that never come back to life.
        self._handles = itertools.count(1)

    def hold(
        self, kind: str, value: Any, release: Callable[[], object], *, must_release: bool, at: int = 0
    ) -> int:
        """Return a new handle for the value, or use the address `at` as one."""
        handle = at or next(self._handles)
        if (kind, handle) in self._held:
            release()
            raise RunFailed(f"the {kind} that was at this address is still alive")
        self._held[kind, handle] = _Held(value, release, must_release)
        return handle

    def find(self, kind: str, handle: int) -> Any:
        if (kind, handle) not in self._held:
            raise RunFailed(f"the {kind} is dead, or was never created")
        return self._held[kind, handle].value

    def release(self, kind: str, handle: int) -> None:
        self.find(kind, handle)
        self._held.pop((kind, handle)).release()

    @contextmanager
    def noting(self, call: str) -> Iterator[None]:
        """Nothing can unwind through host code, so a failure is noted and the program goes on."""
        try:
            yield
        except RunFailed as failure:
            self.failures.append(f"{call}: {failure}")
            print(self.failures[-1], file=sys.stderr, flush=True)  # the last words, should it now crash

    def close(self) -> None:
        for (kind, handle), held in reversed(list(self._held.items())):
            if held.must_release:
                self.failures.append(f"leaked: the program never released its {kind}")
            with self.noting(f"releasing the {kind}"):
                self.release(kind, handle)
