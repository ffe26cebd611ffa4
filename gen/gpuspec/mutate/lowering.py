"""Lowerings and passes that emit something close to the right code."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gpuspec.cases.case import PRINT_INLINE, Case
from gpuspec.cases.generic import split_list
from gpuspec.run.script import lines
from gpuspec.toolchain.compiler import Answer
from gpuspec.toolchain.tools import Request

from .catalogue import Catalogue
from .fault import Bench, Fault, Offers, offers
from .listing import Edit, Listing
from .near_misses import near_misses

_LOCATIONS = "--mlir-print-debuginfo"
_PIPELINE = "--pass-pipeline=builtin.module("
_INTERPRETER = "transform-interpreter"


def lowering_faults(bench: Bench, case: Case, request: Request) -> Offers:
    if not is_lowering(case, request):
        return {}
    pipeline, *flags = request.arguments
    passes = _top_level(pipeline)
    if len(passes) == 1 or route_of(bench.catalogue, request):
        return _emitted(bench, request, lambda text: bench.opt(text, *flags))

    # Each defined pass answers for its own output, and the later passes then run on that.
    found: dict[Fault | None, Callable[[], Answer | None]] = {}
    for index in range(len(passes)):
        source = bench.opt(request.input, _pipeline(passes[:index]), PRINT_INLINE)
        step = Request("opt", (_pipeline(passes[index : index + 1]),), source.output if source else b"")
        found |= _emitted(bench, step, partial(_finish, bench, (_pipeline(passes[index + 1 :]), *flags)))
    return found


def _finish(bench: Bench, flags: Sequence[str], text: bytes) -> Answer | None:
    return bench.opt(text, *flags)


def _top_level(pipeline: str) -> list[str]:
    return split_list(pipeline.removeprefix(_PIPELINE)[:-1])


def _pipeline(passes: Sequence[str]) -> str:
    return f"{_PIPELINE}{','.join(passes)})"


def _emitted(bench: Bench, request: Request, finish: Callable[[bytes], Answer | None]) -> Offers:
    pipeline = request.arguments[0]
    before = bench.listing(request.input, _LOCATIONS)
    after = bench.listing(request.input, pipeline, _LOCATIONS)
    if not (before and after):
        return {}
    route = route_of(bench.catalogue, request)
    agent = "" if route else _agent(bench, pipeline, before)
    sources = {op.origin: op.name for op in before.ops}
    given = {(op.origin, op.name): op for op in before.ops}

    def edits() -> Iterator[tuple[Fault, Edit]]:
        for op in after.ops:
            # What a route makes of other dialects' ops is scaffolding. All that a pass makes is its own.
            subject = agent if bench.kind_of(agent) else sources.get(op.origin, "")
            where = route or ("" if subject == agent else agent)
            if bench.kind_of(subject):
                for kind, change, edit in near_misses(bench, after, op, given.get((op.origin, op.name))):
                    yield Fault(kind, subject, where, change), edit

    return offers(after, edits(), finish)


def is_lowering(case: Case, request: Request) -> bool:
    """The command is what a case is about, and not a stage that prepares or assembles."""
    stages = (line for line in lines(case.text) if line.stage in ("lower", "apply"))
    commands = [command.arguments for line in stages for command in line.alternatives[0]]
    return request.arguments in commands and "".join(request.arguments).startswith(_PIPELINE)


def route_of(catalogue: Catalogue, request: Request) -> str:
    seen = request.arguments[0] + "\n" + re.sub(r"(?m)^//.*\n", "", request.input.decode())
    return next((route for route, sign in catalogue.conversions.items() if re.search(sign, seen)), "")


def _agent(bench: Bench, pipeline: str, source: Listing) -> str:
    """The first defined op in the script that a pipeline runs, or its last defined pass, or its last pass."""
    passes = re.findall(r"[\w.-]+(?![\w.(-])", re.sub(r"\{.*?\}", "", pipeline.removeprefix(_PIPELINE)))
    script = [op.name for op in source.ops if op.name.startswith("transform.") and _INTERPRETER in passes]
    return str([*filter(bench.kind_of, [*script, *passes[::-1]]), passes[-1]][0]) if passes else ""
