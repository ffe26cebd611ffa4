from pathlib import Path
from typing import Annotated

import typer

from gpuspec.output import write_tree
from gpuspec.paths import OPDEFS
from gpuspec.run.export import exported_files
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection

from . import _options as options


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the suite.")],
    subjects: options.Subjects = None,
    backend: options.BackendName = "default",
    kinds: options.Kinds = options.ALL_KINDS,
    pattern: options.Filter = "",
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Write a frozen suite for stock lit: lit DIR -Dopt=PATH -Dfilecheck=PATH."""
    chosen = plan(Selection(opdefs, backend, None, subjects or (), kinds.split(","), pattern))
    write_tree(folder, exported_files(chosen))
    print(f"{folder}: {len(chosen.cases)} cases")
