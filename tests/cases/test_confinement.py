import pytest

from gpuspec.cases.confinement import confine
from gpuspec.cases.unsound import Unsound


def test_a_definition_cannot_have_the_compiler_write_a_file(project):
    mine = project.write("mine", "untouched")
    scenario = f"""  p: {{passes: "snapshot-op-locations{{filename='{mine}'}}", expect: gpu}}"""
    project.edit("lowering:\n", f"lowering:\n{scenario}\n")
    done = project.gpuspec("run", "--kind", "lowering")
    assert (done.returncode, mine.read_text()) == (2, "untouched")
    assert "snapshot-op-locations writes a file" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "inline{default-pipeline=snapshot-op-locations}",
        r'"transform.apply\5Fregistered_pass"(%0)',
        "transform-preload-library{transform-library-paths=a}",
        "gpu-module-to-binary{toolkit=tools}",
        "gpu-module-to-binary{toolkit=nowhere/../tools}",
        "gpu-module-to-binary{opts=-ofile}",
        "gpu-module-to-binary{opts='-v --output-file a'}",
        "nvvm-attach-target{ptxas-cmd-options='-v --dir=a'}",
        '#nvvm.target<flags = {"ptxas-cmd-options" = ["-o", "a"]}>',
        '#nvvm.target<flags = {"ptxas-cmd-options" = #alias}>',
    ],
)
def test_what_reaches_outside_the_compiler_is_refused(text):
    with pytest.raises(Unsound):
        confine(text)


@pytest.mark.parametrize(
    "text",
    [
        "%opts = arith.constant 0",
        "{num_opts = 3}",
        "gpu-module-to-binary{opts=-O3}",
        '{"ptxas-cmd-options" = "-v"}',
    ],
)
def test_what_only_looks_like_it_is_taken(text):
    assert confine(text) is None
