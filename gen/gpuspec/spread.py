"""A function over items, in forked processes. One that dies costs only the item that it had."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from select import select
from typing import TypeVar

from gpuspec.device.isolation import Death, Worker

Item = TypeVar("Item")
Done = TypeVar("Done")
Chore = Callable[[], None]
"""Work for this process, to be done once while the children do theirs."""
_SECONDS = 600


def no_chore() -> None:
    pass


def spread(
    work: Callable[[Item], Done], items: Sequence[Item], workers: int, meanwhile: Chore = no_chore
) -> list[Done | Death]:
    """The answers are in the order of the items."""
    answers = dict(as_completed(work, items, workers, meanwhile=meanwhile))
    return [answers[index] for index in range(len(items))]


def as_completed(
    work: Callable[[Item], Done],
    items: Sequence[Item],
    workers: int,
    seconds: float = _SECONDS,
    meanwhile: Chore = no_chore,
) -> Iterator[tuple[int, Done | Death]]:
    """The index and the answer of each item, as soon as it is known."""
    with ExitStack() as stack:
        idle = [Worker[int, Done](lambda: lambda index: work(items[index]), seconds) for _ in range(workers)]
        for worker in idle:
            stack.enter_context(closing(worker))
        waiting, busy = list(reversed(range(len(items)))), dict[Worker[int, Done], int]()
        while waiting or busy:
            while waiting and idle:
                worker = idle.pop()
                busy[worker] = waiting.pop()
                worker.send([busy[worker]])
            meanwhile()
            meanwhile = no_chore
            # If none answers, `receive` finds that they have run out of time.
            ready = select(list(busy), [], [], seconds)[0]
            for worker in ready or list(busy):
                yield busy.pop(worker), worker.receive(None if ready else 1)
                idle.append(worker)
