"""A table of old names and today's: each old one must be gone, and each new one there."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from .page import Rename
from .shell import Shell


def wrong_names(rename: Rename, shell: Shell, folder: Path, valid: Sequence[str]) -> Iterator[str]:
    """`valid` is the text of the page's files that verify."""

    def errors(ir: str, passes: str = "") -> str:
        (folder / "name.mlir").write_text(ir)
        pipeline = shlex.quote(f"--pass-pipeline=builtin.module({passes})")
        return shell.run(f"mlir-opt name.mlir {pipeline}", folder).errors

    def keyword(name: str) -> bool:
        """A keyword belongs to an op's syntax, so it is tried where the page uses today's."""
        uses = [text.replace(rename.new[0], name) for text in valid if rename.new[0] in text]
        return any(not errors(text) for text in uses)

    exists = {
        "program": shell.has,
        "pass": lambda name: "does not refer to a registered pass" not in errors("", name),
        "op": lambda name: "unregistered" not in errors(f'"{name}"() : () -> ()'),
        "attribute": lambda name: not errors(f"module attributes {{test.name = {name}}} {{}}"),
        "keyword": keyword,
    }.get(rename.kind)
    if not (exists and rename.old and rename.new):
        yield "no check covers this row: it needs a known kind, and names in backquotes"
        return
    yield from (f"the {rename.kind} {name} still exists" for name in rename.old if exists(name))
    yield from (f"there is no {rename.kind} {name}" for name in rename.new if not exists(name))
