"""The package as users install it: away from the checkout, with its own copy of the definitions."""

import os
import subprocess
import sys
from importlib.metadata import distributions

import pytest
from packaging.specifiers import SpecifierSet

from gpuspec.paths import HOME


def wheel(folder):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, HOME]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{HOME.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_run_and_docs_work_outside_the_checkout(tmp_path, source):
    site = tmp_path / "site-packages"
    install = ["pip", "install", "--no-deps", "--no-build-isolation", "--target", site, source(tmp_path)]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert python("-c", "from gpuspec.paths import OPDEFS; print(OPDEFS)").startswith(str(site))
    assert "Conforms" in python(site / "bin" / "gpuspec", "run", "gpu.barrier")
    python(site / "bin" / "gpuspec", "docs", "gpu.barrier", "--out", "docs")
    assert "gpu.barrier" in (tmp_path / "docs/site/ops/gpu.barrier.html").read_text()


def test_each_pinned_package_installs_on_the_oldest_python_that_the_readme_names():
    asked = {each.name: each.metadata.get("Requires-Python", "") for each in distributions()}
    assert "pymdown-extensions" in asked
    assert {name: python for name, python in asked.items() if "3.11.0" not in SpecifierSet(python)} == {}
