"""A folder of YAML files, read into a Spec."""

import hashlib
import os
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

from gpuspec.cache import source_digest
from gpuspec.errors import BadInput

from . import yamlfile
from .definition import Definition
from .links import broken_links
from .mistakes import Mistake, Mistakes, Place
from .parts import inherit
from .support import Constraint, Constraints, Context, Probe, Route, Spelling, Spellings, Sweep
from .yamlfile import Document

_NAMED_BY_FILE = ("reference", "parts", "contexts", "routes", "sweeps")
_SHARED = ("contexts", "routes", "sweeps", "spellings", "constraints")
_READ_ELSEWHERE = ("tablegen", "pictures", "mutations")


@dataclass(frozen=True)
class Spec:
    root: Path
    definitions: dict[str, Definition] = field(default_factory=dict)
    """Those that were asked for, in order of name."""
    documents: dict[str, Document] = field(default_factory=dict)
    """The data and lines of every definition, with its parts merged in."""
    enums: dict[str, list[str]] = field(default_factory=dict)
    contexts: dict[str, Context] = field(default_factory=dict)
    constraints: dict[str, Constraint] = field(default_factory=dict)
    routes: dict[str, Route] = field(default_factory=dict)
    sweeps: dict[str, Sweep] = field(default_factory=dict)
    spellings: dict[str, Spelling] = field(default_factory=dict)
    references: dict[str, Path] = field(default_factory=dict)
    """Python modules, by name."""
    shared: list[tuple[str, str, Any]] = field(default_factory=list)
    """The folder, name and data of each file that the contexts, routes and so on come from."""
    mistakes: list[Mistake] = field(default_factory=list)
    """What is left out of the above for being unsound."""

    def raise_mistakes(self) -> None:
        if self.mistakes:
            raise Mistakes(self.mistakes)

    @property
    def assemblers(self) -> list[Probe]:
        return [route.assembler for route in self.routes.values() if route.assembler]

    def covered_by(self, name: str) -> set[str]:
        """The ops that a definition's scenarios claim to test. It need not be valid."""
        return {text for path, text in self.documents[name].texts() if "covers" in path}

    @cached_property
    def shared_digest(self) -> str:
        """Of everything but the definitions that a case can depend on, the generator included."""
        references = [file.read_bytes() for file in self.references.values()]
        return _hash([source_digest("spec"), source_digest("cases"), self.enums, self.shared, references])

    @cached_property
    def digest(self) -> str:
        """Names the suite. Comments and layout in the YAML do not count."""
        return _hash([self.shared_digest, [self.documents[name].data for name in sorted(self.documents)]])


def _hash(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def load(root: Path, subjects: Collection[str] = ()) -> Spec:
    """Raises every mistake at once."""
    spec = choose(read_folder(root), subjects)
    spec.raise_mistakes()
    return spec


def choose(folder: Spec, subjects: Collection[str] = ()) -> Spec:
    """With `subjects`, which are globs, other definitions are neither validated nor kept."""
    spec = replace(folder, definitions={}, mistakes=list(folder.mistakes))
    root, mistakes = spec.root, spec.mistakes
    for subject in subjects or ["*"]:
        if not mistakes and not any(fnmatchcase(name, subject) for name in spec.documents):
            raise BadInput(f"{root}: no definition is named {subject}")
    for name, document in sorted(spec.documents.items()):
        if not subjects or any(fnmatchcase(name, subject) for subject in subjects):
            try:
                spec.definitions[name] = _validated(spec, document)
            except Mistakes as found:
                mistakes += found.mistakes
    return spec


def read_folder(root: Path) -> Spec:
    """Everything but `definitions`: their documents are read, and not validated."""
    if not root.is_dir():
        raise BadInput(f"{root}: no such folder of definitions")
    reader = _Reader(Spec(root.absolute()))
    reader.read()
    return reader.spec


def _validated(spec: Spec, document: Document) -> Definition:
    definition = document.validate(Definition)
    if broken := list(broken_links(spec, definition)):
        raise Mistakes(Mistake(document.place(*path), cause) for path, cause in broken)
    return definition


def _files(folder: Path, *suffixes: str) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        inside = Path(parent)
        files += [inside / name for name in names if name.endswith(suffixes) and not name.startswith(".")]
    return sorted(files, key=lambda file: file.parts)


class _Reader:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.mistakes = spec.mistakes
        self._parts: dict[str, Document] = {}

    def read(self) -> None:
        spec = self.spec
        files = _files(spec.root, ".py", ".yaml", ".yml")
        modules = [file for file in files if file.parts[-2] == "reference" and file.suffix == ".py"]
        documents = [file for file in files if file.suffix != ".py"]
        spec.references.update({file.stem: file for file in modules})
        first: dict[tuple[str, str], Path] = {}
        for file in [*modules, *documents]:
            other = first.setdefault((file.parts[-2], file.stem), file)
            if other != file and file.parts[-2] in _NAMED_BY_FILE:
                self.mistakes.append(Mistake(Place(file), f"{file.stem} is also the name of {Place(other)}"))
        for file in sorted(documents, key=lambda file: file.parts[-2] != "parts"):
            try:
                self._add(file)
            except Mistakes as found:
                self.mistakes += found.mistakes

    def _add(self, file: Path) -> None:
        if (folder := file.parts[-2]) in _READ_ELSEWHERE:
            return
        document = yamlfile.read(file, self.mistakes)
        if folder in _SHARED:
            self.spec.shared.append((folder, file.stem, document.data))
        match folder:
            case "parts":
                self._parts[file.stem] = document
            case "contexts":
                self.spec.contexts[file.stem] = document.validate(Context)
            case "routes":
                self.spec.routes[file.stem] = document.validate(Route)
            case "sweeps":
                self.spec.sweeps[file.stem] = document.validate(Sweep)
            case "spellings":
                self.spec.spellings.update(document.validate(Spellings).spellings)
            case "constraints":
                self.spec.constraints.update(document.validate(Constraints).constraints)
            case _:
                self._add_definition(document)

    def _add_definition(self, document: Document) -> None:
        name = document.data.get("name")
        if not isinstance(name, str):
            raise Mistakes([Mistake(document.place("name"), "name: a definition needs one, as text")])
        if other := self.spec.documents.get(name):
            raise Mistakes([Mistake(document.place("name"), f"{name} is also in {other.place('name')}")])
        self.spec.documents[name] = document = self._with_parts(document, ())
        enums = document.data.get("enums")
        for enum, cases in enums.items() if isinstance(enums, dict) else ():
            self.spec.enums[enum] = list(cases) if isinstance(cases, dict) else []

    def _with_parts(self, document: Document, heirs: tuple[str, ...]) -> Document:
        extends = document.data.get("extends", [])
        parts = []
        for name in map(str, extends if isinstance(extends, list) else [extends]):
            if name not in self._parts or name in heirs:
                cause = "extends itself" if name in heirs else "is not a file in a parts folder"
                raise Mistakes([Mistake(document.place("extends"), f"extends: {name} {cause}")])
            parts.append(self._with_parts(self._parts[name], (*heirs, name)))
        return reduce(inherit, [*parts, document])
