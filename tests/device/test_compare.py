import numpy as np
import pytest

from gpuspec.device.arena import Arena
from gpuspec.device.compare import differences, wrong
from gpuspec.device.job import Buffer, Job, poisoned

NAN, INF = np.nan, np.inf


@pytest.mark.parametrize("shape", [(), (1,), (3, 5), (2, 3, 171)])
@pytest.mark.parametrize("dtype", ["?", "i1", "i2", "i4", "i8", "f2", "f4", "f8"])
def test_any_changed_byte_is_seen(dtype, shape):
    random = np.random.default_rng(0)
    values, untouched = np.asarray(random.integers(0, 2, shape), dtype), poisoned(shape, np.dtype(dtype))
    job = Job(b"", None, (Buffer("x", values, values), Buffer("y", untouched, untouched)))
    arena = Arena(job.buffers)
    assert not list(differences(job, arena, ""))
    assert (arena.bytes[arena.region(1)] == 0xA5).all()
    edges = [offset + step for offset, _ in arena.spans for step in (-1, 0, values.nbytes - 1, values.nbytes)]
    for place in [*edges, *random.integers(arena.bytes.size, size=20)]:
        arena.bytes[place] ^= 1
        assert list(differences(job, arena, ""))
        arena.bytes[place] ^= 1


@pytest.mark.parametrize(
    ("expected", "actual", "tolerance", "right"),
    [
        (NAN, -NAN, 0, True),
        (NAN, 1, INF, False),
        (1, NAN, INF, False),
        (0.0, -0.0, 0, False),
        (0.0, -0.0, 0.1, True),
        (INF, INF, 1, True),
        (INF, 3e38, INF, False),
        (1, 1.25, 0.25, True),
        (1, 1.26, 0.25, False),
        (0, poisoned((), np.dtype("f4")), 0.1, False),
    ],
)
def test_floats(expected, actual, tolerance, right):
    expected, actual = np.array([expected], "f4"), np.array([actual], "f4")
    assert wrong(Buffer("y", expected, expected, tolerance=np.array([tolerance])), actual) != right


def test_unspecified_elements_may_hold_anything():
    zeros = np.zeros(2, "i4")
    assert list(wrong(Buffer("y", zeros, zeros, np.array([True, False])), zeros + 1)) == [False, True]
