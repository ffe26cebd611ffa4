"""TableGen's records, in the words of a definition. No prose is taken from them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from gpuspec.toolchain.tablegen import Record, Records

_WRAPPERS = {"OptionalAttr", "DefaultValuedAttr", "DefaultValuedOptionalAttr", "DefaultValuedStrAttr"}


@dataclass(frozen=True)
class Constraint:
    name: str
    """Empty where the record is anonymous."""
    says: str

    def __str__(self) -> str:
        return f'{self.name} ("{self.says}")' if self.name else f'"{self.says}"'


Member = dict[str, Any]
"""An operand, a result, an attribute, a region or an option, by the keys that a definition gives it."""


@dataclass(frozen=True)
class Declaration:
    name: str
    kind: str
    sections: dict[str, dict[str, Member]] = field(default_factory=dict)
    """A member that TableGen leaves unnamed is named by its position."""
    traits: tuple[str, ...] = ()
    assembly_format: str | None = None
    enums: tuple[str, ...] = ()
    """Those that its parameters may be."""
    opaque: bool = False
    """It is written in C++ or only wraps an enum, so a definition need not spell out more."""
    folder: str = ""


def declarations(records: Records, cpp_types: Mapping[str, str]) -> Iterator[Declaration]:
    yield from (_op(records, record) for record in records.of_class("Op"))
    yield from (_attribute_or_type(records, record) for record in records.of_class("AttrOrTypeDef"))
    yield from (_pass(records, record) for record in records.of_class("PassBase"))
    for record in records.of_class("DialectType"):
        if not record["!anonymous"] and "TypeDef" not in record["!superclasses"]:
            unnamed = f"!{records[record['dialect']]['name']}.{record['!name']}"
            yield Declaration(cpp_types.get(record["!name"], unnamed), "type", opaque=True)
    for dialect in records.of_class("Dialect"):
        for _, name in dialect.get("discardableAttrs", {"args": []})["args"]:
            yield Declaration(f"{dialect['name']}.{name}", "attribute", opaque=True)


def enums(records: Records, namespace: str) -> dict[str, list[str]]:
    return {
        enum["className"]: [records[case]["str"] for case in enum["enumerants"]]
        for enum in _enums(records)
        if enum["cppNamespace"].strip(":") == namespace.strip(":")
    }


def _enums(records: Records) -> list[Record]:
    return records.of_class("EnumInfo") or records.of_class("EnumAttrInfo")  # The latter before MLIR 21.


def _op_name(records: Records, op: Record) -> str:
    return f"{records[op['opDialect']]['name']}.{op['opName']}"


def _op(records: Records, op: Record) -> Declaration:
    sections: dict[str, dict[str, Member]] = {"operands": {}, "results": {}, "attributes": {}, "regions": {}}
    for part in ("arguments", "results", "regions"):
        for index, (reference, name) in enumerate(op[part]["args"]):
            record = records[reference]
            record = records[record["constraint"]] if "OpVariable" in record["!superclasses"] else record
            if "TypeConstraint" in record["!superclasses"]:
                section, member = part.replace("arguments", "operands"), _value(records, record)
            elif part == "regions":
                section, member = part, {"is": _constraint(record)}
            else:
                section, member = "attributes", _attribute(records, record)
            sections[section][name or str(index)] = member
    return Declaration(_op_name(records, op), "op", sections, _traits(records, op), _format(op))


def _constraint(record: Record) -> Constraint:
    return Constraint("" if record["!anonymous"] else record["!name"], " ".join(record["summary"].split()))


def _value(records: Records, record: Record) -> Member:
    for count in ("variadic", "optional"):
        if count.title() in record["!superclasses"]:
            return {"is": _constraint(records[record["baseType"]]), "count": count}
    return {"is": _constraint(record), "count": "one"}


def _attribute(records: Records, record: Record) -> Member:
    inner = record
    while inner["!anonymous"] and _WRAPPERS & set(inner["!superclasses"]):
        inner = records[inner["baseAttr"]]
    default = None if inner["!name"] == "UnitAttr" else _default(records, record)
    return {"is": _constraint(inner), "optional": bool(record.get("isOptional")), "default": default}


def _default(records: Records, record: Record) -> str | None:
    """A C++ expression, as near as can be to how IR or a command line would spell it."""
    default: str | None = record.get("defaultValue")
    if not default:
        return None
    if enumerator := re.fullmatch(r"(?:\w*::)*(\w+)::(\w+)", default):
        named = [enum for enum in _enums(records) if enum["className"] == enumerator[1]]
        cases = [records[case] for enum in named for case in enum["enumerants"]]
        return next((case["str"] for case in cases if case["symbol"] == enumerator[2]), enumerator[2])
    return re.sub(r'^"(.*)"$|^(\d+)[uUlL]+$|^[\w:<>]+\(\)$|^nullptr$', r"\1\2", default)


def _attribute_or_type(records: Records, record: Record) -> Declaration:
    options: dict[str, Member] = {}
    for given, name in record["parameters"]["args"]:
        parameter = {"cppType": given} if isinstance(given, str) else records[given]
        options[name] = {"type": parameter["cppType"], "default": _default(records, parameter) or ""}
    is_type = "TypeDef" in record["!superclasses"]
    return Declaration(
        f"{'!' * is_type}{records[record['dialect']]['name']}.{record['mnemonic'] or record['!name']}",
        "type" if is_type else "attribute",
        {"options": options},
        _traits(records, record),
        _format(record),
        tuple(option["type"].rpartition(":")[2] for option in options.values()),
        opaque="EnumAttr" in record["!superclasses"],
    )


def _pass(records: Records, record: Record) -> Declaration:
    options: dict[str, Member] = {}
    for option in map(records.__getitem__, record["options"]):
        kind = f"list of {option['type']}" if "ListOption" in option["!superclasses"] else option["type"]
        options[option["argument"]] = {"type": kind, "default": _default(records, option) or ""}
    return Declaration(record["argument"], "pass", {"options": options})


def _format(record: Record) -> str | None:
    return " ".join((record["assemblyFormat"] or "").split()) or None


def _traits(records: Records, record: Record) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_trait(records, records[trait]) for trait in record["traits"]))


def _trait(records: Records, trait: Record) -> str:
    if not trait["!anonymous"]:
        return str(trait["!name"])
    name: str = trait.get("cppInterfaceName") or trait["!superclasses"][-1]
    if name in ("AllTypesMatch", "AllElementTypesMatch"):
        return f"{name}<{', '.join(trait['values'])}>"
    if name == "HasParent":
        parent = re.findall(r"(\w+)>", trait["trait"])[0]
        ops = [op for op in records.of_class("Op") if op["!name"].split("_", 1)[-1] == parent]
        return f"{name}<{_op_name(records, ops[0]) if ops else parent}>"
    return name
