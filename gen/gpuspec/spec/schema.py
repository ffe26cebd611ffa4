"""JSON Schemas, for editors."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel


def schemas(models: Mapping[str, type[BaseModel]]) -> dict[str, bytes]:
    return {f"{name}.json": _schema(model) for name, model in models.items()}


def _schema(model: type[BaseModel]) -> bytes:
    schema = model.model_json_schema()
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
