"""IR as the embedded compiler understands it: which ops it holds, and with what parts."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from gpuspec.device.isolation import Death, Worker

_SECONDS = 30


@dataclass(frozen=True)
class SeenOp:
    name: str
    operands: int
    results: int
    attributes: dict[str, str]


@dataclass(frozen=True)
class Parsed:
    ops: tuple[SeenOp, ...] = ()
    text: str = ""
    error: str = ""

    def holds(self, name: str) -> bool:
        return any(op.name == name for op in self.ops)


class Parser:
    """Only ops with these names are kept. IR that the compiler refuses, or crashes on, holds nothing."""

    def __init__(self, names: Collection[str]) -> None:
        self._worker = Worker[tuple[str, bool], Parsed](partial(_start, names), _SECONDS)
        self.parse = cache(self._parse)

    def errors(self, sources: Iterable[str]) -> dict[str, str]:
        """Of those that are refused. It is quicker than `parse`."""
        distinct = list(dict.fromkeys(sources))
        answers = zip(distinct, self._worker.map([(source, False) for source in distinct]), strict=True)
        return {source: _error(answer) for source, answer in answers if isinstance(answer, Death)}

    def close(self) -> None:
        self._worker.close()

    def _parse(self, source: str) -> Parsed:
        (answer,) = self._worker.map([(source, True)])
        return Parsed(error=_error(answer)) if isinstance(answer, Death) else answer


def _error(refusal: Death) -> str:
    return re.sub(r'(?s).*?error: ".*?":\d+:\d+: ', "", refusal.detail, count=1).partition("\n")[0]


def _start(names: Collection[str]) -> Callable[[tuple[str, bool]], Parsed]:
    from mlir import ir

    context = ir.Context()
    context.enable_multithreading(False)

    def parse(request: tuple[str, bool]) -> Parsed:
        source, look_inside = request
        module, ops = ir.Module.parse(source, context).operation, []
        if not look_inside:
            return Parsed()

        def visit(op: Any) -> Any:
            if op.name in names:
                attributes = {name: str(op.attributes[name]) for name in op.attributes}
                ops.append(SeenOp(op.name, len(op.operands), len(op.results), attributes))
            return ir.WalkResult.ADVANCE

        module.walk(visit)
        return Parsed(tuple(ops), module.get_asm(print_generic_op_form=True, use_local_scope=True))

    return parse
