"""The text filters that RUN lines use. An exported suite runs this file, so it imports only Python's own."""

import re
import sys

_OBJECT = re.compile(rb'#gpu\.object<.*"([^"\n]*)">')


def valid(test: bytes) -> bytes:
    """The valid program that an invalid case carries in its comments."""
    return b"".join(re.findall(rb"(?m)^// VALID: (.*\n)", test))


def rewrite(text: bytes, find: str, replace: str) -> bytes:
    return re.sub(find.encode(), replace.encode(), text)


def embedded_object(text: bytes) -> bytes:
    """The code in the first object attribute."""
    found = _OBJECT.search(text)
    if not found or not found[1]:
        raise ValueError("the output holds no object")
    # MLIR's only escapes are a doubled backslash and two hex digits, which it uses for a quote too.
    code = found[1].replace(b"\\\\", b"\\5C").replace(b"\\", b"\\x")
    return code.decode("unicode_escape").encode("latin-1")


FILTERS = {"valid": valid, "rewrite": rewrite, "object": embedded_object}

if __name__ == "__main__":
    sys.stdout.buffer.write(FILTERS[sys.argv[1]](sys.stdin.buffer.read(), *sys.argv[2:]))  # type: ignore[operator]
