"""Keeps a pipeline or a program from having the compiler write a file or start a program of its choosing."""

import re

from .templates import Unsound

_FLAG = r"--?(?!o)[a-z][a-z-]*"
_FLAGS = rf"""{_FLAG}[ }}]|'{_FLAG}( {_FLAG})*'[ }}]|\["{_FLAG}"(, "{_FLAG}")*\]"""
_REFUSED = {
    "snapshot-op-locations": ("", "writes a file"),
    "apply_registered_pass": ("", "can run any pass; name the pass under `passes`"),
    "transform-preload-library": ("", "runs a script from a file"),
    "toolkit": (r"\s*=(?!nowhere[ }])", "names programs to run, so its only value here is `nowhere`"),
    **dict.fromkeys(
        ("opts", "cmd-options"),
        (rf'"?\s*=(?! ?({_FLAGS}))', "goes to a vendor's tool, so it takes only flags that have no value"),
    ),
}
_ESCAPE = re.compile(r"\\([0-9A-Fa-f]{2})")


def confine(text: str) -> None:
    plain = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    for word, (rest, cause) in _REFUSED.items():
        if word in plain and re.search(word + rest, plain):
            raise Unsound(f"{word} {cause}")
