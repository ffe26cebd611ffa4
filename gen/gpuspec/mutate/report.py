"""The fates of the faults, held against the list of those that are equivalent to the right behaviour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gpuspec.run.expectations import matches

from .campaign import Fate
from .catalogue import Equivalents

_COLUMNS = ("planted", "caught", "equivalent", "surviving")


@dataclass(frozen=True)
class Report:
    fates: Sequence[Fate]
    listed: Equivalents
    whole: bool
    """Every fault was planted, so an entry that names none is out of date."""

    def verdict(self, fate: Fate) -> str:
        return "caught" if fate.caught else "equivalent" if self.listed.entry(fate.fault.id) else "surviving"

    def complaints(self) -> Iterator[str]:
        for fate in sorted(self.fates, key=lambda fate: fate.fault):
            if self.verdict(fate) == "surviving":
                met = f"{len(fate.changed)} cases, such as {fate.changed[0]}" if fate.changed else "no case"
                yield f"SURVIVED {fate.fault.id}\n    It changes {met}"
            elif fate.caught and (entry := self.listed.entry(fate.fault.id)):
                yield f"CAUGHT {fate.fault.id}\n    It is listed under {entry}, but fails {fate.changed[-1]}"
        for name, listed in self.listed.equivalent.items() if self.whole else ():
            for glob in listed.faults:
                if not any(matches((glob,), fate.fault.id) for fate in self.fates):
                    yield f"GONE {glob}\n    It is listed under {name}, but matches no fault"

    def table(self) -> Iterator[str]:
        rows: dict[str, Counter[str]] = {fate.fault.kind: Counter() for fate in self.fates}
        rows = {kind: rows[kind] for kind in sorted(rows)} | {"total": Counter()}
        for fate in self.fates:
            for row in (fate.fault.kind, "total"):
                rows[row].update(["planted", self.verdict(fate)])
        yield " " * 10 + "".join(f"{column:>12}" for column in _COLUMNS)
        for kind, counts in rows.items():
            yield f"{kind:10}" + "".join(f"{counts[column]:12}" for column in _COLUMNS)
        planted, caught, equivalent, _ = (rows["total"][column] for column in _COLUMNS)
        if planted > equivalent:
            yield (
                f"Caught {caught / (planted - equivalent):.1%} of the faults that are not equivalent,"
                f" and {caught / planted:.1%} of all."
            )
