"""What a newcomer is told after a slip in a backend file or a reference, or after a failure."""

import os

import pytest

from gpuspec.cache import cache_dir

SLIP = """\
format: 1
defects:
  slip:
    title: A slip.
    right: Right.
    actual: Wrong.
    seen: {cases: gpu.thread_id/lowering/nvvm/axis=x, stage: expect, symptom: ntid}
"""


def test_a_mended_defect_of_an_included_file_can_be_switched_off(project):
    project.write("upstream.yaml", SLIP)
    project.expect("include: upstream.yaml")
    done = project.gpuspec("run", "--kind", "lowering")
    assert done.returncode == 1
    assert "upstream.yaml:7. If your compiler has mended it, put `fixed: [slip]`" in done.stdout

    project.expect("include: upstream.yaml\nfixed: [slip]")
    assert project.gpuspec("run", "--kind", "lowering").returncode == 0
    project.edit("sreg.tid", "sreg.ntid")
    assert project.gpuspec("run", "--filter", "nvvm/axis=x").returncode == 1

    project.expect("include: upstream.yaml\nfixed: [slips]")
    done = project.gpuspec("run")
    assert (done.returncode, "did you mean slip?" in done.stderr) == (2, True)


@pytest.mark.parametrize(("more", "why"), [("}", "`cases` leave"), (", when: opencl}", "`when` or")])
def test_a_failure_names_its_scenario_and_an_entry_with_the_same_symptom(project, more, why):
    project.edit("sreg.tid", "sreg.ntid")
    project.expect(SLIP.removeprefix("format: 1").replace("}", more))
    said = project.gpuspec("run", "--kind", "lowering", "--junit", project.root / "out.xml").stdout
    line = project.definition.read_text().splitlines().index("  nvvm:") + 1
    assert f"Defined at: {project.definition}:{line}" in said
    assert "Same symptom: slip" in said and why in said
    assert "Reproduce: gpuspec run" in (project.root / "out.xml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("route: vulkan", "route: spirv", "spirv is no route for this device; the routes are opencl, vulkan"),
        ("route: vulkan", "route: nvvm", "nvvm is no route for this device"),
        ("kind: vulkan", "kind: metal", "the kinds are cuda, opencl, vulkan"),
    ],
)
def test_a_device_that_does_not_fit_is_a_mistake_in_the_backend_file(project, old, new, cause):
    project.backend.write_text(project.backend.read_text().replace(old, new))
    done = project.gpuspec("run")
    assert done.returncode == 2
    assert done.stderr.startswith(f"{project.backend}:") and cause in done.stderr


def test_a_driver_may_lie_beside_the_backend_file_and_the_users_choice_is_not_dropped_in_silence(project):
    project.backend.write_text(project.backend.read_text().replace("{prefix}/share", "{here}/share"))
    done = project.gpuspec("run", env=os.environ | {"VK_DRIVER_FILES": "mine.json"})
    assert "sets VK_DRIVER_FILES, so your value is not used" in done.stderr
    assert f"with VK_DRIVER_FILES={project.root}/share" in done.stderr


def test_a_compiler_may_be_named_from_the_home_folder(project, debian):
    project.script(f'exec {debian}/mlir-opt "$@"')
    home = {"HOME": str(project.root), "GPUSPEC_CACHE": str(cache_dir())}
    done = project.gpuspec("run", "--kind", "round-trip", "--opt", "~/fake opt", env=os.environ | home)
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("    return np.arange(8)", "counting.py:2: the reference ids: ValueError: it must return a dict"),
        ("    return np.prd(8)", "counting.py:3: the reference ids: AttributeError"),
    ],
)
def test_a_slip_in_a_reference_gets_its_line(project, body, said):
    project.write("opdefs/gpu/reference/counting.py", f"import numpy as np\ndef ids():\n{body}\n")
    assert said in project.gpuspec("run", "--kind", "execution").stdout


def test_an_unknown_stage_is_answered_with_the_known_ones(project):
    done = project.gpuspec("show", "--kind", "lowering", "--stage", "lowr")
    assert (done.returncode, "are lower, expect" in done.stderr) == (2, True)
