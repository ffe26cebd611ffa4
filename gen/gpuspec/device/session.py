"""The inside of a runner's child process: the only place where a driver is touched."""

import ctypes
import fcntl
import importlib
import os
import pkgutil
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType

from . import kinds
from .arena import Arena
from .compare import differences
from .driver import Device, DeviceMissing, RunFailed, Target
from .isolation import words_so_far
from .job import Job
from .verdict import Outcome

Description = dict[str, object]
_MOST_OUTPUT = 1 << 24
_STDOUT = 1


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    poisoned: bool = False


def kind_module(kind: str) -> ModuleType:
    """Importing a kind does not import its bindings."""
    known = sorted(module.name for module in pkgutil.iter_modules(kinds.__path__))
    if kind not in known:
        raise DeviceMissing(f"there is no device kind {kind!r}; the kinds are {', '.join(known)}")
    return importlib.import_module(f"{kinds.__name__}.{kind}")


def _failed(stage: str, detail: str) -> Outcome:
    """Drivers often give the reason only on standard error."""
    said = [line for line in words_so_far().splitlines() if line not in detail]
    return Outcome("fail", stage, "\n".join([detail, *said]))


def compiles_ahead(kind: str) -> bool:
    return getattr(kind_module(kind), "COMPILES_AHEAD", False)


class Session:
    def __init__(self, target: Target) -> None:
        self._target = target
        warnings.simplefilter("ignore")  # They would put the paths of this machine into results.
        self._libc = ctypes.CDLL(None)
        self._libc.fflush(None)
        os.dup2(os.memfd_create("printed", os.MFD_ALLOW_SEALING), _STDOUT)
        os.ftruncate(_STDOUT, _MOST_OUTPUT)
        fcntl.fcntl(_STDOUT, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW)  # A kernel may print without end.

    def __call__(self, item: Job | Sequence[Job]) -> Report | Description | DeviceMissing:
        """The first item opens the device. It lists the jobs that may be compiled ahead."""
        if isinstance(item, Job):
            return self._run(item)
        try:
            self._device = self._open()
        except DeviceMissing as missing:
            return missing
        if item and hasattr(self._device, "prepare"):
            self._device.prepare([job for job in item if job.needs <= self._device.features])
        return {
            "kind": self._target.kind,
            "name": self._device.name,
            "driver": self._device.driver,
            "subgroup_size": self._device.subgroup_size,
            "features": sorted(self._device.features),
        }

    def _open(self) -> Device:
        target = self._target
        os.environ.update(target.environment)
        kind = kind_module(target.kind)
        try:
            for library in target.libraries:
                ctypes.CDLL(library)
            device: Device = kind.open_device(target)
        except (ImportError, OSError) as error:
            raise DeviceMissing(f"{error}\nA {target.kind} device needs {kind.NEEDS}.") from error
        if device.subgroup_size != target.subgroup_size:
            raise DeviceMissing(
                f"{device.name} has subgroups of {device.subgroup_size}, "
                f"but the cases are compiled for {target.subgroup_size}"
            )
        return device

    def _run(self, job: Job) -> Report:
        if lacking := sorted(job.needs - self._device.features):
            return Report(Outcome("unsupported", "device", f"the device lacks {', '.join(lacking)}"))
        arena = Arena(job.buffers)
        self._take_output()
        try:
            self._device.execute(job, arena)
        except RunFailed as failure:
            return Report(_failed("run", str(failure)), failure.poisoned)
        if detail := "\n".join(differences(job, arena, self._take_output())):
            return Report(_failed("compare", detail))
        return Report(Outcome("pass"))

    def _take_output(self) -> str:
        self._libc.fflush(None)
        size = os.lseek(_STDOUT, 0, os.SEEK_CUR)
        if not size:
            return ""
        output = os.pread(_STDOUT, size, 0)
        os.lseek(_STDOUT, 0, os.SEEK_SET)
        return output.decode(errors="replace")
