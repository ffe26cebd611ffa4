"""A fault, and what each class of fault has in common."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from gpuspec.cases.case import PRINT_INLINE
from gpuspec.spec.load import Spec
from gpuspec.toolchain.compiler import Answer, Reply
from gpuspec.toolchain.tools import Request

from .catalogue import Catalogue
from .listing import Edit, Listing, Op

GENERIC = "--mlir-print-op-generic"


class Fault(NamedTuple):
    kind: str
    subject: str
    where: str
    change: str

    @property
    def id(self) -> str:
        return "/".join(filter(None, self))


Offers = Mapping[Fault | None, Callable[[], Answer | None]]
"""The faults that touch a request, each with the answer that it gives, or None if it makes no valid IR.

Under None is the control: the answer by the same path with nothing changed.
"""


@dataclass(frozen=True)
class Bench:
    spec: Spec
    catalogue: Catalogue
    real: Callable[[Request], Answer]

    def opt(self, source: bytes, *flags: str) -> Reply | None:
        return succeeded(self.real(Request("opt", flags, source)))

    def listing(self, source: bytes, *flags: str) -> Listing | None:
        printed = self.opt(source, *flags, GENERIC, PRINT_INLINE)
        return Listing(printed.output) if printed else None

    def kind_of(self, name: str) -> str:
        """Empty for what no definition describes."""
        return str(self.spec.documents[name].data.get("kind")) if name in self.spec.documents else ""

    def enum_swaps(self, op: Op) -> Iterator[tuple[str, Op]]:
        for name, value in op.attributes.items():
            for old, new, text in self.other_cases(value):
                yield f"{name}:{old}>{new}", op.with_attribute(name, text)

    def other_cases(self, attribute: str) -> Iterator[tuple[str, str, str]]:
        """Each enum case in an attribute, replaced with the next."""
        for cases in self.spec.enums.values() if attribute.startswith("#") else ():
            for old, new in following(cases):
                if (text := _word(old).sub(new, attribute)) != attribute:
                    yield old, new, text


def offers(
    listing: Listing, edits: Iterable[tuple[Fault, Edit]], finish: Callable[[bytes], Answer | None]
) -> Offers:
    """A fault makes its edit wherever it can. `finish` turns the edited IR into the answer."""
    gathered: dict[Fault, list[Edit]] = {}
    for fault, edit in edits:
        gathered.setdefault(fault, []).append(edit)

    def control() -> Answer | None:
        return finish(listing.edited([]))

    def answer(fault: Fault) -> Answer | None:
        wrong = finish(listing.edited(gathered[fault]))
        return wrong if wrong and wrong != control() else None

    return {None: control, **{fault: partial(answer, fault) for fault in gathered}}


def succeeded(answer: Answer) -> Reply | None:
    return answer if isinstance(answer, Reply) and answer.ok else None


def following(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    return zip(words, [*words[1:], *words[:1]], strict=True)


@cache
def _word(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<=[<, ]){re.escape(word)}(?=[>,])")
