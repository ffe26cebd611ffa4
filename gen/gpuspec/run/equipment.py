"""The compiler that a backend file names, and whether its device fits the definitions."""

import os
from pathlib import Path

from gpuspec.cases.setting import Setting
from gpuspec.device.runner import DeviceMissing
from gpuspec.device.session import kind_module
from gpuspec.spec.load import Spec
from gpuspec.toolchain import install
from gpuspec.toolchain.embedded import Embedded
from gpuspec.toolchain.tools import Toolchain

from .backend import Backend, DeviceChoice


def toolchain_of(backend: Backend, here: Path, opt: str | None) -> Toolchain:
    choice = backend.compiler
    if not opt and choice.opt:
        opt = choice.opt.replace("{prefix}", str(install.prefix(choice.packages)) if choice.packages else "")
        opt = str(here / _from_home(opt)) if "/" in opt else opt
    if not opt:
        return Toolchain(Embedded(backend.timeout), backend.timeout)
    from gpuspec.toolchain.external import External

    return Toolchain(External(_from_home(opt), backend.timeout), backend.timeout)


def release_of(backend: Backend, toolchain: Toolchain) -> int:
    return backend.compiler.release or toolchain.identity.release or Setting.release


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
