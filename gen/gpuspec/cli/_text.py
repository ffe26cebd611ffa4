"""A user's text, from a file or from standard input."""

import sys
from contextlib import nullcontext
from pathlib import Path

from gpuspec.errors import BadInput

MOST_BYTES = 16 << 20


def read_text(file: Path) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if file == Path("-") else file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise BadInput(f"{file}: over the limit of {MOST_BYTES} bytes")
    if b"\0" in content:
        raise BadInput(f"{file}: not text; mlir-opt prints bytecode as text")
    return content.decode("utf-8-sig", errors="replace")
