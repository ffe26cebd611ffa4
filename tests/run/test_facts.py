"""`when` in a backend file."""

import shutil

import pytest

from gpuspec.cases.setting import Setting
from gpuspec.run.backend import BACKENDS, load_backend
from gpuspec.run.expectations import applicable
from gpuspec.run.facts import facts_of, holds


@pytest.mark.parametrize("file", sorted(BACKENDS.glob("*.yaml")), ids=lambda file: file.stem)
def test_a_copy_of_a_built_in_backend_has_its_expectations(file, tmp_path):
    def expected(file):
        backend, listings = load_backend(file)
        facts = facts_of(file, backend, Setting()) | {"assertions"}
        return [(e.waiver, e.sighting) for e in applicable(listings, Setting.release, facts)]

    assert expected(tmp_path / shutil.copy(file, tmp_path / "ours.yaml")) == expected(file)


def test_spaces_round_a_choice_do_not_count():
    assert holds("vulkan | opencl", {"opencl"})
    assert not holds("not vulkan | opencl", {"vulkan"})


@pytest.mark.parametrize(
    ("when", "meant"),
    [("not vulcan", "vulkan"), ("release22", "release-22"), ("nvvm|cudda", "cuda"), ("our-other-gpu", None)],
)
def test_a_word_that_is_nearly_a_fact_is_refused_at_its_line(project, when, meant):
    project.expect(f"""\
        unsupported:
          none:
            reason: There is no pattern.
            seen: {{cases: gpu.thread_id/execution, stage: lower, symptom: failed, when: {when}}}
        """)
    done = project.gpuspec("run", "--kind", "invalid")
    line = len(project.backend.read_text().splitlines())
    assert done.returncode == (2 if meant else 0)
    assert not meant or f"backend.yaml:{line}: there is no fact" in done.stderr
    assert not meant or f"did you mean {meant}?" in done.stderr
