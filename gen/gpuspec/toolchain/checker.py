"""FileCheck, in process."""

import io
import re
from functools import cache, lru_cache
from typing import Any

from filecheck.finput import FInput
from filecheck.matcher import Matcher
from filecheck.options import Options
from filecheck.parser import Parser, pattern_for_opts

from .compiler import Reply

_SHOWN = 6000


class _Output(FInput):  # type: ignore[misc]
    last_match: re.Match[str] | None = None

    def find(self, pattern: re.Pattern[str], this_line: bool = False) -> re.Match[str] | None:
        found: re.Match[str] | None = super().find(pattern, this_line)
        self.last_match = found
        return found

    def find_between(self, pattern: re.Pattern[str], span: Any) -> Any:
        """LLVM ends a CHECK-NOT where the next match starts. This library would go on to where it ends."""
        if self.last_match and self.last_match.start() >= span.start:
            span = span.restrict_end(self.last_match.start())
        return super().find_between(pattern, span)


@lru_cache(maxsize=512)  # The trips of a round-trip case mostly end in the same text.
def check(test: str, prefix: str, output: bytes) -> Reply:
    options, patterns = _options(prefix)
    directives = "".join(line for line in test.splitlines(keepends=True) if line.startswith(f"// {prefix}"))
    text = output.decode(errors="replace")
    matcher = Matcher(options, _Output("output", text), Parser(options, io.StringIO(directives), *patterns))
    matcher.stderr = complaint = io.StringIO()
    if matcher.run() == 0:
        return Reply(True)
    reason = complaint.getvalue().partition("\n")[0].partition("error: ")[2] or complaint.getvalue()
    return Reply(False, errors=f"{reason}\nExpected:\n{directives}Actual:\n{text[:_SHOWN]}")


@cache
def _options(prefix: str) -> tuple[Any, Any]:
    options = Options("test", check_prefixes=[prefix])
    return options, pattern_for_opts(options)
