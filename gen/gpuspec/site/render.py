"""Templates to Markdown. Whatever they print is escaped, unless a filter has made it safe."""

import re
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gpuspec.lookup.library import Library
from gpuspec.run.backend import Defect

from . import markup
from .layout import page_path, tests_path
from .pictures import hue


class Renderer:
    """Every generated page is one folder deep, so one address leads to a page from all of them."""

    def __init__(self, library: Library, **shared: object) -> None:
        self._library = library
        self._environment = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            finalize=lambda value: value if isinstance(value, Markup) else markup.text(value),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            comment_start_string="{##",
            comment_end_string="##}",
        )
        self._environment.globals |= {"library": library, **shared}
        self._environment.filters |= {
            "code": markup.code,
            "block": markup.block,
            "cell": markup.cell,
            "prose": partial(markup.prose, resolve=self._resolve),
            "phrase": partial(markup.phrase, resolve=self._resolve),
            "link": self._link,
            "page": lambda name, suffix="md": Markup(
                f"../{page_path(library.spec.definitions[name], suffix)}"
            ),
            "tests": lambda name, suffix="md": Markup(f"../{tests_path(name, suffix)}"),
            "entry": lambda name, suffix="md": Markup(f"../support/{self._entry_page(name)}.{suffix}#{name}"),
            "anchor": anchor,
            "hue": hue,
        }

    def __call__(self, template: str, **variables: object) -> bytes:
        return self._environment.get_template(f"{template}.jinja").render(variables).encode() + b"\n"

    def _entry_page(self, name: str) -> str:
        return "defects" if isinstance(self._library.entries[name], Defect) else "unsupported"

    def _resolve(self, word: str) -> str | None:
        """Also as IR or a command line spells it: #gpu.block<x>, --gpu-kernel-outlining."""
        name = re.sub(r"^(#|--)|<.*>$", "", word)
        definition = self._library.spec.definitions.get(name)
        return f"../{page_path(definition)}" if definition else None

    def _link(self, name: str) -> Markup:
        address = self._resolve(name)
        return Markup(f"[{markup.code(name)}]({address})") if address else markup.code(name)


def anchor(name: str) -> Markup:
    return Markup(re.sub(r"[^\w-]+", "-", name, flags=re.ASCII).strip("-").lower())
