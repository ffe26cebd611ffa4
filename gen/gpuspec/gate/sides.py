"""The base and the head, each planned as a run of only the definitions that the change reaches."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import gpuspec
from gpuspec.cases.setting import Setting
from gpuspec.errors import BadInput
from gpuspec.run.backend import Backend, Expectations, find_backend
from gpuspec.run.equipment import release_of, toolchain_of
from gpuspec.run.plan import NoCases, Plan, plan
from gpuspec.run.selection import Selection
from gpuspec.spec.load import Spec, choose, read_folder

from .affected import edited, relisted
from .revision import Revision


@dataclass(frozen=True)
class Sides:
    definitions: Spec
    """The head's, whether affected or not."""
    head: Plan | None
    base: Plan | None
    two_compilers: bool
    """Or two devices."""
    everything: bool
    """A case may give a new result though its text is the same."""
    trouble: str = ""
    """Why the base could not be read."""
    unrun: dict[str, str] = field(default_factory=dict)
    """Edited definitions that the head's compiler cannot run, each with the reason."""


def sides(
    revision: Revision,
    base: Selection,
    head: Selection,
    on_edited: Callable[[Spec, set[str]], None],
) -> Sides:
    """`base` names its folder and its backend as they are now. They are read as they were.

    `on_edited` is told early which definitions may have lost tests, so that it can work meanwhile.
    """
    spec = read_folder(head.opdefs)
    spec.raise_mistakes()
    backend, listings = head.loaded
    base = _as_it_was(revision, base)
    try:
        old_spec = read_folder(base.opdefs)
        old_spec.raise_mistakes()
        old_backend, old_listings = base.loaded
        two_compilers = _tested(base, old_backend) != _tested(head, backend)
        everything = two_compilers or Path(base.backend).stem != Path(head.backend).stem
        everything = everything or revision.differs(Path(gpuspec.__file__).parent)
        changed = edited(old_spec, spec)
        covered = {op for name in changed & old_spec.documents.keys() for op in old_spec.covered_by(name)}
        on_edited(spec, (changed | covered) & spec.documents.keys())
        subjects = changed | relisted(old_listings, listings, spec.documents)
        subjects |= {*old_spec.documents, *spec.documents} if everything else set()
        base_plan = _plan(base, old_spec, subjects)
    except BadInput as error:
        trouble = str(error).replace(f"{base.opdefs.parent}/", "")
        on_edited(spec, {*spec.documents})
        return Sides(spec, _plan(head, spec, {*spec.documents}), None, False, True, trouble)
    head_plan = _plan(head, spec, subjects)
    # A missing compiler gives no pass, even with no case.
    toolchain = head_plan.toolchain if head_plan else toolchain_of(backend, head.here, head.opt)
    unrun = _unrun(spec, changed & spec.documents.keys(), release_of(backend, toolchain))
    return Sides(spec, head_plan, base_plan, two_compilers, everything, unrun=unrun)


def _unrun(folder: Spec, subjects: set[str], release: int) -> dict[str, str]:
    definitions = choose(folder, subjects).definitions if subjects else {}
    why = f"release {release} does not have it; give --opt a compiler that does"
    return {name: why for name, it in definitions.items() if not Setting(release).has(it)}


def _as_it_was(revision: Revision, now: Selection) -> Selection:
    """A backend file that is new, or is kept elsewhere, is taken as it is."""
    backend = find_backend(now.backend)
    copies = revision.copies({"opdefs": now.opdefs, "backends": backend.parent})
    opdefs, old_backend = copies / "opdefs", copies / "backends" / backend.name
    chosen = old_backend if old_backend.exists() else backend
    return replace(now, opdefs=opdefs, backend=str(chosen), copied_from=backend.parent)


def _tested(selection: Selection, backend: Backend) -> object:
    untested = {"title", "include", *Expectations.model_fields}
    return selection.opt, {key: value for key, value in backend if key not in untested}


def _plan(selection: Selection, spec: Spec, subjects: set[str]) -> Plan | None:
    own = sorted(subjects & spec.documents.keys())
    # Rules are compared through invalid cases, even where those are not to be run.
    kinds = {*selection.kinds, "invalid", "round-trip", "lowering"}
    whole = len(own) == len(spec.documents)
    try:
        return plan(replace(selection, subjects=() if whole else own, kinds=kinds), spec) if own else None
    except NoCases:
        return None
