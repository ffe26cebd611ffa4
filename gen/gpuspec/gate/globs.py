"""Few globs that match some case ids and none of the others."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from gpuspec.run.expectations import matches

_SPECIAL = re.compile(r"[*()|]+")


def cover(wanted: Collection[str], unwanted: Sequence[str]) -> tuple[list[str], list[str]]:
    """`cases` and `except`. `unwanted` is sorted. No glob reaches past one subject's cases of one kind."""
    cases = _greedy(wanted, unwanted)
    strays = {other for glob in cases for other in _matched(glob, unwanted)}
    return _joined(cases), _joined(_greedy(strays, sorted(wanted)))


def _greedy(wanted: Collection[str], unwanted: Sequence[str]) -> list[str]:
    ordered = sorted(wanted)
    candidates = dict.fromkeys(glob for identifier in ordered for glob in _candidates(identifier))
    reach = {glob: set(_matched(glob, ordered)) for glob in candidates if not any(_matched(glob, unwanted))}
    left, chosen = set(wanted), []
    # Of two globs that match the same cases, the narrower leaves later cases unlisted.
    for glob in sorted(reach, key=lambda glob: (-len(reach[glob]), glob.count("*"), -len(glob))):
        if left & reach[glob]:
            chosen.append(glob)
            left -= reach[glob]
    return sorted(chosen + [_SPECIAL.sub("*", identifier) for identifier in left])


def _candidates(identifier: str) -> Iterator[str]:
    segments = _SPECIAL.sub("*", identifier).split("/")
    yield from ("/".join(segments[:length]) for length in range(2, len(segments) + 1))
    if "=" in segments[-1]:
        parent, choices = "/".join(segments[:-1]), segments[-1].split(",")
        for index, choice in enumerate(choices):
            yield f"{parent}/{'*,' * (index > 0)}{choice}{',*' * (index < len(choices) - 1)}"


def _matched(glob: str, ordered: Sequence[str]) -> Iterator[str]:
    start = glob.partition("*")[0]
    following = (ordered[index] for index in range(bisect_left(ordered, start), len(ordered)))
    near = takewhile(lambda identifier: identifier.startswith(start), following)
    return (identifier for identifier in near if matches((glob,), identifier))


def _joined(globs: list[str]) -> list[str]:
    """Globs that differ in one word become one, with (this|that) there."""
    rows = [tuple(re.split(r"([/,=])", glob)) for glob in globs]
    for position in reversed(range(0, max(map(len, rows), default=0), 2)):
        words: dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]] = {}
        for row in rows:
            words.setdefault((row[:position], row[position + 1 :]), []).extend(row[position : position + 1])
        rows = [(*before, *_either(found), *after) for (before, after), found in words.items()]
    return ["".join(row) for row in rows]


def _either(words: list[str]) -> list[str]:
    return [f"({'|'.join(words)})"] if len(words) > 1 else words
