"""What is slow to work out, kept under a hash of all its inputs. Verdicts are never kept."""

import hashlib
import os
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs

from gpuspec.device.results import write_whole

Value = TypeVar("Value")
_SEAL = hashlib.sha256().digest_size + 4


def cache_dir(shelf: str = "") -> Path:
    return _folder(os.environ.get("GPUSPEC_CACHE"), shelf)


@cache
def _folder(chosen: str | None, shelf: str) -> Path:
    return Path(chosen or platformdirs.user_cache_dir("gpuspec"), shelf).absolute()


@cache
def source_digest(package: str) -> bytes:
    """Of one of ours, whose code is among the inputs of whatever it works out."""
    files = sorted(Path(__file__).with_name(package).glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


class Slot(Generic[Value]):
    """Each name holds only its latest value, so that the cache does not grow with each edit."""

    def __init__(self, shelf: str, name: object, inputs: bytes) -> None:
        self._file = cache_dir(shelf) / hashlib.sha256(repr(name).encode()).hexdigest()[:20]
        self._key = hashlib.sha256(inputs).digest()

    def read(self) -> Value | None:
        """A damaged file counts as absent, and so does one whose classes have gone."""
        with suppress(Exception):
            stored = self._file.read_bytes()
            if stored[:_SEAL] == self._seal(stored[_SEAL:]):
                value: Value = pickle.loads(stored[_SEAL:])
                return value
        return None

    def keep(self, value: Value) -> None:
        pickled = pickle.dumps(value)
        with suppress(OSError):  # A cache that cannot be written only costs time.
            write_whole(self._file, self._seal(pickled) + pickled)

    def _seal(self, pickled: bytes) -> bytes:
        return self._key + zlib.crc32(pickled).to_bytes(4)


def remembered(shelf: str, name: object, inputs: bytes, work: Callable[[], Value]) -> Value:
    slot: Slot[Value] = Slot(shelf, name, inputs)
    if (value := slot.read()) is None:
        slot.keep(value := work())
    return value
