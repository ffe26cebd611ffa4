"""Drafts of definitions from TableGen. They take its facts, and leave TODO wherever prose belongs."""

import re
from typing import Any

from gpuspec.spec.load import Spec

from .declarations import Constraint, Declaration, Member
from .drift import matches
from .sources import Dialect

TODO = "TODO"


class Drafter:
    def __init__(self, spec: Spec, dialect: Dialect) -> None:
        self._spec, self._dialect = spec, dialect
        self._homeless = {enum: cases for enum, cases in dialect.enums.items() if enum not in spec.enums}
        self.constraints: dict[str, dict[str, str]] = {}
        """Those that the drafts name and that no file has yet."""

    def definition(self, declaration: Declaration) -> dict[str, Any]:
        draft: dict[str, Any] = {"format": 1, "name": declaration.name, "kind": declaration.kind}
        draft |= dict.fromkeys(("group", "summary", "description", "syntax"), TODO)
        signature = {
            "assembly_format": declaration.assembly_format,
            **{
                section: {self.name(section, name): self.member(section, m) for name, m in members.items()}
                for section, members in declaration.sections.items()
            },
            "traits": list(declaration.traits),
        }
        draft |= {} if declaration.opaque else signature
        draft["enums"] = {
            enum: dict.fromkeys(self._homeless.pop(enum), TODO)
            for enum in declaration.enums
            if enum in self._homeless and self._is_home(declaration, enum)
        }
        if declaration.kind == "pass":
            draft |= {"context": "file", "passes": declaration.name}
            draft["lowering"] = {"basic": {"form": TODO, "expect": TODO}}
        else:
            draft |= {"context": "kernel" if declaration.kind == "op" else declaration.kind, "form": TODO}
        return {key: value for key, value in draft.items() if value}

    def member(self, section: str, declared: Member) -> Member:
        member = {key: value for key, value in declared.items() if value and (key, value) != ("count", "one")}
        if "is" in member:
            member["is"] = self.constraint(member["is"])
        template = {"operands": "type", "results": "type", "attributes": "value", "regions": "value"}
        return member | ({template[section]: TODO} if section in template else {}) | {"doc": TODO}

    def constraint(self, constraint: Constraint) -> str:
        known = [name for name in self._spec.constraints if matches(self._spec, name, constraint)]
        if known:
            return constraint.name if constraint.name in known else known[0]
        stem = constraint.name or re.sub(r"[^A-Za-z0-9]", "", f"any {constraint.says}".title())[:48]
        draft, name, count = {"doc": TODO, "says": constraint.says}, stem, 1
        while name in self._spec.constraints or self.constraints.setdefault(name, draft) != draft:
            name = f"{stem}{(count := count + 1)}"
        return name

    @staticmethod
    def name(section: str, name: str) -> str:
        """For a member that TableGen leaves unnamed."""
        return section[:-1] + name.lstrip("0") if name.isdigit() else name

    def _is_home(self, declaration: Declaration, enum: str) -> bool:
        """An enum is described by the attribute that only wraps it, if there is one."""
        others = self._dialect.declarations.values()
        return declaration.opaque or not any(other.opaque and enum in other.enums for other in others)
