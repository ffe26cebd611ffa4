"""Which of an op's operands and results belong to each name in its definition."""

import re
from collections.abc import Mapping

from gpuspec.spec.definition import Value

from .listing import Op


def groups(op: Op, part: str, declared: Mapping[str, Value], count: int) -> dict[str, range]:
    """`part` is operand or result, and the op has `count` of them."""
    if segments := op.properties.get(f"{part}SegmentSizes"):
        sizes = [int(size) for size in re.findall(r"-?\d+", segments.partition(":")[2])]
    else:
        spare = count - sum(value.count == "one" for value in declared.values())
        sizes = [1 if value.count == "one" else spare for value in declared.values()]
    return {
        name: range(sum(sizes[:index]), sum(sizes[: index + 1]))
        for index, name in zip(range(len(sizes)), declared, strict=False)
    }
