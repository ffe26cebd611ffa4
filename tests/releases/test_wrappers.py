import sys

import pytest

from gpuspec.device.isolation import Death
from gpuspec.toolchain.external import External

CRASH = "sh -c 'kill -SEGV $$'"
FROM_PYTHON = f"import subprocess, sys; sys.exit(subprocess.call({['sh', '-c', 'kill -SEGV $$']!r}))"


def answer(project, body):
    return External(str(project.script(body)), 10).run((), [b""])[0]


def test_a_crash_behind_a_shell_is_no_refusal(project):
    died = answer(project, f"{CRASH}\nexit $?")
    assert isinstance(died, Death) and died.detail.startswith("killed by SIGSEGV")


def test_a_crash_behind_python_is_no_refusal(project):
    """iree-opt from PyPI is such a wrapper."""
    died = answer(project, f'exec "{sys.executable}" "{project.write("wrapper.py", FROM_PYTHON)}"')
    assert isinstance(died, Death) and died.detail.startswith("killed by SIGSEGV")


@pytest.mark.parametrize("status", [1, 2, 255])
def test_a_plain_failure_is_a_refusal(project, status):
    assert answer(project, f"exit {status}").ok is False
