import pytest

from gpuspec.cases.audit import audit
from gpuspec.paths import OPDEFS
from gpuspec.spec.load import read_folder

ENUM = """\
    format: 1
    name: gpu.dim
    kind: attribute
    group: Ids
    summary: An axis.
    description: One of three.
    enums: {Dimension: {x: First., y: Second., z: Third.}}
    context: attribute
    form: "#gpu<dim {{ axis }}>"
    parameters: {axis: Dimension}
"""


def test_a_missing_enum_case_is_a_hole_whatever_the_case_is_named(project):
    project.write("opdefs/gpu/dim.yaml", ENUM)
    project.edit("axis: [x, y]", "axis: {x: x, y: y, z: y}")
    done = project.gpuspec("check")
    assert done.returncode == 1
    assert "no case covers dimension=z" in done.stdout

    project.edit("z: y", "z: z")
    assert project.gpuspec("check").returncode == 0


def test_a_case_that_lacks_the_op_does_not_count_and_a_gap_needs_a_reason(project):
    project.edit("      %id = gpu.thread_id x", "      %id = gpu.lane_id")
    assert "no case covers execution" in project.gpuspec("check").stdout

    project.edit("rules:", "gaps: {execution: No device has it., lowering: None either.}\nrules:")
    problems = project.gpuspec("check").stdout
    assert "covers execution" not in problems
    assert "lowering is not a gap" in problems


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("    buffers:", "    let: {blocks: [2, 1, 1]}\n    buffers:", "reads blocks; did you mean block?"),
        ("    buffers:", "    let: {clusters: [2, 1, 1]}\n    buffers:", "did you mean cluster?"),
        ("vary: {axis: all}", "vary: {axis: all, mode: [a, b]}", "nothing reads mode"),
        (
            "%id = gpu.thread_id {{",
            "%id = gpu.thread_number {{",
            "give `since`: custom op 'gpu.thread_number'",
        ),
    ],
)
def test_a_slip_that_would_weaken_the_cases_is_named(project, old, new, cause):
    project.edit(old, new)
    done = project.gpuspec("check")
    assert done.returncode == 1
    assert cause in done.stdout


def test_an_op_of_a_later_release_is_checked_without_the_compiler(project):
    project.edit("gpu.thread_id", "gpu.thread_number")
    project.edit("group: Ids", "group: Ids\nsince: 23")
    assert project.gpuspec("check").returncode == 0
    assert "release 22 has no gpu.thread_number" in project.gpuspec("run").stderr
    project.edit("counting.ids", "counting.absent")
    assert project.gpuspec("check").returncode == 2
    project.definition.write_text(project.definition.read_text().partition("execution:")[0])
    assert "no case covers execution" in project.gpuspec("check").stdout


def test_a_misspelt_group_is_named(project):
    for name in ("block_id", "grid_dim"):
        project.write(f"opdefs/gpu/{name}.yaml", project.definition.read_text().replace("thread_id", name))
    project.edit("group: Ids", "group: Idss")
    assert "did you mean the group Ids?" in project.gpuspec("check", "gpu.thread_id").stdout


def test_an_op_that_another_covers_has_no_hole_when_it_is_checked_alone():
    assert audit(read_folder(OPDEFS), ["gpu.yield"]).problems == []
