"""Keeps a pipeline or a program from having the compiler write a file or start a program of its choosing."""

import re

from .unsound import Unsound

_FLAG = r"(--?(?!o)[a-z][a-z-]*|-O\d)"
_FLAGS = rf"""({_FLAG}|'{_FLAG}( {_FLAG})*')[ }}]|"{_FLAG}( {_FLAG})*"|\["{_FLAG}"(, "{_FLAG}")*\]"""
_TO_A_TOOL = "goes to a vendor's tool, so it takes only flags that have no value"
# Each word, the uses of it that are refused, and why.
_REFUSED = {
    "snapshot-op-locations": ("", "writes a file"),
    "apply_registered_pass": ("", "can run any pass; name the pass under `passes`"),
    "transform-preload-library": ("", "runs a script from a file"),
    "toolkit": (r"\s*=(?!nowhere[ }])", "names programs to run, so its only value here is `nowhere`"),
    "opts": (rf"\s*=(?!{_FLAGS})", _TO_A_TOOL),
    "cmd-options": (rf'"?\s*=(?! ?({_FLAGS}))', _TO_A_TOOL),
}
_ESCAPE = re.compile(r"\\([0-9A-Fa-f]{2})")


def confine(text: str) -> None:
    plain = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    for word, (rest, cause) in _REFUSED.items():
        if word in plain and re.search(rf"(?<![%\w]){word}{rest}", plain):
            raise Unsound(f"{word} {cause}")
