"""IR as the embedded compiler understands it: which ops it holds, and with what parts."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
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


def parse_all(sources: Iterable[str], names: Collection[str]) -> dict[str, Parsed]:
    """Only ops with these names are kept. IR that the compiler refuses, or crashes on, holds nothing."""
    distinct = list(dict.fromkeys(sources))
    with closing(Worker[str, Parsed](partial(_start, names), _SECONDS)) as worker:
        answers = zip(distinct, worker.map(distinct), strict=True)
        return {source: a if isinstance(a, Parsed) else _refused(a.detail) for source, a in answers}


def _refused(said: str) -> Parsed:
    return Parsed(error=re.sub(r'(?s).*?error: ".*?":\d+:\d+: ', "", said, count=1).partition("\n")[0])


def _start(names: Collection[str]) -> Callable[[str], Parsed]:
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
