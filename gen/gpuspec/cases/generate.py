"""Every case that a Spec gives."""

from collections.abc import Collection
from pathlib import Path
from typing import get_args

from gpuspec.device.verdict import Kind
from gpuspec.spec.load import Spec, load_what_is_sound
from gpuspec.spec.mistakes import Mistake, Mistakes

from . import store
from .case import Case
from .multiply import Unit
from .variants import Setting

KINDS: tuple[Kind, ...] = get_args(Kind)


def load_cases(root: Path, setting: Setting, subjects: Collection[str] = ()) -> tuple[Spec, list[Case]]:
    """Raises the mistakes of loading and of generating together."""
    spec, mistakes = load_what_is_sound(root, subjects)
    cases = _gather(spec, setting, KINDS, mistakes)
    if mistakes:
        raise Mistakes(mistakes)
    return spec, cases


def generate(spec: Spec, setting: Setting, kinds: Collection[str] = KINDS) -> list[Case]:
    mistakes: list[Mistake] = []
    cases = _gather(spec, setting, kinds, mistakes)
    if mistakes:
        raise Mistakes(mistakes)
    return cases


def _gather(spec: Spec, setting: Setting, kinds: Collection[str], mistakes: list[Mistake]) -> list[Case]:
    units = [Unit(subject, part) for subject in spec.definitions for part in setting.parts(kinds)]
    cases = []
    for made, found in store.multiplied(spec, units):
        cases += [case for case in made if case.kind in kinds]
        mistakes += found
    return cases
