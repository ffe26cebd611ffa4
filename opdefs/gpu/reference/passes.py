"""What programs compute before a pass changes them, and so must compute afterwards."""

import numpy as np

from gpuspec.device.job import Array


def running_sums(values: Array) -> dict[str, Array]:
    """Each element of a row is the sum of the row up to it, wrapping on overflow."""
    return {"sums": np.cumsum(values, axis=1, dtype=values.dtype)}


def transposed(values: Array) -> dict[str, Array]:
    """Rows become columns."""
    return {"results": values.T}
