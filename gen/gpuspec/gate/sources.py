"""Which TableGen records the definitions answer for, as the files in their tablegen folder say."""

from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from gpuspec.errors import BadInput
from gpuspec.spec import yamlfile
from gpuspec.spec.fields import Frozen, Some, Versioned
from gpuspec.spec.mistakes import Mistake, Mistakes, Place
from gpuspec.toolchain.tablegen import read_records

from .declarations import Declaration, declarations, enums


class Source(Frozen):
    file: Annotated[str, StringConstraints(pattern=r"^\w[\w-]*(/\w[\w-]*)*\.td$")]
    """Inside the include folder."""
    names: Some[str]
    """Globs for the ops, types, attributes and passes that need a definition."""
    folder: Annotated[str, StringConstraints(pattern=r"^\w[\w-]*(/\w[\w-]*)*$")]
    """Where `gpuspec import` puts drafts."""
    enums: str = ""
    """The C++ namespace whose enums need a definition."""
    types: dict[str, str] = {}
    """The names of types that are written in C++, by their TableGen record."""


class Sources(Versioned):
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class Dialect:
    """What TableGen says. Each place is that of the source that brought the thing in."""

    declarations: dict[str, Declaration] = field(default_factory=dict)
    enums: dict[str, list[str]] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)


def read_dialect(opdefs: Path, include: Path) -> Dialect:
    files = sorted(opdefs.glob("**/tablegen/*.y*ml"))
    if not files:
        raise BadInput(f"{opdefs}: no file in a folder named tablegen says which .td files to read")
    dialect = Dialect()
    for file in files:
        mistakes: list[Mistake] = []
        document = yamlfile.read(file, mistakes)
        if mistakes:
            raise Mistakes(mistakes)
        for index, source in enumerate(document.validate(Sources).sources):
            _add(dialect, source, include, document.place("sources", index))
    return dialect


def _add(dialect: Dialect, source: Source, include: Path, place: Place) -> None:
    records = read_records(include, source.file)
    found = {
        declaration.name: replace(declaration, folder=source.folder)
        for declaration in declarations(records, source.types)
        if any(fnmatchcase(declaration.name, glob) for glob in source.names)
    }
    found_enums = enums(records, source.enums) if source.enums else {}
    dialect.declarations.update(found)
    dialect.enums.update(found_enums)
    dialect.places.update(dict.fromkeys([*found, *found_enums], place))
