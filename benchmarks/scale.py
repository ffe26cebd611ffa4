"""A folder in which each definition has copies, named NAME-copyN."""

import re
import shutil
from pathlib import Path

from gpuspec.paths import OPDEFS
from gpuspec.spec.load import load


def enlarged(folder: Path, times: int) -> Path:
    """No compiler knows the copies' names, so many of their cases fail. Compare copies only with copies."""
    shutil.copytree(OPDEFS, folder)
    for name, document in load(folder).documents.items():
        file = document.place("name").file
        for copy in range(times):
            renamed = re.sub(r"(?m)^name: .*", f'name: "{name}-copy{copy}"', file.read_text())
            file.with_stem(f"{file.stem}-copy{copy}").write_text(renamed)
    return folder
