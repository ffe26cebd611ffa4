"""The compiler and the device that a backend file names. `here` is the file's folder."""

import os
from pathlib import Path

from gpuspec.device.runner import DeviceMissing, Target
from gpuspec.device.session import kind_module
from gpuspec.spec.load import Spec
from gpuspec.toolchain import install
from gpuspec.toolchain.embedded import Embedded
from gpuspec.toolchain.external import External
from gpuspec.toolchain.tools import Toolchain

from .backend import Backend, DeviceChoice


def target_of(backend: Backend, here: Path) -> Target | None:
    """Fetches the device's packages."""
    device = backend.device
    if not device or not device.kind:
        return None
    prefix = str(install.prefix(device.packages)) if device.packages else ""

    def filled(text: str) -> str:
        return text.replace("{prefix}", prefix).replace("{here}", str(here))

    return Target(
        device.kind,
        device.subgroup_size,
        {name: filled(value) for name, value in device.environment.items()},
        tuple(map(filled, device.libraries)),
        device.runtime and filled(device.runtime),
        backend.timeout,
    )


def toolchain_of(backend: Backend, here: Path, opt: str | None) -> Toolchain:
    choice = backend.compiler
    if not opt and choice.opt:
        opt = choice.opt.replace("{prefix}", str(install.prefix(choice.packages)) if choice.packages else "")
        opt = str(here / _from_home(opt)) if "/" in opt else opt
    compiler = External(_from_home(opt), backend.timeout) if opt else Embedded(backend.timeout)
    return Toolchain(compiler, backend.timeout)


def _from_home(path: str) -> str:
    """make passes a ~ on as it is."""
    return os.path.expanduser(path)  # noqa: PTH111 - Path would drop a leading ./


def misfit_of(device: DeviceChoice, spec: Spec) -> tuple[str, str] | None:
    """The key that is at fault, and why."""
    try:
        runs_host = hasattr(kind_module(device.kind), "RUNS_HOST_CODE") if device.kind else None
    except DeviceMissing as unknown:
        return "kind", str(unknown)
    routes = [name for name, r in spec.routes.items() if r.execute and runs_host != bool(r.execute.launch)]
    if device.route in routes:
        return None
    return "route", f"{device.route} is no route for this device; the routes are {', '.join(routes)}"
