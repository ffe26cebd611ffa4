"""A whole MkDocs project: the written pages, the generated ones, and a config that lists them all."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import Run
from gpuspec.paths import HOME, OPDEFS
from gpuspec.spec import yamlfile
from gpuspec.spec.mistakes import Mistake, Mistakes

from .layout import Layout
from .pages import Site


def project(library: Library, runs: Sequence[Run], workers: int, home: Path = HOME) -> dict[str, bytes]:
    mistakes: list[Mistake] = []
    config, spec = yamlfile.read(home / "mkdocs.yml", mistakes).data, library.spec
    if mistakes:
        raise Mistakes(mistakes)
    layout = Layout(spec, config)
    written = [file for file in sorted((home / "docs").rglob("[!.]*")) if file.is_file()]
    pages = {file.relative_to(home / "docs").as_posix(): file.read_bytes() for file in written}
    pages |= Site(library, layout, runs, workers).pages()
    config["nav"] = layout.nav(pages)
    if spec.definitions.keys() != spec.documents.keys() or spec.root.resolve() != OPDEFS.resolve():
        # Written pages may link to subjects that this build leaves out.
        config["validation"]["links"] |= {"not_found": "ignore", "anchors": "ignore"}
    files = {f"docs/{name}": content for name, content in pages.items()}
    return files | {"mkdocs.yml": yaml.safe_dump(config, sort_keys=False, allow_unicode=True).encode()}
