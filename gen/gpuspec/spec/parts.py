"""How a definition inherits from shared parts."""

from typing import Any

from .mistakes import KeyPath
from .yamlfile import Document

_VARIATIONS = ("vary", "rejects", "accepts")
_VARIABLES = ("parameters", "let")


def inherit(part: Document, heir: Document) -> Document:
    return Document(_merge(part.data, heir.data, ()), heir.sources + part.sources)


def _merge(inherited: Any, own: Any, path: KeyPath) -> Any:
    """Maps merge, inherited keys first unless the heir places them. `null` drops a key; traits add up."""
    if path == ("traits",) and isinstance(inherited, list) and isinstance(own, list):
        return inherited + own
    whole = len(path) > 1 and (path[-1] in _VARIATIONS or path[-2] in _VARIABLES)
    if whole or not (isinstance(inherited, dict) and isinstance(own, dict)):
        return own
    merged = {key: value for key, value in inherited.items() if key not in own}
    for key, value in own.items():
        if key not in inherited:
            merged[key] = value
        elif value is not None:
            merged[key] = _merge(inherited[key], value, (*path, key))
    return merged
