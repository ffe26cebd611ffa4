"""Drafts the expectations that would excuse a run's failures, for a person to review."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import yaml

from gpuspec.device.verdict import FAILING, Result
from gpuspec.run.summary import GAP, cause, cause_of, grouped

from .globs import cover

_HEAD = """\
# A draft. Review each entry: move it between `defects` and `unsupported` if it is in the wrong one, give it
# a lasting name, and write over each TODO. Then name this file under `include` in your backend file.
"""
_REFUSAL = re.compile(
    r"(?i)failed to legalize|unsupported|not supported|unregistered|is unknown|not refer to a"
)


def excusable(result: Result) -> bool:
    """No entry excuses a failure of the harness, or a listed case that passes."""
    return result.status in FAILING and result.stage != "backend"


def draft(results: Sequence[Result]) -> str:
    listing: dict[str, dict[str, Any]] = {"defects": {}, "unsupported": {}}
    listed = {result.waiver for result in results}
    for group in grouped([result for result in results if excusable(result)]):
        first, wanted = group[0], {result.id for result in group}
        unwanted = sorted(result.id for result in results if result.id not in wanted)
        seen = [_sighting(part, unwanted) for part in _by_route(group)]
        name = _name(first, {*listed, *listing["defects"], *listing["unsupported"]})
        note = f"TODO ({len(group)} x {cause(first)})"
        if first.status == "fail" and _REFUSAL.search(cause_of(first.detail)):
            listing["unsupported"][name] = {"reason": note, "seen": seen}
        else:
            listing["defects"][name] = {"title": note, "right": "TODO", "actual": "TODO", "seen": seen}
    return _HEAD + yaml.safe_dump({"format": 1, **listing}, sort_keys=False, allow_unicode=True, width=1000)


def _by_route(group: Sequence[Result]) -> list[list[Result]]:
    """An execution case's id has no route, so its entry is held to one by `when`."""
    parts: dict[str, list[Result]] = {}
    for result in group:
        parts.setdefault(result.route if result.kind == "execution" else "", []).append(result)
    return list(parts.values())


def _sighting(results: Sequence[Result], unwanted: Sequence[str]) -> dict[str, Any]:
    first = results[0]
    cases, excepted = cover({result.id for result in results}, unwanted)
    sighting = {
        "cases": cases,
        "except": excepted,
        "stage": first.stage,
        "symptom": _symptom(first),
        "when": first.route if first.kind == "execution" else "",
    }
    return {key: value for key, value in sighting.items() if value}


def _symptom(result: Result) -> str:
    pieces = [piece for piece in cause_of(result.detail).split(GAP) if piece.strip()]
    words = ".*".join(re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", piece) for piece in pieces)
    return words if result.status == "fail" and words else f"{result.status}: .*{words}"


def _name(result: Result, taken: Collection[str]) -> str:
    words = re.findall(
        r"[a-z0-9]+", f"{result.status if result.status != 'fail' else ''} {cause(result)}".lower()
    )
    stem = name = "-".join(words[:7])[:56] or result.stage
    count = 1
    while name in taken:
        name = f"{stem}-{(count := count + 1)}"
    return name
