"""Names in a definition that lead nowhere."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from .definition import Definition
from .mistakes import KeyPath, suggestion

if TYPE_CHECKING:
    from .load import Spec

Broken = Iterator[tuple[KeyPath, str]]


def broken_links(spec: Spec, definition: Definition) -> Broken:
    for section in ("operands", "results", "attributes", "regions"):
        for name, part in getattr(definition, section).items():
            yield from _unknown((section, name, "is"), [part.constraint], spec.constraints, "constraint")
    for name, values in definition.parameters.items():
        if isinstance(values, str):
            yield from _unknown(("parameters", name), [values], spec.enums, "enum")
        elif not (values and isinstance(values, list | dict)):
            yield ("parameters", name), f"{name}: give a list of values, a map of them, or an enum's name"

    programs: dict[KeyPath, object] = {(): definition}
    for section in ("examples", "rules", "lowering", "execution"):
        programs |= {(section, name): program for name, program in getattr(definition, section).items()}
    proved = set()
    for path, program in programs.items():
        fields = vars(program)
        context = [fields["context"]] if fields["context"] else []
        yield from _unknown((*path, "context"), context, spec.contexts, "context")
        yield from _unknown((*path, "routes"), fields.get("routes") or (), spec.routes, "route")
        yield from _unknown((*path, "proves"), fields.get("proves", ()), definition.rules, "rule")
        for key in ("see", "covers"):
            yield from _unknown((*path, key), fields.get(key, ()), spec.documents, "definition")
        proved.update(fields.get("proves", ()))

    for name, rule in definition.rules.items():
        if rule.kind == "computes" and not (name in proved or rule.accepts):
            yield ("rules", name), f"rule {name} has no test: name it under `proves`, or give `error`"
        if rule.kind == "undefined" and name in proved:
            yield ("rules", name), f"rule {name} is about undefined behaviour, which no case may rely on"


def _unknown(path: KeyPath, names: Iterable[str], known: Collection[str], what: str) -> Broken:
    for name in names:
        if name not in known:
            yield path, f"there is no {what} {name}{suggestion(name, known)}"
