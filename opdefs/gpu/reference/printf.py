"""What a kernel prints."""

import re

from gpuspec.device.job import Array


def lines(integers: Array, floats: Array, text: str, types: list[str]) -> dict[str, list[str]]:
    """Each thread prints `text`. Argument `k` is column `k` of its row, cut down to the argument's type."""
    # Python's % is C's printf without the length modifiers, and MLIR writes a byte as two hex digits.
    template = re.sub(r"(%[-+ #\d.]*)[hl]+", r"\1", text)
    template = re.sub(r"\\(\w\w)", lambda escape: chr(int(escape[1], 16)), template)
    columns = [_column(integers[:, k], floats[:, k], kind) for k, kind in enumerate(types)]
    printed = "".join(template % tuple(column[row] for column in columns) for row in range(len(integers)))
    return {"printed": printed.splitlines()}


def _column(integers: Array, floats: Array, kind: str) -> Array:
    bits = 64 if kind == "index" else int(kind[1:])
    return floats.astype(f"float{bits}") if kind.startswith("f") else integers.astype(f"int{bits}")
