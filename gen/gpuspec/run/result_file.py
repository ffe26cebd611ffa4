"""Reads a result file, and refuses one that is not whole."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gpuspec.device.results import FORMAT
from gpuspec.device.verdict import Result
from gpuspec.errors import BadInput

MOST_BYTES = 1 << 28
_RESULTS = TypeAdapter(list[Result])


@dataclass(frozen=True)
class ResultFile:
    header: dict[str, Any]
    results: list[Result]


def read_results(path: Path) -> ResultFile:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{path}: over the limit of {MOST_BYTES} bytes")
        header = json.loads(path.read_bytes())
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}:{error.lineno}: truncated, or not JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: not a result file: {error}") from None
    shape = {"format": int, "suite": str, "toolchain": dict, "results": list}
    for key, kind in shape.items():
        if not isinstance(header, dict) or not isinstance(header.get(key), kind):
            raise BadInput(f"{path}: not a result file: it has no `{key}`")
    if not isinstance(header.get("stale", []), list):
        raise BadInput(f"{path}: not a result file: `stale` is not a list")
    if header["format"] != FORMAT:
        raise BadInput(f"{path}: format {header['format']}; this release reads format {FORMAT}")
    try:
        results = _RESULTS.validate_python(header.pop("results"))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise BadInput(f"{path}: results.{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    for identifier, count in Counter(result.id for result in results).most_common(1):
        if count > 1:
            raise BadInput(f"{path}: {identifier} has {count} results")
    del header["format"]
    return ResultFile(header, results)
