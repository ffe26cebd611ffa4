import pytest

from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.spec.mistakes import Mistakes


def spell(project, limits, replace=r"#gpu.\1<\2>"):
    spelling = rf"{{doc: Enums., {limits}, find: '#gpu<(\w+) (\w+)>', replace: '{replace}'}}"
    project.write("opdefs/spellings/enums.yaml", f"format: 1\nspellings:\n  enums: {spelling}\n")


def texts(project, release):
    return {case.id: case.text for case in load_cases(project.opdefs, Setting(release))[1]}


def test_a_spelling_reaches_inputs_and_patterns_of_its_releases_alone(project):
    before = texts(project, 22)
    spell(project, "since: 23, until: 24")
    assert texts(project, 22) == texts(project, 25) == before
    respelt = texts(project, 24)
    assert "#gpu.dim<x>" in respelt["gpu.thread_id/round-trip/form"]
    assert "#gpu.dim<x>" in respelt["gpu.thread_id/invalid/region-count/too-many"]
    assert not any("#gpu<" in text for text in respelt.values())


def test_a_spelling_leaves_other_subjects(project):
    before = texts(project, 24)
    spell(project, "since: 24, subjects: gpu.block_*")
    assert texts(project, 24) == before


def test_a_bad_replacement_is_a_mistake(project):
    spell(project, "since: 24", replace=r"\3")
    with pytest.raises(Mistakes, match="invalid group reference"):
        texts(project, 24)
