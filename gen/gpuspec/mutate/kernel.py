"""Kernels that compute or write something slightly different. Only a run on the device can catch these."""

import re
from collections.abc import Iterator
from functools import partial
from string import Template

from gpuspec.cases.case import Case
from gpuspec.toolchain.tools import Request

from .catalogue import KernelEdits
from .fault import Bench, Fault, Offers, offers
from .listing import Edit, Listing, Op
from .lowering import is_lowering, route_of

KERNEL = "kernel"
_THREADS = {"every-thread": False, "one-thread": True}


def kernel_faults(bench: Bench, case: Case, request: Request) -> Offers:
    if not (case.data and is_lowering(case, request) and route_of(bench.catalogue, request)):
        return {}
    if not (listing := bench.listing(request.input)):
        return {}
    return offers(listing, _edits(bench, case, listing), lambda text: bench.opt(text, *request.arguments))


def _edits(bench: Bench, case: Case, listing: Listing) -> Iterator[tuple[Fault, Edit]]:
    ir = bench.catalogue.kernel
    inside = [op for op in listing.ops if set(op.parents) & set(ir.functions)]
    for op in inside:
        if bench.kind_of(op.name):
            for change, edit in _computes(bench, listing, op):
                yield Fault(KERNEL, op.name, "computes", change), edit
        elif op.name in ir.stores:
            yield Fault(KERNEL, case.subject, "writes", "skipped/one-thread"), partial(_skip, ir, op)
            for threads, one in _THREADS.items():
                if nudge := _nudge(ir, op.operands[0], op.operand_types[0], f"%stored{op.first}", one):
                    yield (
                        Fault(KERNEL, case.subject, "writes", f"nudged/{threads}"),
                        partial(_store, op, nudge),
                    )


def _computes(bench: Bench, listing: Listing, op: Op) -> Iterator[tuple[str, Edit]]:
    for change, other in bench.enum_swaps(op):
        yield change, other.write
    for first, second, swapped in op.swaps():
        yield f"swap:{first},{second}", swapped.write
    if not (op.results or listing.ends_block(op)):
        yield "dropped", op.erase
    for index, (value, kind) in enumerate(zip(op.results, op.result_types, strict=True)):
        new = f"%result{op.first}_{index}"
        for threads, one in _THREADS.items():
            if nudge := _nudge(bench.catalogue.kernel, value, kind, new, one):
                yield f"result{index}:{kind}/{threads}", partial(_follow, op, value, new, nudge)


def _nudge(ir: KernelEdits, old: str, kind: str, new: str, one_thread: bool) -> str:
    """IR that defines `new`, or nothing for a type that has no slightly different value."""
    nudge = next((text for types, text in ir.nudges.items() if re.fullmatch(types, kind)), "")
    if not (nudge and one_thread):
        return _fill(nudge, new, old=old, new=new, type=kind)
    wrong = _fill(nudge, new, old=old, new=f"{new}_wrong", type=kind)
    return f"{wrong}\n" + _fill(ir.chosen + ir.select, new, old=old, new=new, type=kind, wrong=f"{new}_wrong")


def _fill(text: str, own: str, **values: str) -> str:
    return Template(text).substitute(values, own=own, chosen=f"{own}_chosen")


def _follow(op: Op, old: str, new: str, nudge: str, lines: list[str]) -> None:
    use = re.compile(rf"{old}(?![\w#])")
    lines[op.last + 1 :] = [use.sub(new, line) for line in lines[op.last + 1 :]]
    lines[op.last] += f"\n{nudge}"


def _store(op: Op, nudge: str, lines: list[str]) -> None:
    lines[op.first] = f"{nudge}\n" + lines[op.first].replace(op.operands[0], f"%stored{op.first}", 1)


def _skip(ir: KernelEdits, op: Op, lines: list[str]) -> None:
    lines[op.first] = _fill(ir.chosen + ir.skip, f"%skipped{op.first}", op=lines[op.first])
