"""A function over items, in forked processes."""

import multiprocessing
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from gpuspec.device.isolation import die_with_parent

_Done = TypeVar("_Done")

# Workers inherit the function through fork, so it need not be pickled.
_work: list[Callable[[str], Any]] = []


def spread(work: Callable[[str], _Done], names: Iterable[str], workers: int) -> dict[str, _Done]:
    _work[:] = [work]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), die_with_parent) as pool:
        return dict(pool.map(_do, names))


def _do(name: str) -> tuple[str, Any]:
    return name, _work[0](name)
