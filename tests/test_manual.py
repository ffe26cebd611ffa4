"""The manual's two recipes, followed as written."""

import re
import shutil
import textwrap

from gpuspec.paths import HOME


def blocks(page, language):
    text = (HOME / "docs/manual" / page).read_text()
    return [textwrap.dedent(block) for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)]


def test_adding_an_op(project):
    project.definition.write_text(blocks("definitions.md", "yaml")[0])
    project.write("opdefs/gpu/reference/sizes.py", blocks("definitions.md", "python")[0])
    for command in (["check"], ["run"], ["show", "--filter", "nvvm", "--stage", "lower"]):
        done = project.gpuspec(*command, "gpu.block_dim")
        assert done.returncode == 0, done.said


def test_a_vendors_backend_file(project, debian):
    equipment, expectations = blocks("backends.md", "yaml")
    project.backend.write_text(equipment + expectations)
    (project.root / "bin").mkdir()
    shutil.move(project.script(f'exec {debian}/mlir-opt "$@"'), project.root / "bin/mlir-opt")
    done = project.gpuspec("show", "--kind", "round-trip")
    assert (done.returncode, done.stdout.split()[0]) == (0, "gpu.thread_id/round-trip/form"), done.said
