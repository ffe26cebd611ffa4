"""IR as the embedded compiler understands it: which ops it holds, and with what parts."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from gpuspec.device.isolation import Worker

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


Parse = Callable[[str], Parsed]


@contextmanager
def parsing(names: Collection[str]) -> Iterator[Parse]:
    """Only ops with these names are kept. IR that the compiler refuses, or crashes on, holds nothing."""

    @cache
    def parse(source: str) -> Parsed:
        (answer,) = worker.map([source])
        return answer if isinstance(answer, Parsed) else _refused(answer.detail)

    with closing(Worker[str, Parsed](partial(_start, names), _SECONDS)) as worker:
        yield parse


def _refused(said: str) -> Parsed:
    return Parsed(error=re.sub(r'(?s).*?error: ".*?":\d+:\d+: ', "", said, count=1).partition("\n")[0])


def _start(names: Collection[str]) -> Parse:
    from mlir import ir

    context = ir.Context()
    context.enable_multithreading(False)

    def parse(source: str) -> Parsed:
        ops = []

        def visit(op: Any) -> Any:
            if op.name in names:
                attributes = {name: str(op.attributes[name]) for name in op.attributes}
                ops.append(SeenOp(op.name, len(op.operands), len(op.results), attributes))
            return ir.WalkResult.ADVANCE

        module = ir.Module.parse(source, context).operation
        module.walk(visit)
        return Parsed(tuple(ops), module.get_asm(print_generic_op_form=True, use_local_scope=True))

    return parse
