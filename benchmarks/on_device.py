"""Times both bundles, and the usual pipeline, on the machine that has the GPU. See device.py."""

import json
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
USUAL = (
    "set -o pipefail; mlir-opt {file} "
    "--gpu-lower-to-nvvm-pipeline='cubin-format=isa cubin-chip=sm_90 cubin-features=+ptx80' "
    "| CUDA_CACHE_DISABLE=1 mlir-runner -e entry --entry-point-result=i32 --shared-libs={runtime} "
    "| FileCheck {file}"
)


def milliseconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - started)


def main(runtime: str) -> None:
    each = {}
    for backend, compiling in json.loads((HERE / "compiling.json").read_text()).items():
        file = HERE / f"{backend}.json"
        command = sys.executable, HERE / f"{backend}.py", "--json", file
        times = [milliseconds(*command) for _ in range(5)]
        running = statistics.median(times)
        print(f"{backend}: runs of {', '.join(f'{time:.0f}' for time in times)} ms")
        results = json.loads(file.read_text())["results"]
        count = sum(r["status"] == "pass" or r.get("stage") in (None, "run", "compare") for r in results)
        each[backend] = (running + 1000 * compiling) / count
        print(
            f"{backend}: {count} executed, {running / count:.1f} ms each, {each[backend]:.1f} with compiling"
        )
    programs = sorted((HERE / "programs").glob("*.mlir"))
    lines = [USUAL.format(file=shlex.quote(str(file)), runtime=shlex.quote(runtime)) for file in programs]
    usual = sum(milliseconds("bash", "-c", line) for line in lines) / len(lines)
    print(f"the usual pipeline: {len(lines)} programs, {usual:.0f} ms each, {usual / each['cuda']:.1f}x")


if __name__ == "__main__":
    main(sys.argv[1])
