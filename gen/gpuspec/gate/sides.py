"""The base and the head, each planned as a run of only the definitions that the change reaches."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import gpuspec
from gpuspec.errors import BadInput
from gpuspec.run.backend import Backend, Expectations, find_backend
from gpuspec.run.equipment import toolchain_of
from gpuspec.run.plan import Plan, plan_for
from gpuspec.run.selection import Selection
from gpuspec.spec.load import Spec, read_folder
from gpuspec.toolchain.tools import Toolchain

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
    audited: set[str]
    """Definitions that may have lost tests."""
    trouble: str = ""
    """Why the base could not be read."""
    unrun: dict[str, str] = field(default_factory=dict)
    """Edited definitions that the head's compiler cannot run, each with the reason."""


class _UnreadableBase(Exception):
    pass


def sides(revision: Revision, base: Selection, head: Selection) -> Sides:
    """`base` names its folder and its backend as they are now. They are read as they were."""
    spec = read_folder(head.opdefs)
    spec.raise_mistakes()
    try:
        return _both(revision, _as_it_was(revision, base), head, spec)
    except _UnreadableBase as trouble:
        names = {*spec.documents}
        return Sides(spec, _plan(head, spec, names), None, False, True, names, str(trouble))


def _both(revision: Revision, base: Selection, head: Selection, spec: Spec) -> Sides:
    backend, listings = head.loaded
    with _reading(base):
        old_spec = read_folder(base.opdefs)
        old_spec.raise_mistakes()
        old_backend, old_listings = base.loaded
        changed = edited(old_spec, spec)
        subjects = changed | relisted(old_listings, listings, spec.documents)
    two_compilers = _tested(base, old_backend) != _tested(head, backend)
    everything = two_compilers or Path(base.backend).stem != Path(head.backend).stem
    everything = everything or revision.differs(Path(gpuspec.__file__).parent)
    subjects |= {*old_spec.documents, *spec.documents} if everything else set()

    head_plan = _plan(head, spec, subjects)
    alike = not two_compilers and old_spec.assemblers == spec.assemblers
    with _reading(base):
        base_plan = _plan(base, old_spec, subjects, head_plan.toolchain if head_plan and alike else None)
    if not head_plan:  # A missing compiler gives no pass, even with no case.
        toolchain_of(backend, head.here, head.opt)
    unrun = _unrun(head_plan, changed) if head_plan else {}
    covered = {op for name in changed & old_spec.documents.keys() for op in old_spec.covered_by(name)}
    audited = (changed | covered) & spec.documents.keys()
    return Sides(spec, head_plan, base_plan, two_compilers, everything, audited, unrun=unrun)


@contextmanager
def _reading(base: Selection) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise _UnreadableBase(str(error).replace(f"{base.opdefs.parent}/", "")) from None


def _unrun(head: Plan, changed: set[str]) -> dict[str, str]:
    why = f"release {head.setting.release} does not have it; give --opt a compiler that does"
    return {
        name: why
        for name, it in head.spec.definitions.items()
        if name in changed and not head.setting.has(it)
    }


def _as_it_was(revision: Revision, now: Selection) -> Selection:
    """A backend file that is new, or is kept elsewhere, is taken as it is."""
    backend = find_backend(now.backend)
    copies = revision.copies({"opdefs": now.opdefs, "backends": backend.parent})
    opdefs, old_backend = copies / "opdefs", copies / "backends" / backend.name
    chosen = old_backend if old_backend.exists() else backend
    return replace(now, opdefs=opdefs, backend=str(chosen), copied_from=backend.parent)


def _tested(selection: Selection, backend: Backend) -> object:
    untested = {"title", "include", *Expectations.model_fields}
    return (
        selection.opt,
        selection.here.resolve(),
        {key: value for key, value in backend if key not in untested},
    )


def _plan(
    selection: Selection, spec: Spec, subjects: set[str], probed: Toolchain | None = None
) -> Plan | None:
    own = sorted(subjects & spec.documents.keys())
    # Rules are compared through invalid cases, even where those are not to be run.
    kinds = {*selection.kinds, "invalid", "round-trip", "lowering"}
    whole = len(own) == len(spec.documents)
    return plan_for(selection.of(() if whole else own, kinds), spec, probed) if own else None
