"""Mistakes in a user's files, gathered so that all of them are shown at once."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from gpuspec.errors import BadInput

KeyPath = tuple[str | int, ...]
"""The way to a value in a document."""


@dataclass(frozen=True, order=True)
class Place:
    file: Path
    line: int = 1

    def __str__(self) -> str:
        inside = self.file.is_relative_to(Path.cwd())
        return f"{os.path.relpath(self.file) if inside else self.file}:{self.line}"


@dataclass(frozen=True, order=True)
class Mistake:
    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(f"; did you mean {close}?" for close in get_close_matches(word, sorted(known), 1))


class Mistakes(BadInput):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))
