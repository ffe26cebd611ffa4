"""Writes a folder of generated files, and never touches a file that it did not write."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from gpuspec.device.results import write_whole
from gpuspec.errors import BadInput

MANIFEST = ".gpuspec-files.json"


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    """Files from an earlier call that are no longer wanted are removed. An edited file is the user's."""
    folder = folder.resolve()
    resolved = cache(Path.resolve)
    earlier = _manifest(folder)
    wanted = {name: _digest(content) for name, content in files.items()}
    present: dict[str, str] = {}
    for name in {*earlier, *files}:
        path = folder / name
        if path.name == ".." or not resolved(path.parent).is_relative_to(folder):
            raise BadInput(f"{name} would be outside {folder}")
        if path.is_symlink() or path.exists():
            present[name] = "" if path.is_symlink() or not path.is_file() else _digest(path.read_bytes())
    ours = {name for name, digest in present.items() if digest in earlier.get(name, ())}
    if theirs := sorted(files.keys() & present.keys() - ours):
        more = f" (and {len(theirs) - 1} more)" if theirs[1:] else ""
        raise BadInput(
            f"{folder / theirs[0]}{more} is not as gpuspec wrote it; move it, or use another folder"
        )

    # Both versions are recorded first, so that an interrupted call leaves nothing that looks foreign.
    _record(folder, {name: [present.get(name, ""), wanted.get(name, "")] for name in {*ours, *files}})
    for name in ours - files.keys():
        (folder / name).unlink()
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    for name, content in files.items():
        if present.get(name) != wanted[name]:
            write_whole(folder / name, content)
    _record(folder, {name: [digest] for name, digest in wanted.items()})


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _manifest(folder: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, NotADirectoryError):
        raise BadInput(f"{folder} is a file, or its {MANIFEST} is damaged") from None


def _record(folder: Path, digests: Mapping[str, list[str]]) -> None:
    kept = {name: list(filter(None, versions)) for name, versions in sorted(digests.items())}
    write_whole(folder / MANIFEST, json.dumps(kept).encode())
