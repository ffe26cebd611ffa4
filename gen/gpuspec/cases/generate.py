"""Every case that a Spec gives."""

from collections.abc import Collection, Sequence
from pathlib import Path

from gpuspec.device.verdict import KINDS
from gpuspec.spec.load import Spec, choose, read_folder
from gpuspec.spec.mistakes import Mistakes
from gpuspec.spread import Chore, no_chore

from . import store
from .case import Case
from .setting import Setting, Unit


def load_cases(root: Path, setting: Setting, subjects: Collection[str] = ()) -> tuple[Spec, list[Case]]:
    spec = choose(read_folder(root), subjects)
    return spec, generate(spec, setting.parts(KINDS))


def generate(spec: Spec, parts: Sequence[Setting], meanwhile: Chore = no_chore) -> list[Case]:
    """Raises the mistakes of loading and of generating together."""
    units = [Unit(subject, part) for subject in spec.definitions for part in parts]
    made = store.multiplied(spec, units, meanwhile)
    if mistakes := [*spec.mistakes, *(mistake for _, found in made for mistake in found)]:
        raise Mistakes(mistakes)
    return [case for cases, _ in made for case in cases]
