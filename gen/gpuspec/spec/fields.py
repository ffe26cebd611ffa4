"""The base model and the kinds of field that every file format shares."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetJsonSchemaHandler,
    StringConstraints,
)

_PLACEHOLDER = re.compile(r"\b(TODO|TBD|FIXME|XXX)\b|(?i:lorem ipsum)|\A\W*\Z")
_Item = TypeVar("_Item")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


def _written(text: str) -> str:
    if _PLACEHOLDER.search(text):
        raise ValueError("this is placeholder text; write it")
    return text.strip()


def _not_a_draft(text: str) -> str:
    return _written(text) if text == "TODO" else text


def _regex(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return text


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


class _ItemOrList:
    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core)
        return {"anyOf": [schema["items"], schema]}


Prose = Annotated[str, AfterValidator(_written)]
Regex = Annotated[str, AfterValidator(_regex)]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=64)]
"""Part of ids, anchors and file names."""
Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", max_length=64)]
Template = Annotated[str, AfterValidator(_not_a_draft)]
Some = Annotated[tuple[_Item, ...], BeforeValidator(_listed), _ItemOrList()]
"""A list, which may be written as its only item."""


class Versioned(Frozen):
    format: Literal[1]
    """The version of the file format."""
