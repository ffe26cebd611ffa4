"""The model of a definition: one op, type, attribute, pass or pipeline."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .fields import Frozen, Identifier, Name, Prose, Some, Template, Versioned
from .scenario import Example, Execution, Lowering, Program, Rule


class Value(Frozen):
    """An operand or a result."""

    constraint: str = Field(alias="is")
    """The name of an entry under constraints/."""
    count: Literal["one", "optional", "variadic"] = "one"
    doc: Prose
    type: Template
    """Its type in `form`, or a list of types. A result whose type is empty is absent."""
    value: Template | None = None
    """The values that `form` passes for an operand; empty where it is absent. The default is %name."""


class Attribute(Frozen):
    constraint: str = Field(alias="is")
    optional: bool = False
    default: str | None = None
    discardable: bool = False
    """The op reads it, but does not declare it, so the generic form has it after the regions."""
    doc: Prose
    value: Template = ""
    """As the generic form prints it: empty where it is absent, and `unit` for a unit attribute."""


class Region(Frozen):
    constraint: str = Field(alias="is")
    doc: Prose
    value: Template = ""
    """Its blocks in `form`, with the entry block's label and arguments."""


class Option(Frozen):
    """An option of a pass or a pipeline, or a parameter of a type or an attribute."""

    type: str
    default: str = ""
    doc: Prose


class Definition(Program, Versioned):
    name: Annotated[str, StringConstraints(pattern=r"^!?[A-Za-z][\w.-]*$", max_length=120)]
    kind: Literal["op", "type", "attribute", "pass", "pipeline"]
    group: Prose
    """The heading under which indexes list it."""
    extends: Some[Name] = ()
    """Files under parts/ whose keys it inherits."""
    summary: Prose
    description: Prose
    syntax: Template = ""
    """The custom form in outline, for readers."""
    assembly_format: str | None = None
    """TableGen's, where the op has one."""
    see: Some[str] = ()
    """Related definitions."""
    changes: dict[int, Prose] = {}
    """What changed, by the release that changed it."""

    operands: dict[Identifier, Value] = {}
    results: dict[Identifier, Value] = {}
    attributes: dict[str, Attribute] = {}
    regions: dict[Identifier, Region] = {}
    traits: tuple[str, ...] = ()
    options: dict[str, Option] = {}
    enums: dict[Identifier, dict[str, Prose]] = {}
    """Each enum that it introduces, with the meaning of every case."""

    parameters: dict[Identifier, Any] = {}
    """Each has a list of values, a map of named values, or the name of an enum. The first is the baseline."""
    routes: Some[Name] | None = None
    """The routes on which every variant is tried. The default is those of its context."""
    examples: dict[Name, Example] = {}
    rules: dict[Name, Rule] = {}
    lowering: dict[Name, Lowering] = {}
    execution: dict[Name, Execution] = {}
    gaps: dict[str, Prose] = {}
    """Why no case can cover something that `gpuspec check` asks for."""

    @model_validator(mode="after")
    def _is_tested(self) -> Self:
        if self.kind in ("pass", "pipeline"):
            if not self.lowering:
                raise ValueError(f"a {self.kind} needs a case under `lowering`")
        elif not (self.form and self.context):
            raise ValueError("`form` and `context` are needed")
        return self
