"""A folder in which each definition has copies, named NAME-copyN."""

import json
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
            text = json.dumps(
                document.data | {"name": f"{name}-copy{copy}", "extends": []}, ensure_ascii=False
            )
            file.with_stem(f"{file.stem}-copy{copy}").write_text(_naming(name, text))
    return folder


def _naming(name: str, text: str) -> str:
    """Templates go on writing the op that was copied."""
    if "{% for name" in text:
        return text
    return re.sub(r"\{\{ .*? \}\}", lambda tag: re.sub(r"(?<=[ (\[])name\b", f"'{name}'", tag[0]), text)
