"""`python -m benchmarks.device DIR` compiles here, and leaves in DIR what times a run on an NVIDIA GPU.

There: python3 DIR/on_device.py PATH/libmlir_cuda_runtime.so, with LLVM's tools on PATH.
"""

import json
import random
import re
import shutil
from pathlib import Path

import typer

from gpuspec.cases.case import Case
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection

from .timing import GPUSPEC, timed

SAMPLE = 60


def main(folder: Path) -> None:
    (folder / "programs").mkdir(parents=True)
    compiling = {
        backend: timed(GPUSPEC, "bundle", folder / f"{backend}.py", "--backend", backend, "-j2").seconds
        for backend in ("cuda", "nvidia-vulkan")
    }
    (folder / "compiling.json").write_text(json.dumps(compiling))
    chosen = plan(Selection(backend="cuda", kinds=["execution"]))
    # MLIR's runtime has no sparse functions, and the usual pipeline runs no passes of a case's own.
    plain = [
        case
        for case in chosen.cases
        if case.data
        and not {"host", "sparse"} & set(case.data.needs)
        and "stage apply" not in case.text
        and not chosen.listed[case.id]
    ]
    for number, case in enumerate(random.Random(0).sample(plain, SAMPLE)):
        (folder / "programs" / f"{number}.mlir").write_text(_self_contained(case))
    shutil.copy(Path(__file__).with_name("on_device.py"), folder)


def _self_contained(case: Case) -> str:
    """The program with an entry point. It neither fills nor compares buffers, which favours it."""
    signature = re.search(r"func\.func @main\((.*)\) attributes.*\n", case.ir)
    assert signature
    buffers = re.findall(r"(%\w+): (memref<[^>]*>)", signature[1])
    allocations = "".join(f"  {name} = gpu.alloc host_shared () : {kind}\n" for name, kind in buffers)
    call = (
        f"  func.call @main({', '.join(b[0] for b in buffers)}) : ({', '.join(b[1] for b in buffers)}) -> ()"
    )
    ending = "  %done = arith.constant 7 : i32\n  return %done : i32\n}\n"
    entry = f"func.func @entry() -> i32 {{\n{allocations}{call}\n{ending}"
    return f"// CHECK: 7\n{case.ir[: signature.start()]}{entry}{case.ir[signature.start() :]}\n"


if __name__ == "__main__":
    typer.run(main)
