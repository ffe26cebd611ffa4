"""Runs one case with one fault between it and the real compiler."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from gpuspec.device.bundle import Entry
from gpuspec.device.runner import Runner
from gpuspec.device.verdict import FAILING, Outcome, judge
from gpuspec.errors import CouldNotRun
from gpuspec.run.compile import compile_cases
from gpuspec.run.plan import Plan
from gpuspec.toolchain.compiler import Answer
from gpuspec.toolchain.tools import THROUGH_BYTECODE, Request, Toolchain

from .catalogue import Catalogue
from .fault import Bench, Fault, Offers
from .kernel import KERNEL, kernel_faults
from .lowering import lowering_faults
from .printer import printer_faults
from .verifier import verifier_faults

_CLASSES = (printer_faults, verifier_faults, lowering_faults, kernel_faults)
_REMEMBERED = 5000


@dataclass(frozen=True)
class Trial:
    offered: frozenset[Fault]
    """The faults that could change what the compiler told the case."""
    changed: bool
    failed: bool
    """With a kernel's fault, only a failure on the device counts."""
    status: str


class _Between(Toolchain):
    def __init__(self, real: Toolchain, answer: Callable[[Request], Answer]) -> None:
        self.features, self._answer = real.features, answer

    def answer(self, requests: Iterable[Request]) -> dict[Request, Answer]:
        return {request: self._answer(request) for request in requests}


class Trials:
    """Make one in each process: it starts children of its own."""

    def __init__(self, plan: Plan, catalogue: Catalogue) -> None:
        self._plan, self._cases = plan, {case.id: case for case in plan.cases}
        real = lru_cache(_REMEMBERED)(lambda request: plan.toolchain.answer([request])[request])
        self._bench = Bench(plan.spec, catalogue, real)
        self._offers = lru_cache(_REMEMBERED)(self._find_offers)
        target = plan.target()
        self._runner = Runner(target) if target else None

    def run(self, case_id: str, fault: Fault | None = None) -> Trial:
        """Without a fault, answers take the same path unchanged, so the path itself never makes a catch."""
        offered: set[Fault] = set()
        changed = False

        def answer(request: Request) -> Answer:
            nonlocal changed
            offers = self._offers(case_id, request)
            offered.update(filter(None, offers))
            if fault and fault in offers and (wrong := offers[fault]()):
                changed = True
                return wrong
            return (None in offers and offers[None]()) or self._bench.real(request)

        case = self._cases[case_id]
        (done,) = compile_cases([case], replace(self._plan, toolchain=_Between(self._plan.toolchain, answer)))
        if fault and not changed:
            return Trial(frozenset(), False, False, "")
        on_device = isinstance(done, Entry)
        outcome = self._execute(done) if isinstance(done, Entry) else Outcome("fail")
        result = judge(done.blank, outcome, done.waivers) if isinstance(done, Entry) else done
        if result.status == "error":
            raise CouldNotRun(f"{case_id}: {result.detail}")
        failed = result.status in FAILING
        if fault and fault.kind == KERNEL:
            return Trial(frozenset(), on_device, failed and on_device, result.status)
        # A kernel that is not right to begin with cannot be made slightly wrong.
        usable = frozenset(f for f in offered if f.kind != KERNEL or outcome.status == "pass")
        return Trial(usable, changed, failed, result.status)

    def _execute(self, entry: Entry) -> Outcome:
        return next(self._runner.run([entry.job])) if self._runner else Outcome("unsupported", "device")

    def _find_offers(self, case_id: str, request: Request) -> Offers:
        if request.tool not in ("opt", THROUGH_BYTECODE):
            return {}
        found = (offer(self._bench, self._cases[case_id], request) for offer in _CLASSES)
        return {fault: answer for offers in found for fault, answer in offers.items()}
