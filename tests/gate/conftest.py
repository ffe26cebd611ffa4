import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

INCLUDE = Path("/usr/lib/llvm-22/include")


@pytest.fixture(scope="session")
def include():
    if not (INCLUDE / "mlir/IR/OpBase.td").exists():
        pytest.skip("needs Debian's libmlir-22-dev")
    return INCLUDE


@pytest.fixture
def gpuspec():
    def run(*arguments):
        command = [sys.executable, "-m", "gpuspec", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        done.said = done.stdout + done.stderr
        assert "Traceback" not in done.said, done.said
        return done

    return run


@pytest.fixture
def repository(project):
    """A project whose files are committed, with the gate against that commit."""

    def commit():
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Base"]):
            subprocess.run(["git", "-C", project.root, *words], check=True)

    def gate(*arguments):
        listing = project.root.parent / "findings.json"
        done = project.gpuspec(
            "gate", "--base", "HEAD", "-j1", "--json", listing, *arguments, cwd=project.root
        )
        done.findings = json.loads(listing.read_text()) if done.returncode < 2 else []
        done.found = {(f["category"], f["about"], f["blocks"]) for f in done.findings}
        return done

    commit()
    project.commit, project.gate = commit, gate
    return project


@pytest.fixture
def toy(tmp_path, include):
    """A small dialect and definitions that agree with it, laid out as llvm-project is."""
    shutil.copytree(Path(__file__).with_name("toy") / "opdefs", tmp_path / "opdefs")
    checkout = tmp_path / "llvm project"
    (checkout / "mlir/include").mkdir(parents=True)
    (checkout / "mlir/include/mlir").symlink_to(include / "mlir")
    td = Path(shutil.copy(Path(__file__).with_name("toy") / "Toy.td", checkout / "mlir/include"))

    def edit(old, new):
        assert old in td.read_text()
        td.write_text(td.read_text().replace(old, new))

    return SimpleNamespace(opdefs=tmp_path / "opdefs", checkout=checkout, edit=edit)
