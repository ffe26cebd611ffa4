"""A YAML file as plain data, with the line of every value, and as a validated model."""

import hashlib
import inspect
import os
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import VERSION, BaseModel, ValidationError
from pydantic_core import ErrorDetails

from gpuspec.cache import Slot, remembered, source_digest

from .mistakes import KeyPath, Mistake, Mistakes, Place, suggestion

MOST_BYTES = 1 << 20

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Source:
    file: Path
    content: bytes
    pickled_lines: bytes
    """They take longer to load than the data, and few are asked for."""

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        return dict(pickle.loads(self.pickled_lines))


@dataclass(frozen=True)
class Document:
    data: Any
    sources: tuple[Source, ...] = ()
    """The files that it is made from. An earlier one wins."""

    def place(self, *path: str | int) -> Place:
        """Where the value at this path is, or else the nearest value around it."""
        around = (path[:length] for length in range(len(path), -1, -1))
        return next(Place(it.file, it.lines[key]) for key in around for it in self.sources if key in it.lines)

    def texts(self) -> Iterator[tuple[KeyPath, str]]:
        pending: list[tuple[KeyPath, Any]] = [((), self.data)]
        while pending:
            path, value = pending.pop(0)
            if isinstance(value, str):
                yield path, value
            elif isinstance(value, dict | list):
                items = value.items() if isinstance(value, dict) else enumerate(value)
                pending += [((*path, key), inner) for key, inner in items]

    def validate(self, model: type[Model]) -> Model:
        """The result is cached, since pydantic takes longer to build a validator than to use it."""
        name = model.__name__, self.sources[0].file.parts[-2:]
        return remembered(
            "models", name, _code_of(model) + repr(self.data).encode(), lambda: self._validate(model)
        )

    def _validate(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.data)
        except ValidationError as invalid:
            raise Mistakes(
                Mistake(
                    self.place(*error["loc"]),
                    f"{'.'.join(map(str, error['loc'])) or 'the file'}: {_cause(error, model)}",
                )
                for error in invalid.errors()
            ) from None


@cache
def _code_of(model: type) -> bytes:
    """A hash of all the code that takes part in making one."""
    return hashlib.sha256(
        source_digest("spec") + Path(inspect.getfile(model)).read_bytes() + VERSION.encode()
    ).digest()


def _cause(error: ErrorDetails, model: type[BaseModel]) -> str:
    if error["type"] != "extra_forbidden":
        return "missing key" if error["type"] == "missing" else error["msg"].removeprefix("Value error, ")
    if error["input"] is None:
        return "unknown key; inside {}, put quotes around text that has a comma"
    schema, key = model.model_json_schema(), str(error["loc"][-1])
    parts = [schema] if len(error["loc"]) == 1 else schema.get("$defs", {}).values()
    keys = {name for part in parts for name in part.get("properties", ())}
    return "unknown key" + (" here" if key in keys else suggestion(key, keys))


def read(file: Path, mistakes: list[Mistake]) -> Document:
    """Mistakes that leave the rest readable go to `mistakes`; others are raised."""
    try:
        with file.open("rb") as stream:
            content = stream.read(min(os.fstat(stream.fileno()).st_size, MOST_BYTES) + 1)
    except OSError as error:
        raise Mistakes([Mistake(Place(file), error.strerror or str(error))]) from None
    if len(content) > MOST_BYTES:
        raise Mistakes([Mistake(Place(file), f"the file is over the limit of {MOST_BYTES} bytes")])
    slot: Slot[tuple[Any, bytes]] = Slot("yaml", file.parts[-2:], source_digest("spec") + content)
    if not (parsed := slot.read()):
        from .parser import parse  # Most runs parse nothing.

        known = len(mistakes)
        data, lines = parse(file, content, mistakes)
        parsed = data, pickle.dumps(lines)
        if len(mistakes) == known:
            slot.keep(parsed)
    return Document(parsed[0], (Source(file, content, parsed[1]),))
