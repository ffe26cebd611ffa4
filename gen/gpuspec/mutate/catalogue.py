"""The files under opdefs/mutations/: what a fault needs to know of a dialect, and the harmless survivors."""

from pathlib import Path
from typing import TypeVar

from gpuspec.run.expectations import matches
from gpuspec.spec import yamlfile
from gpuspec.spec.fields import Frozen, Name, Prose, Regex, Some, Versioned
from gpuspec.spec.mistakes import Mistake, Mistakes

_File = TypeVar("_File", bound=Versioned)


class KernelEdits(Frozen):
    """IR in which $old is a value, $new what replaces it, $type their type and $own a fresh prefix."""

    nudges: dict[Regex, str]
    """For each class of type, makes $new differ slightly from $old."""
    chosen: str
    """Defines $chosen, which is true in one thread of each block."""
    select: str
    """Makes $new be $wrong in that thread, and $old in the others."""
    skip: str
    """Runs $op in the others."""
    stores: Some[str]
    """Ops that write their first operand to memory."""
    functions: Some[str]
    """Ops that hold device code."""


class Catalogue(Versioned):
    conversions: dict[Name, Regex]
    """For each route, what shows in a command and its input that the route's conversion is at work."""
    neighbours: tuple[Some[str], ...]
    """In each list, a word may be mistaken for the next, and the last for the first."""
    bookkeeping: Some[str]
    """Attributes whose numbers are not computed by a lowering."""
    barriers: Some[str]
    kernel: KernelEdits


class Equivalence(Frozen):
    reason: Prose
    faults: Some[str]
    """Globs over ids, as in a backend file."""


class Equivalents(Versioned):
    equivalent: dict[Name, Equivalence]

    def entry(self, fault: str) -> str:
        """The name of the entry that lists an id, if any."""
        return next((name for name, entry in self.equivalent.items() if matches(entry.faults, fault)), "")


def read(opdefs: Path, name: str, model: type[_File]) -> _File:
    mistakes: list[Mistake] = []
    found = yamlfile.read(opdefs / "mutations" / f"{name}.yaml", mistakes).validate(model)
    if mistakes:
        raise Mistakes(mistakes)
    return found
