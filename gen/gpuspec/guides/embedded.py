"""A guide's commands, interpreted over the embedded compiler: pipes of MLIR's three programs."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from gpuspec.device.isolation import Death, Worker
from gpuspec.toolchain.compiler import Answer, Reply
from gpuspec.toolchain.embedded import Embedded

from .shell import SECONDS, Shell, Unavailable

_LINE = re.compile(r"""(?:[^'"\n]|'[^']*'|"[^"]*")+""")
_OWN_FLAGS = ("--pass-pipeline=", "--mlir-")


class EmbeddedShell(Shell):
    def __init__(self) -> None:
        self._compiler = Embedded(SECONDS)
        self._translator: Worker[bytes, Reply] = Worker(_start_translator, SECONDS)

    def run(self, commands: str, folder: Path) -> Reply:
        printed = b""
        for line in _LINE.findall(commands.replace("\\\n", "").replace("|\n", "| ")):
            flowing = b""
            for is_bar, words in groupby(shlex.split(line, comments=True), "|".__eq__):
                if not is_bar:
                    reply = self._command(list(words), flowing, folder)
                    if not reply.ok:
                        return reply
                    flowing = reply.output
            printed += flowing
        return Reply(True, printed)

    def has(self, program: str) -> bool:
        raise Unavailable("needs MLIR's programs")

    def close(self) -> None:
        self._compiler.close()
        self._translator.close()

    def _command(self, words: list[str], source: bytes, folder: Path) -> Reply:
        program, *rest = words
        target = None
        if rest[-2:-1] == ["-o"]:
            *rest, _, target = rest
        name = rest.pop(0) if rest and not rest[0].startswith("-") else None
        if name and not (folder / name).is_file():
            return Reply(False, errors=f"the page has no file {name}")
        reply = self._program(program, rest, (folder / name).read_bytes() if name else source)
        if isinstance(reply, Death):
            return Reply(False, errors=f"{reply.status}: {reply.detail}".replace("error:", "error"))
        if target and reply.ok:
            (folder / target).write_bytes(reply.output)
            return Reply(True)
        return replace(reply, errors=reply.errors.replace("<stdin>", name or "<stdin>"))

    def _program(self, program: str, flags: Sequence[str], source: bytes) -> Answer:
        if program == "mlir-opt":
            return self._compiler.run(tuple(map(_as_pipeline, flags)), [source])[0]
        if program == "mlir-runner" or [program, *flags] == ["mlir-translate", "--mlir-to-llvmir"]:
            (translated,) = self._translator.map([source])
            if program == "mlir-runner" and isinstance(translated, Reply) and translated.ok:
                raise Unavailable("needs mlir-runner and a GPU")
            return translated
        return Reply(False, errors=f"no check covers `{shlex.join([program, *flags])}`")


def _as_pipeline(flag: str) -> str:
    if flag.startswith(_OWN_FLAGS):
        return flag
    name, _, options = flag.removeprefix("--").partition("=")
    return f"--pass-pipeline=builtin.module({name}{{{options}}})"


def _start_translator() -> Callable[[bytes], Reply]:
    from gpuspec.toolchain.host_object import to_llvm_ir

    def translate(source: bytes) -> Reply:
        try:
            return Reply(True, to_llvm_ir(source.decode()).encode())
        except ValueError as error:
            return Reply(False, errors=f"error: {error}")

    return translate
