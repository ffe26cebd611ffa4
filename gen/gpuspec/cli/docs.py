import time
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.errors import BadInput
from gpuspec.lookup.library import Library
from gpuspec.lookup.measured import read_runs
from gpuspec.output import write_tree
from gpuspec.paths import CONFORMANCE, HOME, OPDEFS
from gpuspec.site import build
from gpuspec.site.layout import page_path
from gpuspec.site.project import project

from . import _options as options


def command(
    subjects: options.Subjects = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets source/ and site/.")] = Path("build/docs"),
    results: Annotated[Path | None, typer.Option(metavar="DIR", help="Other result files.")] = None,
    serve: Annotated[bool, typer.Option("--serve", help="Serve it, and rebuild on a change.")] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="For --serve, on this machine only.")] = 8000,
    backend: options.BackendName = "default",
    workers: options.Workers = options.CORES,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Write the documentation as Markdown, and build it with MkDocs."""
    if results and not results.is_dir():
        raise BadInput(f"{results}: no such folder of result files")
    started = time.monotonic()
    runs = read_runs(results or CONFORMANCE / "results")
    library = Library(opdefs, subjects or (), backend)
    files = project(library, runs, workers)
    write_tree(out / "source", files)
    generated = time.monotonic()
    write_tree(out / "site", build.built(out / "source"))
    first, *others = library.spec.definitions.values()
    start = out / "site" / ("index.html" if others else page_path(first, "html"))
    print(
        f"{start}: {sum(name.endswith('.md') for name in files)} pages, "
        f"generated in {generated - started:.1f} s and rendered in {time.monotonic() - generated:.1f} s"
    )
    if serve:
        given = {"out": out, "results": results, "backend": backend, "workers": workers, "opdefs": opdefs}
        arguments = [*(f"--{name}={value}" for name, value in given.items() if value), *(subjects or ())]
        watched = [opdefs, CONFORMANCE, HOME / "docs", HOME / "mkdocs.yml", *filter(None, [results])]
        build.serve(out / "site", port, watched, arguments)
