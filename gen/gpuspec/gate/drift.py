"""Where the definitions and TableGen disagree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpuspec.cases.setting import Setting
from gpuspec.spec.load import Spec
from gpuspec.spec.mistakes import KeyPath, Mistake

from . import spelling
from .declarations import Constraint, Declaration, Member
from .sources import Dialect, read_dialect

ORDERED = ("operands", "results", "regions")


@dataclass(frozen=True)
class Difference:
    """None stands for a value that one side lacks."""

    path: KeyPath
    ours: Any
    theirs: Any

    def __str__(self) -> str:
        where = ".".join(map(str, self.path))
        if self.path == ("traits",):
            has, lacks = ("the definition", "TableGen") if self.ours else ("TableGen", "the definition")
            return f"{where}: {has} has {self.ours or self.theirs}, and {lacks} does not"
        return f"{where}: the definition has {_shown(self.ours)}, and TableGen has {_shown(self.theirs)}"


def drift(spec: Spec, include: Path, whole: bool) -> list[Mistake]:
    """Things that have no definition are reported only where the `whole` folder is being checked."""
    dialect = read_dialect(spec.root, include)
    mistakes = [mistake for name in spec.definitions for mistake in drift_of(spec, name, dialect)]
    if whole:
        missing = {name: d.kind for name, d in dialect.declarations.items() if name not in spec.documents}
        missing |= {name: "enum" for name in dialect.enums if name not in spec.enums}
        mistakes += [
            Mistake(dialect.places[name], f"{name}: TableGen has this {kind}, and no definition does")
            for name, kind in missing.items()
        ]
    return sorted(mistakes)


def drift_of(spec: Spec, name: str, dialect: Dialect) -> Iterator[Mistake]:
    document = spec.documents[name]
    for difference in differences(spec, document.data, dialect):
        yield Mistake(document.place(*difference.path), f"{name}: {difference}")


def differences(spec: Spec, data: Mapping[str, Any], dialect: Dialect) -> Iterator[Difference]:
    declaration = dialect.declarations.get(data["name"])
    if not declaration:
        # Pipelines are written in C++, and a definition may be for other releases only.
        current = (data.get("since") or 0) <= Setting.release <= (data.get("until") or Setting.release)
        if data["kind"] != "pipeline" and current:
            yield Difference(("name",), f"this {data['kind']}", None)
        return
    if data["kind"] != declaration.kind:
        yield Difference(("kind",), data["kind"], declaration.kind)
        return
    yield from _enums(data.get("enums", {}), dialect, declaration)
    if declaration.opaque and not (declaration.assembly_format and "assembly_format" in data):
        return
    ours, theirs = data.get("assembly_format"), declaration.assembly_format
    if spelling.assembly_format(ours) != spelling.assembly_format(theirs):
        yield Difference(("assembly_format",), ours and " ".join(ours.split()), theirs)
    if not declaration.opaque:
        yield from _traits(data.get("traits", []), declaration.traits)
        for section, members in declaration.sections.items():
            yield from _section(spec, section, data.get(section, {}), members)


def matches(spec: Spec, name: str, constraint: Constraint) -> bool:
    """A constraint that keeps its name and changes its summary has changed its meaning."""
    says = " ".join(spec.constraints[name].says.split()) if name in spec.constraints else ""
    return says == constraint.says if says else name == constraint.name


def with_our_names(theirs: Mapping[str, Member], ours: Iterable[str]) -> dict[str, Member]:
    """A member that TableGen leaves unnamed may have any name."""
    spare = (name for name in ours if name not in theirs)
    return {next(spare, name) if name.isdigit() else name: member for name, member in theirs.items()}


def _enums(ours: Mapping[str, Any], dialect: Dialect, declaration: Declaration) -> Iterator[Difference]:
    for enum, cases in ours.items():
        if enum in dialect.enums:
            theirs = dialect.enums[enum]
            for case in [*cases, *theirs]:
                if (case in cases) != (case in theirs):
                    has = ("this case", None) if case in cases else (None, "this case")
                    yield Difference(("enums", enum, case), *has)
        elif declaration.enums:
            yield Difference(("enums", enum), "this enum", None)


def _traits(ours: list[str], theirs: tuple[str, ...]) -> Iterator[Difference]:
    for trait in ours:
        if spelling.trait(trait) not in map(spelling.trait, theirs):
            yield Difference(("traits",), trait, None)
    for trait in theirs:
        if spelling.trait(trait) not in map(spelling.trait, ours):
            yield Difference(("traits",), None, trait)


def _section(
    spec: Spec, section: str, ours: Mapping[str, Member], theirs: Mapping[str, Member]
) -> Iterator[Difference]:
    ours = {name: member for name, member in ours.items() if name in theirs or not member.get("discardable")}
    theirs = with_our_names(theirs, ours)
    for name in ours:
        if name not in theirs:
            yield Difference((section, name), f"this {section[:-1]}", None)
    for name, member in theirs.items():
        if name not in ours:
            yield Difference((section, name), None, member)
            continue
        for key in _unequal(spec, ours[name], member):
            mine = ours[name].get(key, {"count": "one", "optional": False}.get(key))
            if key == "is" and mine in spec.constraints and spec.constraints[mine].says:
                mine = Constraint(mine, spec.constraints[mine].says)
            yield Difference((section, name, key), mine, member.get(key, False))
    shared = [name for name in ours if name in theirs]
    if section in ORDERED and shared != [name for name in theirs if name in ours]:
        yield Difference((section,), list(ours), list(theirs))


def _unequal(spec: Spec, ours: Member, theirs: Member) -> Iterator[str]:
    mine, default = ours.get("default"), theirs.get("default")
    same_default = spelling.default(mine) == spelling.default(default)
    agreed = {"count": ours.get("count", "one") == theirs.get("count", "one")}
    if "is" in theirs:
        agreed["is"] = matches(spec, ours["is"], theirs["is"])
    if "optional" in theirs:
        unit = theirs["is"].name == "UnitAttr" and spelling.default(mine) == "false"
        agreed["default"] = unit or (same_default and (mine is None) == (default is None))
        # Whatever has a default may be left out.
        agreed["optional"] = unit or default is not None or ours.get("optional", False) == theirs["optional"]
        agreed["discardable"] = not ours.get("discardable")
    if "type" in theirs:
        agreed["type"] = spelling.option_type(ours["type"]) == spelling.option_type(theirs["type"])
        agreed["default"] = same_default or (not default and spelling.default(mine) in ("0", "false"))
    return (key for key, agrees in agreed.items() if not agrees)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_shown(inner)}" for key, inner in value.items() if inner)
    if isinstance(value, list):
        return f"the order {', '.join(value)}"
    return "none" if value in (None, "") else str(value).lower() if isinstance(value, bool) else str(value)
