"""The NumPy functions that say what ops compute. They live in folders named reference, beside the YAML."""

import hashlib
import importlib
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from .mistakes import Place


@dataclass(frozen=True)
class Near:
    """What a reference returns for a buffer whose elements may be off by an absolute tolerance."""

    value: Any
    tolerance: Any


@dataclass(frozen=True)
class Reference:
    file: Path
    name: str

    @property
    def function(self) -> Callable[..., Any]:
        """Only a function that the module itself defines, so that YAML cannot name what it imports."""
        module = _module(self.file)
        function = vars(module).get(self.name)
        if not inspect.isfunction(function) or function.__module__ != module.__name__:
            raise LookupError(f"{self.file.name} defines no function {self.name}")
        return function

    @property
    def parameters(self) -> dict[str, bool]:
        """Whether each is required."""
        return _parameters(self.function)

    def blame(self, error: Exception) -> str:
        """The deepest line of a reference module that the error came through, or else the function's own."""
        frames = [f for f in extract_tb(error.__traceback__) if Path(f.filename).parent == self.file.parent]
        places = [Place(Path(frame.filename), frame.lineno or 1) for frame in frames]
        place = places[-1] if places else Place(self.file, self.function.__code__.co_firstlineno)
        return f"{place}: the reference {self.name}: {type(error).__name__}: {error}"

    @property
    def digest(self) -> str:
        return _digest(self.file)


@cache
def _module(file: Path) -> ModuleType:
    """Each folder is a package of its own, so that its modules can import one another relatively."""
    name = f"gpuspec_reference_{hashlib.sha256(bytes(file.parent)).hexdigest()[:12]}"
    sys.modules.setdefault(name, ModuleType(name)).__path__ = [str(file.parent)]
    return importlib.import_module(f"{name}.{file.stem}")


@cache
def _parameters(function: Callable[..., Any]) -> dict[str, bool]:
    return {name: p.default is p.empty for name, p in inspect.signature(function).parameters.items()}


@cache
def _digest(file: Path) -> str:
    """With those that it imports. One that is missing is refused where a scenario names it, and not here."""
    files, sources = [file], []
    for each in files:
        sources.append(each.read_text(encoding="utf-8", errors="replace"))
        imported = dict.fromkeys(map(file.with_stem, re.findall(r"(?m)^from \.(\w+) ", sources[-1])))
        files += [other for other in imported if other not in files and other.is_file()]
    return hashlib.sha256(repr(sources).encode()).hexdigest()
