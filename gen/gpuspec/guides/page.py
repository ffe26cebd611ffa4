"""A guide, read as the things in it that can be checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from gpuspec.spec.mistakes import Mistake, Place

_PARSER = MarkdownIt("commonmark").enable("table")
_FILE_NAME = re.compile(r"// (\w[\w-]*\.mlir)\n")
_RENAMES = ["Kind", "Old name", "Today"]


@dataclass(frozen=True)
class Block:
    place: Place
    language: str
    text: str


@dataclass
class Example:
    """A file, some commands or a script, with the output that the page shows for it."""

    block: Block
    file: str = ""
    shown: Block | None = None

    @property
    def fails(self) -> bool:
        return bool(self.shown and "error:" in self.shown.text)


@dataclass(frozen=True)
class Rename:
    place: Place
    kind: str
    old: list[str]
    new: list[str]


@dataclass
class Page:
    examples: list[Example] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)

    def add(self, block: Block) -> None:
        last = self.examples[-1] if self.examples else None
        if block.language == "mlir" and (named := _FILE_NAME.match(block.text)):
            self.examples.append(Example(block, file=named[1]))
        elif block.language in ("sh", "python"):
            self.examples.append(Example(block))
        elif last and not last.file and not last.shown and block.language:
            last.shown = block
        else:
            cause = "no check covers this block: it is not a named file, sh, python, or the output of one"
            self.mistakes.append(Mistake(block.place, cause))


def read(file: Path) -> Page:
    page = Page()
    for node in SyntaxTreeNode(_PARSER.parse(file.read_text())).walk():
        if node.type in ("fence", "code_block") or (node.type == "html_block" and "<pre" in node.content):
            page.add(Block(_place(file, node), node.info.strip(), node.content))
        elif node.type == "table":
            page.renames += _renames(file, node)
    return page


def _renames(file: Path, table: SyntaxTreeNode) -> Iterator[Rename]:
    head, *rows = (node for node in table.walk() if node.type == "tr")
    if _cells(head)[:3] == _RENAMES:
        for row in rows:
            kind, old, new = _cells(row)[:3]
            yield Rename(_place(file, row), kind, re.findall("`(.+?)`", old), re.findall("`(.+?)`", new))


def _cells(row: SyntaxTreeNode) -> list[str]:
    return [cell.children[0].content for cell in row.children]


def _place(file: Path, node: SyntaxTreeNode) -> Place:
    assert node.map
    return Place(file, node.map[0] + 1)
