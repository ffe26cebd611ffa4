"""JSON Schemas, for editors."""

import ast
import inspect
import json
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from .fields import Frozen


def schemas(models: Mapping[str, type[BaseModel]]) -> dict[str, bytes]:
    return {f"{name}.json": _schema(model) for name, model in models.items()}


class _Described(GenerateJsonSchema):
    """pydantic's `use_attribute_docstrings` would parse the models' source at the start of every command."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        made, model = super().model_schema(schema), schema["cls"]
        for name, description in _docstrings(model):
            made["properties"][model.model_fields[name].alias or name]["description"] = description
        return made


def _docstrings(model: type) -> Iterator[tuple[str, str]]:
    for ancestor in reversed(model.__mro__[: model.__mro__.index(Frozen)]):
        (declaration,) = ast.parse(inspect.getsource(ancestor)).body
        for pair in pairwise(ast.iter_child_nodes(declaration)):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    yield name, inspect.cleandoc(text)


def _schema(model: type[BaseModel]) -> bytes:
    schema = model.model_json_schema(schema_generator=_Described)
    _loosen(schema, inherits="extends" in schema["properties"])
    return json.dumps(schema, indent=1).encode() + b"\n"


def _loosen(node: Any, inherits: bool) -> None:
    """Text may be a number. In a definition any key may come from a part, and `null` drops one that does."""
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _loosen(child, inherits)
    if isinstance(node, dict) and isinstance(kind := node.get("type"), str):
        node["type"] = [kind, *["integer"] * (kind == "string"), *["null"] * inherits]
        if inherits:
            node.pop("required", None)
