"""One program through a pipeline, pass by pass, as the pass manager prints it."""

import re
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from gpuspec.cases.case import Case
from gpuspec.device.isolation import Death, Worker
from gpuspec.errors import CouldNotRun
from gpuspec.lookup.excerpt import Excerpt, differences
from gpuspec.lookup.library import Library
from gpuspec.lookup.replay import command_of
from gpuspec.run.script import lines

from .examples import working

_SECONDS = 60
_PIPELINE = "--pass-pipeline="


@dataclass(frozen=True)
class Step:
    name: str
    nested_in: str
    after: Excerpt
    added: int
    removed: int


@dataclass(frozen=True)
class Traced:
    case: Case
    command: str
    steps: list[Step]
    stopped_by: list[str]
    """The entries that list the case, where the compiler at hand cannot finish the pipeline."""


def trace(library: Library, subject: str) -> Traced | None:
    """Of the first case that works, or else of the first that is unsupported in a clean way."""
    cases = [case for case in library.cases(subject) if case.kind == "lowering"]
    for played in working(library, cases):
        return Traced(played.case, command_of(played.case, "lower"), _steps(played.case), [])
    for case in cases:
        waivers = [expectation.waiver for expectation in library.listed(case)]
        if waivers and all(
            w.status == "unsupported" and not re.match("crash|timeout", w.symptom) for w in waivers
        ):
            return Traced(case, command_of(case, "lower"), _steps(case), [w.name for w in waivers])
    return None


def _steps(case: Case) -> list[Step]:
    flags = (flag for line in lines(case.text) for c in line.alternatives[0] for flag in c.arguments)
    pipeline = next(flag.removeprefix(_PIPELINE) for flag in flags if flag.startswith(_PIPELINE))
    with closing(Worker(lambda: _dumps, _SECONDS)) as worker:
        (dumps,) = worker.map([(case.ir, pipeline)])
    if isinstance(dumps, Death):
        raise CouldNotRun(f"tracing {case.id}: {dumps.detail}")
    return [
        Step(name, nested_in, *differences(before, after))
        for (_, _, before), (name, nested_in, after) in pairwise(dumps)
    ]


def _dumps(request: tuple[str, str]) -> list[tuple[str, str, str]]:
    """The input, then each pass with the op that it ran on and the whole module after it."""
    from mlir import ir, passmanager

    source, pipeline = request
    with ir.Context() as context, tempfile.TemporaryDirectory() as folder:
        context.enable_multithreading(False)
        module = ir.Module.parse(source).operation
        dumps = [("", "", str(module))]
        manager = passmanager.PassManager.parse(pipeline)
        manager.enable_ir_printing(
            print_after_all=True, print_module_scope=True, tree_printing_dir_path=folder
        )
        with suppress(ir.MLIRError):
            manager.run(module)
        # A file's name counts the passes that have run on each enclosing op: 12_0_cse.mlir.
        order = {
            f: [int(n) for n in re.findall(r"(?:^|(?<=_))(-?\d+)_", f.name)]
            for f in Path(folder).rglob("*.mlir")
        }
        for file in sorted(order, key=order.__getitem__):
            nested_in = ".".join(file.parent.name.split("_")[:2]) if order[file][1:] else ""
            heading, _, after = file.read_text().partition("\n")
            if " Failed " not in heading:
                dumps.append((file.stem.rpartition("_")[2], nested_in, after))
    return dumps
