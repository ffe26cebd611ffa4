"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from gpuspec.device.verdict import KINDS

Opdefs = Annotated[Path, typer.Option(metavar="DIR", help="The definitions.", show_default=False)]
Subjects = Annotated[
    list[str] | None, typer.Argument(help="Only these definitions, by name or glob.", show_default=False)
]
BackendName = Annotated[str, typer.Option("--backend", metavar="NAME|FILE", help="The backend file.")]
Opt = Annotated[
    str | None, typer.Option(metavar="PATH", help="Test this mlir-opt, and not the backend's compiler.")
]
Kinds = Annotated[str, typer.Option("--kind", metavar="K,K", help="Only these kinds of case.")]
Filter = Annotated[str, typer.Option("--filter", metavar="REGEX", help="Only cases whose id matches.")]
Workers = Annotated[int, typer.Option("-j", "--workers", min=1, help="Worker processes.")]
Thorough = Annotated[bool, typer.Option("--thorough", help="Put every example through every pass.")]

ALL_KINDS = ",".join(KINDS)
CORES = len(os.sched_getaffinity(0))
