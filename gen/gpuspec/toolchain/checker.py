"""FileCheck, in process."""

import io
from functools import cache
from typing import Any

from filecheck.finput import FInput
from filecheck.matcher import Matcher
from filecheck.options import Options
from filecheck.parser import Parser, pattern_for_opts

from .compiler import Reply

_SHOWN = 6000


def check(test: str, prefix: str, output: bytes) -> Reply:
    options, patterns = _options(prefix)
    directives = "".join(line for line in test.splitlines(keepends=True) if line.startswith(f"// {prefix}"))
    text = output.decode(errors="replace")
    matcher = Matcher(options, FInput("output", text), Parser(options, io.StringIO(directives), *patterns))
    matcher.stderr = complaint = io.StringIO()
    if matcher.run() == 0:
        return Reply(True)
    reason = complaint.getvalue().partition("\n")[0].partition("error: ")[2] or complaint.getvalue()
    return Reply(False, errors=f"{reason}\nExpected:\n{directives}Actual:\n{text[:_SHOWN]}")


@cache
def _options(prefix: str) -> tuple[Any, Any]:
    options = Options("test", check_prefixes=[prefix])
    return options, pattern_for_opts(options)
