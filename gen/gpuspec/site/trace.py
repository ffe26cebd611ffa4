"""One program through a pipeline, pass by pass, as the pass manager prints it."""

import re
import tempfile
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from gpuspec.cases.case import Case
from gpuspec.device.isolation import Death, Worker
from gpuspec.errors import CouldNotRun
from gpuspec.lookup.excerpt import Excerpt, differences
from gpuspec.run.script import lines

_SECONDS = 60
_PIPELINE = "--pass-pipeline="


@dataclass(frozen=True)
class Step:
    name: str
    nested_in: str
    after: Excerpt
    added: int
    removed: int


def trace(case: Case) -> list[Step]:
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
        manager.run(module)
        # A file's name counts the passes that have run on each enclosing op: 12_0_cse.mlir.
        order = {
            f: [int(n) for n in re.findall(r"(?:^|(?<=_))(-?\d+)_", f.name)]
            for f in Path(folder).rglob("*.mlir")
        }
        for file in sorted(order, key=order.__getitem__):
            nested_in = ".".join(file.parent.name.split("_")[:2]) if order[file][1:] else ""
            dumps.append((file.stem.rpartition("_")[2], nested_in, file.read_text().partition("\n")[2]))
    return dumps
