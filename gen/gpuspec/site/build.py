"""MkDocs, run on a project that has been written out."""

import logging
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from gpuspec.errors import BadInput


def built(source: Path) -> dict[str, bytes]:
    """MkDocs empties the folder that it builds in, so it is given one of its own."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["build", "--strict", "--config-file", str(source / "mkdocs.yml"), "--site-dir", folder]
        done = subprocess.run([sys.executable, "-m", "mkdocs", *command], capture_output=True, text=True)
        if done.returncode:
            said = [line for line in done.stderr.splitlines() if line.startswith(("WARNING", "ERROR"))]
            raise BadInput(f"{source}: MkDocs refuses the site\n" + ("\n".join(said) or done.stderr))
        files = (file for file in Path(folder).rglob("*") if file.is_file())
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def serve(site: Path, port: int, watched: Iterable[Path], arguments: Sequence[str]) -> None:
    """Each rebuild is a new process, so that it imports edited reference functions afresh."""

    def rebuild() -> None:
        subprocess.run([sys.executable, "-B", "-m", "gpuspec", "docs", *arguments], check=False)

    logging.basicConfig(level=logging.INFO, format="%(message)s")
    server = LiveReloadServer(rebuild, "127.0.0.1", port, str(site))
    for path in watched:
        server.watch(str(path))
    try:
        server.serve()  # type: ignore[no-untyped-call]
    except KeyboardInterrupt:
        pass
    finally:
        server.shutdown()
