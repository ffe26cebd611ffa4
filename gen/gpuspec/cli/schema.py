from pathlib import Path
from typing import Annotated

import typer

from gpuspec.output import write_tree
from gpuspec.run.backend import Backend
from gpuspec.spec.definition import Definition
from gpuspec.spec.schema import schemas
from gpuspec.spec.support import Route


def command(folder: Annotated[Path, typer.Argument(help="Where to write them.")]) -> None:
    """Write JSON Schemas of definitions, routes and backend files, for editors."""
    files = schemas({"definition": Definition, "route": Route, "backend": Backend})
    write_tree(folder, files)
    print(*(folder / name for name in files), sep="\n")
