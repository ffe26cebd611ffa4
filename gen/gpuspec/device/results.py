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


class Misnamed(Exception):
    """A slip on the command line that would cost a file."""


def check_outputs(*paths: Path | None) -> None:
    named = [path for path in paths if path]
    for index, path in enumerate(named):
        if path.suffix in (".yaml", ".yml", ".py"):
            raise Misnamed(f"{path} is named like an input, so no report is written to it")
        if path.parent == Path("/dev") or (path.exists() and not path.is_file()):
            raise Misnamed(f"{path} is not a plain file, so a report cannot take its place")
        if path.resolve() in map(Path.resolve, named[:index]):
            raise Misnamed(f"{path} is given for two reports")


@contextmanager
def superseding(*paths: Path | None) -> Iterator[None]:
    """Earlier files are set aside until they are written again, so that none passes for a new verdict."""
    check_outputs(*paths)
    aside = {path: path.replace(f"{path}.previous") for path in paths if path and path.is_file()}
    try:
        yield
    finally:
        for path, earlier in aside.items():
            with suppress(OSError):
                if path.exists():
                    earlier.unlink()
                else:
                    print(f"The earlier {path} is now {earlier}.", file=sys.stderr)


def write_results(path: Path, header: Mapping[str, object], results: Iterable[Result]) -> None:
    """One result a line, in order of id, so that two runs compare well as text."""
    head = json.dumps({"format": FORMAT, **header}, indent=1).removesuffix("\n}")
    rows = ",\n".join(
        json.dumps({key: value for key, value in vars(result).items() if value})
        for result in sorted(results, key=lambda result: result.id)
    )
    write_whole(path, f'{head},\n "results": [\n{rows}\n]}}\n'.encode())


def exit_status(results: Sequence[Result], complete: bool = True, stale: Sequence[object] = ()) -> int:
    """`stale` has the backend's globs that match no case."""
    statuses = {result.status for result in results}
    if statuses.intersection(FAILING) or stale:
        return DOES_NOT_CONFORM
    # An unsupported case was executed only if its listed refusal was checked.
    executed = any(result.status in ("pass", "known") or result.waiver for result in results)
    return CONFORMS if executed and complete and "error" not in statuses else COULD_NOT_RUN
