"""Every case that a Spec gives."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import get_args

from gpuspec.device.verdict import Kind
from gpuspec.spec.definition import Definition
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
    cases = _gather(spec, spec.definitions, setting, KINDS, mistakes)
    if mistakes:
        raise Mistakes(mistakes)
    return spec, cases


def generate(spec: Spec, setting: Setting, kinds: Collection[str] = KINDS) -> list[Case]:
    mistakes: list[Mistake] = []
    cases = _gather(spec, spec.definitions, setting, kinds, mistakes)
    if mistakes:
        raise Mistakes(mistakes)
    return cases


def cases_of(spec: Spec, definition: Definition, setting: Setting, mistakes: list[Mistake]) -> list[Case]:
    return _gather(spec, [definition.name], setting, KINDS, mistakes)


def _gather(
    spec: Spec, subjects: Collection[str], setting: Setting, kinds: Collection[str], mistakes: list[Mistake]
) -> list[Case]:
    """Only execution cases depend on the device."""
    settings = [Setting(setting.release, thorough=setting.thorough)] if set(kinds) - {"execution"} else []
    settings += [replace(setting, thorough=False)] if setting.route and "execution" in kinds else []
    units = [Unit(subject, each) for subject in subjects for each in settings]
    cases = []
    for made, found in store.multiplied(spec, units):
        cases += [case for case in made if case.kind in kinds]
        mistakes += found
    return cases
