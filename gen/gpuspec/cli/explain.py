from pathlib import Path
from typing import Annotated

import typer

from gpuspec.errors import BadInput
from gpuspec.lookup import report
from gpuspec.lookup.explain import explain
from gpuspec.lookup.library import Library
from gpuspec.paths import OPDEFS

from . import _options as options
from ._text import read_text


def command(
    error: Annotated[list[str] | None, typer.Argument(help="Without it, standard input is read.")] = None,
    backend: options.BackendName = "default",
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Find the rule behind a compiler's error, with a corrected example."""
    pasted = " ".join(error) if error else read_text(Path("-"))
    if not pasted.strip():
        raise BadInput("give the compiler's error, as an argument or on standard input")
    if error and pasted.endswith(".mlir") and " " not in pasted:
        raise BadInput(f"give the error, and not the file: mlir-opt {pasted} 2>&1 | gpuspec explain")
    library = Library(opdefs, backend=backend)
    explanations = explain(library, pasted)
    if not explanations:
        print("The compiler gave no error.")
        return
    known = [found for found in explanations if found.refusals or found.entries]
    print(
        "\n".join(
            line for found in known or explanations for line in report.explanation(library, found)
        ).rstrip()
    )
    raise typer.Exit(0 if known else 1)
