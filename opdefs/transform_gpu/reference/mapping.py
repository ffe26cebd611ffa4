"""Which iteration of a mapped `scf.forall` each thread runs."""

from collections.abc import Mapping, Sequence
from math import prod

WARPS_IN_A_WARPGROUP = 4


def iteration(
    unit: str,
    bounds: Mapping[str, int],
    position: Sequence[int],
    extent: Sequence[int],
    warp_size: int = 32,
    mask: int | None = None,
) -> tuple[int, ...] | None:
    """The induction variables that one thread sees in a mapped loop, or None where it skips the loop.

    `unit` is block, warpgroup, warp, thread or lane. `bounds` gives each induction variable's mapping id and
    upper bound, in the loop's order, as in {"y": 2, "x": 3} or {"linear_dim_0": 6}. `position` is the
    thread's (x, y, z) in a block whose sizes are `extent`; for the unit block, it is the block's in the grid.
    `mask` holds the bits of the loop's `#gpu.mask`.
    """
    width = {"warp": warp_size, "warpgroup": WARPS_IN_A_WARPGROUP * warp_size}.get(unit, 1)
    x, y, z = position
    if bounds.keys() <= {"x", "y", "z"}:
        ids = {"x": x // width, "y": y, "z": z}
        inside = all(ids[axis] < bounds.get(axis, 1) for axis in ids)
        return tuple(ids[axis] for axis in bounds) if inside else None

    linear = x + extent[0] * (y + extent[1] * z)
    number = linear % warp_size if unit == "lane" else linear // width
    if mask is not None:
        if not mask >> number & 1:
            return None
        number = (mask % 2**number).bit_count()
    if number >= prod(bounds.values()):
        return None
    digits = {}
    for dimension in sorted(bounds):
        number, digits[dimension] = divmod(number, bounds[dimension])
    return tuple(digits[dimension] for dimension in bounds)
