"""A folder of definitions several times the size of the real one."""

import re
import shutil
from pathlib import Path

from gpuspec.paths import OPDEFS
from gpuspec.spec.load import load


def enlarged(folder: Path, times: int) -> Path:
    """Copies have other names, so they are generated and run apart. Each still tests the op that it copies."""
    shutil.copytree(OPDEFS, folder)
    for name, document in load(folder).documents.items():
        file = document.place("name").file
        for copy in range(1, times):
            renamed = re.sub(r"(?m)^name: .*", f'name: "{name}-copy{copy}"', file.read_text())
            file.with_stem(f"{file.stem}-copy{copy}").write_text(renamed)
    return folder
