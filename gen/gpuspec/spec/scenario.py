"""The parts of a definition that turn into cases. Each overrides the definition's own program fields."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .fields import Frozen, Identifier, Name, Prose, Some, Template

Variation = Some[dict[Identifier, Any]]
"""Each map gives a product. A parameter takes a value, a list of them, a map of named values, or `all`."""


class Program(Frozen):
    """How the IR of a case is put together."""

    context: Name | None = None
    """The file under contexts/ that surrounds it."""
    before: Template | None = None
    form: Template | None = None
    after: Template | None = None
    keep: Template | None = None
    """Uses of the results, for lowering cases, where the context cannot store them."""
    prints: Template | None = None
    """A pattern for the printed custom form, where that differs from `form`."""
    generic: Template | None = None
    """A pattern for the printed generic form, in place of the one built from the signature."""
    values: dict[Identifier, Template] = {}
    """Types of free values other than the operands. An empty type means that the IR defines the value."""
    passes: Template | None = None
    """A pass pipeline, nested in builtin.module."""
    let: dict[Identifier, Any] = {}
    """Template variables. Text is itself a template."""
    where: Template | None = None
    """An expression that a variant must satisfy."""
    since: int | None = None
    """The first release that has it."""
    until: int | None = None
    """The last release that has it."""


class Scenario(Program):
    doc: Prose | None = None
    vary: Variation = ({},)
    proves: Some[Name] = ()
    """The rules that these cases test."""


class Example(Scenario):
    """Round trips beyond those that the parameters give."""


class Lowering(Scenario):
    routes: Some[Name] | None = None
    """The default is the route that has the scenario's name, if one does."""
    expect: Some[Template] = ()
    """Patterns for the output. Each is matched from the top."""
    gone: Some[Template] | None = None
    """Text that the output must not have. On a route the default is the op's name."""
    assembly: Template | None = None
    """A pattern for the assembled code."""
    assemble: bool = True


class Buffer(Frozen):
    type: Template
    fill: Any = None
    """random, special, count, a number, a list, or module.function. Without it, a poisoned output."""
    on_host: bool = False


class Execution(Scenario):
    buffers: dict[Identifier, Buffer] = {}
    reference: Annotated[str, StringConstraints(pattern=r"^[a-z]\w*\.[a-z]\w*$")]
    """module.function, in a folder named reference."""
    needs: Some[Template] = ()
    """Device features, beyond the element types in the IR."""
    routes: Some[Name] | None = None
    """The only routes on which it means something."""
    covers: Some[str] = ()
    """Other ops whose wrong result would fail these cases."""


class Edit(Frozen):
    """A change to the text of a valid program."""

    replace: Template
    replacement: Template = Field(alias="with")
    given: dict[Identifier, Any] = {}
    generic: bool = False
    """Edit the op's generic form."""
    error: Template | None = None


class Rule(Program):
    text: Prose
    error: Template | None = None
    """Part of the diagnostic, with ... for what is skipped."""
    rejects: Variation = ()
    """The last key of each map is the one change that makes the IR invalid."""
    edits: dict[Name, Edit] = {}
    accepts: Variation = ()
    """The valid side of the boundary."""
    undefined: bool = False
    implicit_module: bool = True
    """Whether the parser may wrap the IR in a module."""

    @property
    def kind(self) -> Literal["refused", "computes", "undefined"]:
        return "undefined" if self.undefined else "refused" if self.error else "computes"

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        refusals = bool(self.rejects or self.edits)
        if self.error and not refusals:
            raise ValueError("the rule has no test: give `rejects` or `edits`")
        if refusals and not self.error:
            raise ValueError("a rule that refuses something needs `error`")
        if self.undefined and refusals:
            raise ValueError("undefined behaviour is not refused")
        if not all(self.rejects):
            raise ValueError("each map under `rejects` must change a parameter")
        return self
