"""A backend file: a compiler, a device, and what is known to go wrong with them."""

import glob
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from gpuspec.cases.compose import commands
from gpuspec.cases.unsound import Unsound
from gpuspec.errors import BadInput
from gpuspec.paths import CONFORMANCE
from gpuspec.spec import yamlfile
from gpuspec.spec.fields import Frozen, Name, Prose, Regex, Some, Versioned
from gpuspec.spec.mistakes import KeyPath, Mistake, Mistakes
from gpuspec.spec.support import Action
from gpuspec.spec.yamlfile import Document

BACKENDS = CONFORMANCE / "backends"


class Workaround(Frozen):
    name: Name
    before: Name
    """The stage whose input is changed."""
    do: Some[Action]
    """As in a route, but plain text and no templates."""

    @model_validator(mode="after")
    def _is_allowed(self) -> Self:
        try:
            commands(self.do)
        except Unsound as unsound:
            raise ValueError(unsound) from None
        return self


class Sighting(Frozen):
    """A set of cases that fail in one way."""

    cases: Some[str]
    """Globs over ids, with * and (this|that)."""
    excepted: Some[str] = Field(default=(), alias="except")
    stage: Name
    symptom: Regex
    """Searched for in "status: detail". A crash or a timeout is excused only if it starts with that word."""
    when: Some[str] = ()
    """Facts about the run that must all hold. `a|b` needs either, and `not a` needs its absence."""
    erratic: bool = False
    """The compiler's behaviour is undefined here, so a pass or any failure at the stage is as listed."""
    workaround: Workaround | None = None

    @model_validator(mode="after")
    def _can_be_checked(self) -> Self:
        if not self.symptom.strip(".*^$ "):
            raise ValueError("the symptom matches anything")
        if self.workaround and self.stage in ("device", "run", "compare"):
            raise ValueError("a work-around gets a case past the compiler, and not past the device")
        return self


class Unsupported(Frozen):
    reason: Prose
    releases: Some[int] = ()
    """The default is all of them."""
    seen: Some[Sighting]


class Defect(Frozen):
    title: Prose
    right: Prose
    """What ought to happen."""
    actual: Prose
    upstream: Annotated[str, StringConstraints(pattern=r"^https://[\w./#?=-]+$")] | None = None
    releases: Some[int] = ()
    seen: Some[Sighting]


class Expectations(Versioned):
    defects: dict[Name, Defect] = {}
    unsupported: dict[Name, Unsupported] = {}
    also: dict[Name, Some[Sighting]] = {}
    """More sightings of an entry that another file describes."""
    fixed: Some[Name] = ()
    """Entries of other files that do not hold here, so that their cases must pass."""

    def sightings(self) -> Iterator[tuple[KeyPath, Sighting]]:
        """The second key of each path is the name of the entry."""
        for section, entries in (("defects", self.defects), ("unsupported", self.unsupported)):
            for name, entry in entries.items():
                yield from (((section, name, "seen", index), seen) for index, seen in enumerate(entry.seen))
        for name, more in self.also.items():
            yield from ((("also", name, index), seen) for index, seen in enumerate(more))


class CompilerChoice(Frozen):
    opt: str | None = None
    """A program like mlir-opt, on PATH or relative to this file. The default is the embedded bindings."""
    packages: Some[str] = ()
    """From conda-forge. {prefix} in `opt` stands for their folder."""
    release: int | None = None
    """For a compiler that does not tell its LLVM version."""


class DeviceChoice(Frozen):
    route: Name
    kind: Name | None = None
    """Without one, execution cases are compiled and not run."""
    subgroup_size: Annotated[int, Field(ge=1, le=128)]
    packages: Some[str] = ()
    """From conda-forge. In the keys below, {prefix} stands for their folder and {here} for this file's."""
    environment: dict[str, str] = {}
    """Variables for the driver, such as VK_DRIVER_FILES. They win over the user's."""
    libraries: Some[str] = ()
    """Shared libraries to load first, such as the Vulkan loader."""
    runtime: str | None = None
    """A shared library that serves the mgpu* calls in place of ours."""


class Backend(Expectations):
    title: Prose
    compiler: CompilerChoice = Field(default_factory=CompilerChoice)
    device: DeviceChoice | None = None
    timeout: Annotated[float, Field(gt=0, le=3600)] = 30
    """Seconds for one command or one case on the device."""
    include: Some[str] = ()
    """Globs for files of expectations, beside this file or else beside the built-in backends."""


Listing = tuple[Document, Expectations]


def find_backend(name: str) -> Path:
    for file in (BACKENDS / f"{name}.yaml", Path(name).expanduser()):
        if file.is_file():
            return file.absolute()
    known = ", ".join(sorted(file.stem for file in BACKENDS.glob("*.yaml")))
    raise BadInput(f"{name} is neither a file nor one of the backends {known}")


def load_backend(file: Path) -> tuple[Backend, list[Listing]]:
    mistakes: list[Mistake] = []
    document = yamlfile.read(file, mistakes)
    backend = document.validate(Backend)
    listings: list[Listing] = [(document, backend)]
    for index, pattern in enumerate(backend.include):
        files = _matching(file.parent, pattern) or _matching(BACKENDS, pattern)
        if not files:
            mistakes.append(Mistake(document.place("include", index), f"{pattern} matches no file"))
        for included in files:
            try:
                listing = yamlfile.read(included, mistakes)
                listings.append((listing, listing.validate(Expectations)))
            except Mistakes as found:
                mistakes += found.mistakes
    if mistakes:
        raise Mistakes(mistakes)
    return backend, listings


def _matching(folder: Path, pattern: str) -> list[Path]:
    return [folder / name for name in sorted(glob.glob(pattern, root_dir=folder))]  # noqa: PTH207
