"""YAML that is read, changed and written back with its comments, its quotes and its meaning."""

import io
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from gpuspec.errors import BadInput

_SPECIAL = re.compile(r"true|false|null|~|<<|0|-?[1-9][0-9]*|")


class _Resolver(VersionedResolver):
    """As in spec/yamlfile.py, so that `True` and `+1` are written back as the text that they are."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is ScalarNode and not _SPECIAL.fullmatch(value):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)


def load(file: Path) -> Any:
    try:
        return _yaml().load(file.read_text(encoding="utf-8-sig"))
    except (YAMLError, UnicodeError) as error:
        raise BadInput(f"{file}: cannot be edited in place: {error}") from None


def dump(tree: object, like: bytes = b"") -> bytes:
    """With the byte order mark and the line ends of `like`, so that a diff shows only what changed."""
    _yaml().dump(tree, text := io.BytesIO())
    ending = b"\r\n" if b"\r\n" in like else b"\n"
    return BOM_UTF8 * like.startswith(BOM_UTF8) + text.getvalue().replace(b"\n", ending)


def styled(value: Any, depth: int = 0) -> Any:
    """Lists and members go on one line, as in the written definitions."""
    if isinstance(value, str):
        return value if re.fullmatch(r"\w[\w.-]*", value) else DoubleQuotedScalarString(value)
    node: Any
    if isinstance(value, list):
        node = CommentedSeq(map(styled, value))
    elif isinstance(value, dict):
        node = CommentedMap({key: styled(inner, depth + 1) for key, inner in value.items()})
    else:
        return value
    if isinstance(value, list) or (depth == 2 and "doc" in value):
        node.fa.set_flow_style()
    return node


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver = _Resolver
    yaml.preserve_quotes, yaml.width = True, 1 << 16
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(type(None), _null)
    return yaml


def _null(representer: Any, _: None) -> Any:
    return representer.represent_scalar("tag:yaml.org,2002:null", "null")
