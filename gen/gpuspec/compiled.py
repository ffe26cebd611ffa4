"""What Jinja makes of a text, cached. For one definition, compiling takes longer than rendering."""

import hashlib
import marshal
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

import jinja2

from gpuspec.cache import Value, remembered

_SLOTS = 1 << 15
"""Texts have no names, so this is what keeps the cache from growing with each edit."""


class Templates:
    def __init__(self, environment: jinja2.Environment, configured_in: str) -> None:
        """`configured_in` is the source file that sets the environment's options and filters."""
        self._environment = environment
        sources = Path(__file__).read_bytes() + Path(configured_in).read_bytes()
        self._compiler = hashlib.sha256(f"{sys.version} {jinja2.__version__} ".encode() + sources).digest()

    def __getitem__(self, text: str) -> jinja2.Template:
        environment = self._environment
        code = self._remembered("templates", text, lambda: marshal.dumps(environment.compile(text)))
        return jinja2.Template.from_code(environment, marshal.loads(code), environment.globals)

    def free_names(self, text: str) -> set[str]:
        """Those that it reads and never sets. Nothing is evaluated."""

        def find() -> set[str]:
            names = list(self._environment.parse(text).find_all(jinja2.nodes.Name))
            return {name.name for name in names} - {name.name for name in names if name.ctx != "load"}

        return self._remembered("variables", text, find)

    def _remembered(self, shelf: str, text: str, work: Callable[[], Value]) -> Value:
        source = ascii(text).encode()
        return remembered(shelf, zlib.crc32(source) % _SLOTS, self._compiler + source, work)
