"""The programs that RUN lines name, behind one call."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from gpuspec.device.isolation import Worker
from gpuspec.spec.support import Probe

from . import install, validator
from .compiler import Answer, Compiler, Reply
from .filters import FILTERS

THROUGH_BYTECODE = "opt-through-bytecode"


@dataclass(frozen=True)
class Request:
    tool: str
    arguments: tuple[str, ...]
    input: bytes


class Toolchain:
    def __init__(self, compiler: Compiler, timeout: float) -> None:
        self.compiler = compiler
        self.identity = compiler.identify()
        self.features = {"assertions"} if self.identity.assertions else set()
        self._host_compiler: Worker[bytes, Reply] = Worker(_start_host_compiler, timeout)

    def probe(self, probes: Iterable[Probe]) -> None:
        with closing(self):
            for probe in filter(self._has, probes):
                self.features.add(probe.feature)
                os.environ.update(toolkit(probe))

    def describe(self) -> dict[str, object]:
        return {
            "name": self.identity.name,
            "version": self.identity.version,
            "features": sorted(self.features),
        }

    def answer(self, requests: Iterable[Request]) -> dict[Request, Answer]:
        groups: dict[tuple[str, tuple[str, ...]], list[Request]] = {}
        for request in dict.fromkeys(requests):
            groups.setdefault((request.tool, request.arguments), []).append(request)
        answers: dict[Request, Answer] = {}
        for (tool, arguments), group in groups.items():
            answers |= zip(group, self._run(tool, arguments, [r.input for r in group]), strict=True)
        return answers

    def close(self) -> None:
        """Ends child processes. They start again when needed."""
        self.compiler.close()
        self._host_compiler.close()

    def _run(self, tool: str, arguments: tuple[str, ...], inputs: Sequence[bytes]) -> Iterable[Answer]:
        if tool == "opt":
            return self.compiler.run(arguments, inputs)
        if tool == THROUGH_BYTECODE:
            return self.compiler.through_bytecode(arguments, inputs)
        if tool == "host-object":
            return self._host_compiler.map(inputs)
        if tool == "spirv-val":
            return [validator.validate(code, *arguments) for code in inputs]
        return [_reply(FILTERS[tool], text, *arguments) for text in inputs]

    def _has(self, probe: Probe) -> bool:
        (answer,) = self.compiler.run(
            (f"--pass-pipeline=builtin.module({probe.passes})",), [probe.ir.encode()]
        )
        return not re.search(probe.absent, answer.errors if isinstance(answer, Reply) else answer.detail)


def toolkit(probe: Probe) -> dict[str, str]:
    """What is installed on the machine must not decide a verdict, so a feature brings its own libraries."""
    return {name: str(install.prefix(probe.packages) / folder) for name, folder in probe.toolkit.items()}


def _reply(function: Any, *arguments: object) -> Reply:
    try:
        return Reply(True, function(*arguments))
    except ValueError as error:
        return Reply(False, errors=f"error: {error}")


def _start_host_compiler() -> Callable[[bytes], Reply]:
    from .host_object import host_object

    return lambda lowered: _reply(host_object, lowered.decode())
