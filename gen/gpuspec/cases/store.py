"""Cases from the cache, and those that it lacks."""

from collections.abc import Sequence

from gpuspec.cache import Slot
from gpuspec.spec.load import Spec
from gpuspec.spread import Chore, no_chore

from .case import Case, Made
from .setting import Unit


def multiplied(spec: Spec, units: Sequence[Unit], meanwhile: Chore = no_chore) -> list[Made]:
    made: dict[Unit, Made] = {}
    missing: dict[tuple[str, bool], list[Unit]] = {}
    for unit in units:
        if (cases := _slot(spec, unit).read()) is None:
            missing.setdefault((unit.subject, bool(unit.setting.route)), []).append(unit)
        else:
            made[unit] = cases, []
    if missing:
        from .capped import make  # Most runs need neither the generators nor Jinja.

        # Units that share their templates go together.
        made.update(
            make(spec, list(missing.values()), lambda unit, cases: _slot(spec, unit).keep(cases), meanwhile)
        )
    else:
        meanwhile()
    return [made[unit] for unit in units]


def _slot(spec: Spec, unit: Unit) -> Slot[list[Case]]:
    """The gate's base keeps its own. Only execution cases hold paths, those of their references."""
    paths = list(map(str, spec.references.values())) if unit.setting.route else []
    read = {key: value for key, value in spec.documents[unit.subject].data.items() if key not in unit.unread}
    inputs = paths, spec.shared_digest, read, unit
    return Slot("cases", (spec.root.parts[-2:], unit), repr(inputs).encode())
