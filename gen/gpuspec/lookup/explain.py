"""From a compiler's error to the rule behind it, or to a listed defect or limit."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from gpuspec.cases.case import Case
from gpuspec.cases.setting import Setting, Unit
from gpuspec.toolchain.checker import check

from .library import Library, may_list
from .rules import Refusal, refusals

_LONGEST = 1000
_MOST_ERRORS = 3
_ALIKE = 0.7
_TELLING = 30
"""A symptom that matches this many characters needs no op's name beside it."""
_OWNER = re.compile(r"'([\w.]+)' op |custom op '([\w.]+)' ")
_IR = re.compile(r'(?m)^(module|"builtin.module")\W')
_CRASH = re.compile("Assertion|UNREACHABLE|LLVM ERROR")


@dataclass(frozen=True)
class Explanation:
    message: str
    refusals: list[Refusal]
    """One for each rule, the likeliest first."""
    exact: bool
    """The message is one that their tests would accept, and not merely like it."""
    entries: list[str]
    on_line: list[str]
    """Subjects in the line of the program that the error points at."""


def explain(library: Library, pasted: str) -> list[Explanation]:
    """There is none for the output of a compiler that succeeded."""
    errors = {
        " ".join((line.partition("error: ")[2] or line)[:_LONGEST].split()): following
        for line, following in pairwise([*pasted.splitlines(), ""])
        if "error: " in line or _CRASH.search(line)
    }
    if not errors and not _IR.search(pasted):
        errors = {" ".join(pasted[:_LONGEST].split()): ""}
    return [_explanation(library, *error) for error in list(errors.items())[:_MOST_ERRORS]]


def _explanation(library: Library, message: str, source: str) -> Explanation:
    """`source` is the line of the program that the compiler quoted."""
    definitions = library.spec.definitions
    named, on_line = (
        [word for word in dict.fromkeys(re.findall(r"!?[\w.-]*\w", text[:_LONGEST])) if word in definitions]
        for text in (message, source)
    )
    entries = _entries(library, message, named)
    ranked = _ranked(library, message, named + on_line)
    if not any(exact for exact, _, _ in ranked):
        ranked = _ranked(library, message, definitions)
    exact = any(exact for exact, _, _ in ranked)
    best: dict[tuple[str, str], Refusal] = {}
    for matches, likeness, refusal in ranked:
        if matches if exact else likeness >= _ALIKE and not entries:
            best.setdefault((refusal.case.subject, refusal.case.scenario), refusal)
    return Explanation(message, list(best.values()), exact, entries, on_line)


def _ranked(library: Library, message: str, subjects: Collection[str]) -> list[tuple[bool, float, Refusal]]:
    library.generate(Unit(subject, Setting(library.release)) for subject in subjects)
    ranked = []
    words = set(re.findall(r"\w+", message))
    cases = (case for subject in subjects for case in library.cases(subject) if _may_say(case, words))
    for refusal in refusals(library, cases):
        errors = [error.removeprefix("error: ") for error in refusal.errors]
        if errors := [error for error in errors if _owner(message) in ("", _owner(error))]:
            exact = check(refusal.case.text, "ERROR", f"error: {message}\n".encode()).ok
            ranked.append((exact, max(_likeness(message, error) for error in errors), refusal))
    return sorted(ranked, key=lambda found: found[:2], reverse=True)


def _may_say(case: Case, words: set[str]) -> bool:
    """Spares the compiler the cases whose expected error shares few words with the message."""
    expected = re.findall(r"\w+", " ".join(re.findall(r"(?m)^// ERROR: error: (.*)", case.text)))
    return bool(expected) and 2 * sum(word in words for word in expected) >= len(expected)


def _owner(message: str) -> str:
    found = _OWNER.match(message)
    return found[1] or found[2] if found else ""


def _likeness(message: str, error: str) -> float:
    ours, theirs = (_OWNER.sub("", text).split() for text in (message, error))
    return SequenceMatcher(None, ours, theirs).ratio()


def _entries(library: Library, message: str, named: Iterable[str]) -> list[str]:
    seen = f"{'crash' if _CRASH.search(message) else 'fail'}: error: {message}"
    names = []
    for expectation in library.expectations:
        found = re.search(expectation.waiver.symptom, seen, re.DOTALL)
        if found and (any(may_list(expectation, s) for s in named) if named else len(found[0]) >= _TELLING):
            names.append(expectation.waiver.name)
    return list(dict.fromkeys(names))
