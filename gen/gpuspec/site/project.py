"""A whole MkDocs project: the written pages, the generated ones, and a config that lists them all."""

import html
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import yaml

from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Run
from gpuspec.paths import HOME

from .pages import Site, groups
from .render import Renderer


def project(library: Library, runs: Sequence[Run], workers: int, home: Path = HOME) -> dict[str, bytes]:
    written = [file for file in sorted((home / "docs").rglob("[!.]*")) if file.is_file()]
    pages = {file.relative_to(home / "docs").as_posix(): file.read_bytes() for file in written}
    pages |= Site(library, runs, workers).pages()
    config = yaml.safe_load((home / "mkdocs.yml").read_bytes())
    config["nav"] = _nav(config["nav"], library, pages)
    if (
        library.spec.definitions.keys() != library.spec.documents.keys()
        or library.spec.root != home / "opdefs"
    ):
        # Written pages may link to subjects that this build leaves out.
        config["validation"]["links"] |= {"not_found": "ignore", "anchors": "ignore"}
    files = {f"docs/{name}": content for name, content in pages.items()}
    return files | {"mkdocs.yml": yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()}


def _nav(sections: list[dict[str, Any]], library: Library, pages: Collection[str]) -> list[dict[str, Any]]:
    """A section also takes the pages of the folder with its name that it does not list."""
    path = Renderer(library).path
    # The theme prints a nav title as HTML.
    subjects = [
        {html.escape(group): [{definition.name: path(definition.name)} for definition in members]}
        for group, members in groups(library).items()
    ]
    nav = []
    for title, listed in (item for section in sections for item in section.items()):
        if isinstance(listed, list):
            folder = [page for page in pages if page.startswith(f"{title.lower()}/") and page.endswith(".md")]
            listed += [page for page in folder if page not in _paths(listed)]
            listed += subjects if title == "Reference" else []
        if listed:
            nav.append({title: listed})
    return nav


def _paths(nav: Any) -> list[str]:
    if isinstance(nav, str):
        return [nav]
    return [path for item in (nav.values() if isinstance(nav, dict) else nav) for path in _paths(item)]
