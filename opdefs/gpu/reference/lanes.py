"""Ops that move values between the lanes of a subgroup."""

import numpy as np

from gpuspec.device.job import Array


def shuffle(values: Array, mode: str, offset: int, subgroup_size: int) -> dict[str, Array]:
    thread = np.arange(values.size)
    lane = thread % subgroup_size
    source = {"xor": lane ^ offset, "up": lane - offset, "down": lane + offset, "idx": 0 * lane + offset}[
        mode
    ]
    valid = (source >= 0) & (source < subgroup_size)
    received = values[thread - lane + np.where(valid, source, 0)]
    return {"results": np.ma.masked_array(received, ~valid), "valid": valid}
