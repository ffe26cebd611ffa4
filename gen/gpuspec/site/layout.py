"""Where pages go, and in what order. mkdocs.yml gives the order; what it does not name comes after."""

import html
from collections.abc import Collection
from typing import Any

from gpuspec.spec.definition import Definition
from gpuspec.spec.load import Spec

_FOLDERS = {
    "op": "ops",
    "type": "types",
    "attribute": "attributes",
    "pass": "passes",
    "pipeline": "pipelines",
}
_REFERENCE = "Reference"


class Layout:
    def __init__(self, spec: Spec, config: dict[str, Any]) -> None:
        self._sections = {title: listed for section in config["nav"] for title, listed in section.items()}
        names = [*config["extra"]["routes"], *spec.routes]
        self.routes = {name: spec.routes[name] for name in names if name in spec.routes}
        headings = [title for item in self._sections[_REFERENCE] if isinstance(item, dict) for title in item]
        groups: dict[str, list[Definition]] = {heading: [] for heading in headings}
        for it in sorted(spec.definitions.values(), key=lambda it: list(_FOLDERS).index(it.kind)):
            groups.setdefault(it.group, []).append(it)
        self.groups = {heading: members for heading, members in groups.items() if members}

    def nav(self, pages: Collection[str]) -> list[dict[str, Any]]:
        """A section has the pages of the folder with its name: those that it lists, then the others."""
        # The theme prints a title as HTML.
        groups = [
            {html.escape(heading): [{it.name: page_path(it)} for it in members]}
            for heading, members in self.groups.items()
        ]
        written = [item for item in self._sections[_REFERENCE] if isinstance(item, str)]
        nav = []
        for title, listed in (self._sections | {_REFERENCE: written + groups}).items():
            folder = [page for page in pages if page.startswith(f"{title.lower()}/") and page.endswith(".md")]
            unlisted = [page for page in folder if page not in _paths(listed)]
            if isinstance(listed, list):
                listed = [item for item in listed if isinstance(item, dict) or item in pages] + unlisted
            if listed:
                nav.append({title: listed})
        return nav


def page_path(definition: Definition, suffix: str = "md") -> str:
    return f"{_FOLDERS[definition.kind]}/{definition.name.lstrip('!')}.{suffix}"


def tests_path(name: str, suffix: str = "md") -> str:
    return f"tests/{name.replace('!', 'type-')}.{suffix}"


def _paths(nav: Any) -> list[str]:
    if isinstance(nav, str):
        return [nav]
    return [path for item in (nav.values() if isinstance(nav, dict) else nav) for path in _paths(item)]
