"""Models of the files that definitions share: contexts, constraints, sweeps, spellings and routes."""

from typing import Any, Literal, Self

from pydantic import model_validator

from .fields import Frozen, Identifier, Name, Prose, Regex, Some, Template, Versioned


class Context(Versioned):
    """The IR around a form."""

    doc: Prose
    template: Template
    """Has `body`, `arguments` and `kept` as well as the variant's variables."""
    function: str = ""
    """The symbol of the function that takes `arguments`."""
    routes: Some[Name] = ()
    let: dict[Identifier, Any] = {}


class Constraint(Frozen):
    doc: Prose
    says: str = ""
    """How the compiler's diagnostics describe it."""
    accepts: Some[str] = ()
    rejects: Some[str] = ()
    """Types that it refuses, or attributes of the wrong class."""
    violates: Some[str] = ()
    """Attributes of the right class that it refuses."""


class Constraints(Versioned):
    constraints: dict[Identifier, Constraint]


class Sweep(Versioned):
    """Passes that must take any valid example, or refuse it cleanly."""

    subjects: str
    """A glob."""
    passes: dict[Name, str]
    nests: dict[Name, Some[Name]] = {}
    """For a context, others that hold the same body in a less usual place."""


class Spelling(Frozen):
    """Text that other releases write differently. What it writes must not match `find` again."""

    doc: Prose
    since: int | None = None
    until: int | None = None
    subjects: str = "*"
    """A glob."""
    find: Regex
    replace: str


class Spellings(Versioned):
    spellings: dict[Name, Spelling]


class Action(Frozen):
    """One command of a pipe: passes to run, text to replace, or a tool."""

    passes: Template | None = None
    find: Regex | None = None
    replace: Template = ""
    tool: Literal["object", "spirv-val", "host-object"] | None = None
    arguments: tuple[Template, ...] = ()

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if [self.passes, self.find, self.tool].count(None) != 2:
            raise ValueError("give one of `passes`, `find` and `tool`")
        return self


Stages = dict[Name, Some[Action]]


class Probe(Frozen):
    """How to tell that a build of the compiler lacks a feature."""

    feature: Name
    ir: str
    passes: str
    absent: Regex
    packages: Some[str] = ()
    """From conda-forge, for a compiler that has the feature."""
    toolkit: dict[Literal["ROCM_PATH", "CUDA_ROOT"], Name] = {}
    """Variables through which the compiler finds them, each with a folder inside theirs."""


class LaunchSyntax(Frozen):
    """Where a device that runs no host code finds the program's one launch."""

    stage: Name
    launch: Regex
    """Has the groups kernel, grid, block and arguments."""
    constant: Regex
    """Has the groups name and value."""


class Executing(Frozen):
    stages: Stages
    """From a program with @main to the code that a device loads."""
    launch: LaunchSyntax | None = None
    lacks: Some[str] = ()
    """Device features that cannot be used through this route."""


class Route(Versioned):
    title: str
    doc: Prose
    let: dict[Identifier, Any] = {}
    prepare: tuple[Action, ...] = ()
    """Replacements that make a target-neutral program fit for `lower`."""
    lower: Template
    """The passes."""
    tidy: tuple[Action, ...] = ()
    """Applied to their output before it is checked."""
    assemble: Stages = {}
    assembler: Probe | None = None
    execute: Executing | None = None

    @model_validator(mode="after")
    def _prepares_by_replacing(self) -> Self:
        if any(action.find is None for action in self.prepare):
            raise ValueError("`prepare` is applied as cases are made, so it takes only `find` and `replace`")
        return self
