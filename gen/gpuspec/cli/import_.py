from pathlib import Path
from typing import Annotated

import typer

from gpuspec.gate.importing import import_dialect
from gpuspec.paths import OPDEFS

from . import _options as options


def command(
    include: Annotated[Path, typer.Argument(help="MLIR's include folder, or an llvm-project checkout.")],
    subjects: options.Subjects = None,
    opdefs: options.Opdefs = OPDEFS,
) -> None:
    """Draft the definitions that TableGen has and we lack, and update the signatures of the rest."""
    print("\n".join(import_dialect(opdefs, include, subjects or ())) or "Nothing differs from TableGen.")
