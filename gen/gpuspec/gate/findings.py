"""What the gate has to say, and which of it stops a merge."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from gpuspec.spec import yamlfile
from gpuspec.spec.fields import Prose, Versioned
from gpuspec.spec.mistakes import Mistake, Mistakes, Place

Category = Literal[
    "Could not run",
    "Differs from TableGen",
    "Untested",
    "Base not compared",
    "Rule removed",
    "Rule changed",
    "Now crashes",
    "Now refused",
    "Now accepted",
    "Syntax changed",
    "Old IR unreadable",
    "Lowering changed",
    "Pass removed",
    "Result changed",
    "Now fails",
    "Stale expectation",
    "Newly unsupported or waived",
    "Case removed",
    "Failed before too",
    "Not run",
]
CATEGORIES: tuple[Category, ...] = get_args(Category)


@dataclass(frozen=True)
class Finding:
    category: Category
    cause: str
    """One line, which findings of the same cause share."""
    about: str
    """A case's id, subject#rule, or a subject."""
    place: Place | None = None
    blocks: bool = False
    detail: str = ""
    reproducer: str = ""
    rules: tuple[str, ...] = ()
    key: str = ""
    """What acknowledges it. A failing case has none: it is fixed, or listed in a backend file."""
    reason: str = ""
    """Of its acknowledgement."""
    listed: str = ""
    """The entry of the head's backend file that describes it."""


@dataclass(frozen=True)
class Group:
    findings: list[Finding]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def rank(self) -> int:
        return CATEGORIES.index(self.first.category)

    @property
    def subjects(self) -> list[str]:
        return sorted({re.split("[/#]", finding.about)[0] for finding in self.findings})

    @property
    def listed(self) -> list[str]:
        return sorted({finding.listed for finding in self.findings} - {""})

    @property
    def rules(self) -> list[str]:
        return sorted({rule for finding in self.findings for rule in finding.rules})


def groups(findings: Iterable[Finding]) -> list[Group]:
    """By category, with what blocks first and then the largest. The shortest reproducer leads each."""
    found: dict[tuple[Category, bool, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: (len(finding.reproducer), finding.about)):
        found.setdefault((finding.category, finding.blocks, finding.cause), []).append(finding)
    order = sorted(found, key=lambda k: (CATEGORIES.index(k[0]), not k[1], -len(found[k]), k[2]))
    return [Group(found[key]) for key in order]


def key(name: str, *change: object) -> str:
    """It holds a hash of the change, so that an old acknowledgement excuses no later one."""
    return f"{name}@{hashlib.sha256(repr(change).encode()).hexdigest()[:8]}"


class Acknowledgements(Versioned):
    acknowledged: dict[str, Prose] = {}
    """The reason for each change, by the key that the gate gave it."""


def read_acknowledgements(file: Path) -> dict[str, str]:
    if not file.exists():
        return {}
    mistakes: list[Mistake] = []
    reasons = yamlfile.read(file, mistakes).validate(Acknowledgements).acknowledged
    if mistakes:
        raise Mistakes(mistakes)
    return reasons


def acknowledged(finding: Finding, reasons: dict[str, str]) -> Finding:
    reason = finding.key and reasons.get(finding.key)
    return replace(finding, blocks=False, reason=reason) if reason else finding
