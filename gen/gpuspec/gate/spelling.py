"""What a trait, a default, a type or a format means, however it is spelt."""

import re

_NO_VALUE = {"{}", "[]", "none", "absent", "empty", "unset", "null"}


def trait(text: str) -> str:
    text = re.sub(r"^Declare\w+Methods<(\w+).*", r"\1", text)
    name, *arguments = re.findall(r"[\w.]+", text) or [""]
    matters = name in ("AllTypesMatch", "AllElementTypesMatch", "HasParent")
    return re.sub(r"^[A-Z]+_", "", name) + (repr(sorted(arguments)) if matters else "")


def default(value: object) -> str:
    """`4 : i32` is 4, and `#d<mode up>`, `Mode::Up` and `"up"` are all up."""
    text = re.sub(r"\s+:\s*\w+$|^array<\w+>$", "", "" if value is None else str(value).strip(" `"))
    text = re.sub(r"^#[\w.]+<(?:\w+ )?(\w+)>$|^[\w:]*::(\w+)$|^(\d+)u$", r"\1\2\3", text)
    text = text.strip("\"'").casefold()
    return "" if text in _NO_VALUE else text


def option_type(text: object) -> str:
    """Whether it is a list, and of flags, numbers or anything else."""
    words = str(text).casefold()
    many = re.search(r"list|array|vector|\[\]|comma", words)
    flag = re.search(r"\bbool|\bflag\b", words)
    number = re.search(r"\b(u?int(\d+_t|egers?)?|unsigned|numbers?|[su]?i\d+|size_t)\b", words)
    return ("list of " if many else "") + ("flag" if flag else "number" if number else "text")


def assembly_format(text: object) -> list[str]:
    return re.findall(r"`[^`]*`|[\w$-]+|\S", str(text or ""))
