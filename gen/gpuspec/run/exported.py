"""The commands that an exported execution case runs under stock lit: %execute and %host-object."""

import pickle
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from gpuspec.device.job import Buffer, Job
from gpuspec.device.runner import Runner, Target
from gpuspec.spec.support import LaunchSyntax

from .launch import read_launch


@dataclass(frozen=True)
class Sidecar:
    """Stored beside the test."""

    target: Target
    launch: LaunchSyntax | None
    buffers: tuple[Buffer, ...]
    printed: tuple[str, ...] | None


def execute(test: str, code: str, host: str = "") -> None:
    sidecar: Sidecar = pickle.loads(Path(f"{test}.data").read_bytes())
    launch = read_launch(Path(host).read_text(), sidecar.launch) if sidecar.launch else None
    with closing(Runner(sidecar.target)) as runner:
        (outcome,) = runner.run([Job(Path(code).read_bytes(), launch, sidecar.buffers, sidecar.printed)])
    if outcome.status != "pass":
        sys.exit(f"{outcome.status} at stage {outcome.stage}: {outcome.detail}")


def compile_host() -> None:
    from gpuspec.toolchain.host_object import host_object

    sys.stdout.buffer.write(host_object(sys.stdin.read()))


if __name__ == "__main__":
    if sys.argv[1] == "execute":
        execute(*sys.argv[2:])
    else:
        compile_host()
