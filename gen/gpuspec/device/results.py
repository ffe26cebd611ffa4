"""Writing a result file, and the exit status that it stands for."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .verdict import FAILING, Result

FORMAT = 1
CONFORMS, DOES_NOT_CONFORM, BAD_INPUT, COULD_NOT_RUN = range(4)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a reader sees all of it or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.parent / f".{path.name}.{os.getpid()}"
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def superseding(*paths: Path | None) -> Iterator[None]:
    """A file that the block fails to write again is moved aside, so that it cannot pass for a new verdict."""

    def identity(path: Path) -> tuple[int, int]:
        return path.stat().st_ino, path.stat().st_mtime_ns

    before = {path: identity(path) for path in paths if path and path.is_file()}
    try:
        yield
    finally:
        for path, earlier in before.items():
            with suppress(OSError):
                if identity(path) == earlier:
                    moved = path.replace(f"{path}.previous")
                    print(f"The earlier {path} is now {moved}.", file=sys.stderr)


def write_results(path: Path, header: Mapping[str, object], results: Iterable[Result]) -> None:
    """One result a line, in order of id, so that two runs compare well as text."""
    head = json.dumps({"format": FORMAT, **header}, indent=1).removesuffix("\n}")
    rows = ",\n".join(
        json.dumps({key: value for key, value in vars(result).items() if value})
        for result in sorted(results, key=lambda result: result.id)
    )
    write_whole(path, f'{head},\n "results": [\n{rows}\n]}}\n'.encode())


def exit_status(results: Sequence[Result], complete: bool = True) -> int:
    statuses = {result.status for result in results}
    if statuses.intersection(FAILING):
        return DOES_NOT_CONFORM
    # An unsupported case was executed only if its listed refusal was checked.
    executed = any(result.status in ("pass", "known") or result.waiver for result in results)
    return CONFORMS if executed and complete and "error" not in statuses else COULD_NOT_RUN
