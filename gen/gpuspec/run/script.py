"""The RUN lines of a lit test, parsed. Only the shell syntax that the generator writes is understood."""

import re
import shlex
from dataclasses import dataclass, replace
from functools import lru_cache

from gpuspec.toolchain.compiler import EMIT_BYTECODE
from gpuspec.toolchain.tools import THROUGH_BYTECODE

_RUN = re.compile(r"// stage (\S+)\n// RUN: (.*)\n")
_CONDITIONAL = re.compile(r"%if (\S+) %\{ (.*) %\}")
_WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"[^"]*")+""")


@dataclass(frozen=True)
class Command:
    tool: str
    arguments: tuple[str, ...]
    negated: bool
    reads: str
    writes: str
    merges_errors: bool


Pipe = tuple[Command, ...]


@dataclass(frozen=True)
class Line:
    stage: str
    text: str
    feature: str
    """The line is skipped without it."""
    alternatives: tuple[Pipe, ...]
    """Joined by ||."""


def lines(test: str) -> list[Line]:
    return [_line(*found) for found in _RUN.findall(test.partition("// END.\n")[0])]


@lru_cache(maxsize=4096)
def _line(stage: str, text: str) -> Line:
    conditional = _CONDITIONAL.fullmatch(text)
    feature, commands = conditional.groups() if conditional else ("", text)
    pipes = _split(_WORD.findall(commands), "||")
    return Line(stage, text, feature, tuple(map(_pipe, pipes)))


def _pipe(words: list[str]) -> Pipe:
    first, *rest = map(_command, _split(words, "|"))
    if first.arguments == (EMIT_BYTECODE,) and rest and rest[0].tool == first.tool:
        return replace(rest[0], tool=THROUGH_BYTECODE, reads=first.reads), *rest[1:]
    return first, *rest


def _split(words: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == separator:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _command(words: list[str]) -> Command:
    negated = words[0] == "not"
    rest = iter(words[negated:])
    tool, arguments, files = next(rest).removeprefix("%"), [], {}
    for word in rest:
        if word in ("<", ">"):
            files[word] = next(rest)
        elif word != "2>&1":
            arguments.append(shlex.split(word)[0].replace("%%", "%"))
    return Command(tool, tuple(arguments), negated, files.get("<", ""), files.get(">", ""), "2>&1" in words)
