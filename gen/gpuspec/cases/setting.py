"""What cases are made for: a release, a device's route and its subgroup size."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gpuspec.spec.scenario import Program
from gpuspec.spec.support import Spelling


@dataclass(frozen=True)
class Setting:
    """What cases depend on, besides the definitions."""

    release: int = 22
    route: str = ""
    """That of the device. Without one there are no execution cases."""
    subgroup_size: int = 32
    thorough: bool = False
    """Whether every example also goes through every pass."""

    def parts(self, kinds: Collection[str]) -> list["Setting"]:
        """Cases are made and cached in three parts: compile-time ones, thorough ones, and execution."""
        compiled = [Setting(self.release)] if set(kinds) - {"execution"} else []
        swept = [Setting(self.release, thorough=True)] if self.thorough and "lowering" in kinds else []
        executed = [replace(self, thorough=False)] if self.route and "execution" in kinds else []
        return compiled + swept + executed

    def has(self, part: Program | Spelling) -> bool:
        return (part.since or self.release) <= self.release <= (part.until or self.release)


@dataclass(frozen=True)
class Unit:
    """A subject's cases in one of `Setting.parts`."""

    subject: str
    setting: Setting

    @property
    def unread(self) -> tuple[str, ...]:
        """The keys of a definition that have no bearing on these cases. Editing one leaves them cached."""
        scenarios = ("examples", "rules", "lowering") if self.setting.route else ("execution",)
        return (*scenarios, "summary", "description", "syntax", "see", "changes", "gaps")
