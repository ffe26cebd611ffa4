"""A case, as it is cached and run."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gpuspec.device.verdict import Kind
from gpuspec.spec.mistakes import Mistake

if TYPE_CHECKING:
    from .buffers import Data

PRINT_INLINE = "--mlir-print-local-scope"
NO_MODULE = "--no-implicit-module"


@dataclass(frozen=True)
class Case:
    id: str
    subject: str
    kind: Kind
    scenario: str
    """The name of the example, rule or scenario that it comes from."""
    text: str
    ir: str
    form: str = ""
    """The part of the IR that the case is about."""
    route: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    rules: tuple[str, ...] = ()
    doc: str = ""
    valid: str = ""
    """For an invalid case, the IR that is one edit away."""
    data: Data | None = None

    @property
    def digest(self) -> str:
        content = self.text + (self.data.fingerprint if self.data else "")
        return hashlib.sha256(content.encode()).hexdigest()[:12]


Made = tuple[list[Case], list[Mistake]]
