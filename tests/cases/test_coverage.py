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
