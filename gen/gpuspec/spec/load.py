"""A folder of YAML files, read into a Spec."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from gpuspec.errors import BadInput

from . import yamlfile
from .definition import Definition
from .links import broken_links
from .mistakes import Mistake, Mistakes
from .parts import inherit
from .support import Constraint, Constraints, Context, Route
from .yamlfile import Document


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
    references: dict[str, Path] = field(default_factory=dict)
    """Python modules, by name."""

    @cached_property
    def digest(self) -> str:
        """Of the definitions and of the code that turns them into cases."""
        package = Path(__file__).parents[1]
        digest = hashlib.sha256()
        for folder in (self.root, package / "spec", package / "cases"):
            for file in _files(folder, ".yaml", ".yml", ".py"):
                digest.update(f"{file.relative_to(folder)}\0".encode() + file.read_bytes())
        return digest.hexdigest()[:16]


def load(root: Path, subjects: Collection[str] = ()) -> Spec:
    """Raises every mistake at once."""
    spec, mistakes = load_what_is_sound(root, subjects)
    if mistakes:
        raise Mistakes(mistakes)
    return spec


def load_what_is_sound(root: Path, subjects: Collection[str] = ()) -> tuple[Spec, list[Mistake]]:
    """With `subjects`, which are globs, other definitions are neither validated nor kept."""
    if not root.is_dir():
        raise BadInput(f"{root}: no such folder of definitions")
    loader = _Loader(Spec(root.absolute()), subjects)
    loader.load()
    if not loader.mistakes:
        for subject in subjects or ["*"]:
            if not any(fnmatchcase(name, subject) for name in loader.spec.definitions):
                raise BadInput(f"{root}: no definition is named {subject}")
    return loader.spec, loader.mistakes


def _files(folder: Path, *suffixes: str) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if file.suffix in suffixes and not hidden:
            yield file


class _Loader:
    def __init__(self, spec: Spec, subjects: Collection[str]) -> None:
        self.spec, self._subjects = spec, subjects
        self.mistakes: list[Mistake] = []
        self._parts: dict[str, Document] = {}

    def load(self) -> None:
        spec = self.spec
        modules = [file for file in _files(spec.root, ".py") if file.parent.name == "reference"]
        spec.references.update({file.stem: file for file in modules})
        for file in sorted(_files(spec.root, ".yaml", ".yml"), key=lambda file: file.parent.name != "parts"):
            try:
                self._add(file)
            except Mistakes as found:
                self.mistakes += found.mistakes
        for name in sorted(spec.documents):
            if not self._subjects or any(fnmatchcase(name, subject) for subject in self._subjects):
                try:
                    self._validate(name)
                except Mistakes as found:
                    self.mistakes += found.mistakes

    def _add(self, file: Path) -> None:
        document = yamlfile.read(file, self.mistakes)
        match file.parent.name:
            case "parts":
                self._parts[file.stem] = document
            case "contexts":
                self.spec.contexts[file.stem] = document.validate(Context)
            case "routes":
                self.spec.routes[file.stem] = document.validate(Route)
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
        merged = Document({}, {})
        for name in map(str, extends if isinstance(extends, list) else [extends]):
            if name not in self._parts or name in heirs:
                cause = "extends itself" if name in heirs else "is not a file in a parts folder"
                raise Mistakes([Mistake(document.place("extends"), f"extends: {name} {cause}")])
            merged = inherit(merged, self._with_parts(self._parts[name], (*heirs, name)))
        return inherit(merged, document)

    def _validate(self, name: str) -> None:
        document = self.spec.documents[name]
        definition = document.validate(Definition)
        if broken := list(broken_links(self.spec, definition, whole=not self._subjects)):
            raise Mistakes(Mistake(document.place(*path), cause) for path, cause in broken)
        self.spec.definitions[name] = definition
