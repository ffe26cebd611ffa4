"""JSON Schemas, for editors."""

import json
from collections.abc import Mapping

from pydantic import BaseModel


def schemas(models: Mapping[str, type[BaseModel]]) -> dict[str, bytes]:
    return {f"{name}.json": _schema(model) for name, model in models.items()}


def _schema(model: type[BaseModel]) -> bytes:
    schema = model.model_json_schema()
    if "extends" in schema["properties"]:
        # Any key may come from a part.
        for node in [schema, *schema["$defs"].values()]:
            node.pop("required", None)
    return json.dumps(schema, indent=1).encode() + b"\n"
