import pytest

from gpuspec.cases import capped
from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.spec.mistakes import Mistakes

VULKAN = Setting(route="vulkan", subgroup_size=8)


def digests(project, setting=VULKAN):
    return {case.id: case.digest for case in load_cases(project.opdefs, setting)[1]}


def test_a_definition_is_multiplied_into_named_cases(project):
    assert {name.removeprefix("gpu.thread_id/") for name in digests(project)} == {
        "round-trip/form",
        "round-trip/form/axis=y",
        "invalid/known-axis/axis=w",
        "invalid/operand-count/too-many",
        "invalid/result-count/too-many",
        "invalid/result-count/too-few",
        "invalid/result-id/type=i64",
        "invalid/attribute-dimension/missing",
        "invalid/attribute-dimension/value=0:i32",
        "invalid/region-count/too-many",
        "lowering/nvvm/axis=x",
        "lowering/nvvm/axis=y",
        "execution/ids",
    }


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("gpu/thread_id.yaml", "sreg.tid", "sreg.ntid", {"lowering"}),
        ("gpu/thread_id.yaml", "Counts from zero.", "Counts up.", set()),
        ("gpu/thread_id.yaml", "%word", "%number", {"execution"}),
        ("gpu/thread_id.yaml", "to be one of", "one of", {"invalid"}),
        (
            "gpu/thread_id.yaml",
            "context: kernel",
            "context: kernel\npasses: cse",
            {"invalid", "lowering", "execution"},
        ),
        ("contexts/launched-kernel.yaml", "@kernel(", "@other(", {"execution"}),
        ("routes/nvvm.yaml", "sm_90", "sm_80", {"lowering"}),
        ("constraints/types.yaml", "says: index,", "says: inde,", {"invalid"}),
    ],
)
def test_an_edit_changes_the_cases_that_depend_on_it_despite_the_cache(project, file, old, new, changed):
    before = digests(project)
    edited = project.opdefs / file
    edited.write_text(edited.read_text().replace(old, new))
    assert {name.split("/")[1] for name, _ in digests(project).items() - before.items()} == changed


def test_only_execution_cases_depend_on_the_device(project):
    differing = digests(project).items() - digests(project, Setting(route="nvvm")).items()
    assert [name for name, _ in differing] == ["gpu.thread_id/execution/ids"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("tid.{{ axis }}", "{{ axis.__class__.__mro__ }}", "unsafe"),
        ("tid.{{ axis }}", "{{ lipsum.__globals__ }}", "undefined"),
        ("tid.{{ axis }}", "{% include 'x' %}", "no loader"),
        ("tid.{{ axis }}", "{{ axis * 10**10 }}", "over the limit"),
        ("tid.{{ axis }}", "{{ axis | center(10**10) }}", "over the limit"),
        (
            "tid.{{ axis }}",
            "{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %}",
            "limit",
        ),
        (
            "{axis: all}",
            "{" + ", ".join(f"p{n}: [0, 1, 2]" for n in range(40)) + "}",
            "over the limit of 2000",
        ),
        ('{{ subgroup_size }}xi32>"', '99999x99999xi32>"', "elements"),
        ("{axis: all}", "{subgroup_size: [4, 8]}", "subgroup_size is a built-in variable"),
        ("counting.ids", "counting.system", "defines no function system"),
        ("expect: nvvm.read.ptx.sreg.tid.{{ axis }}", 'after: "// RUN: touch x"', "FileCheck directive"),
        ("routes: [nvvm]", "routes: [nvvm]\nlet: {a: '{{ b }}', b: '{{ a }}'}\nafter: '{{ a }}'", "itself"),
    ],
)
def test_a_definition_can_neither_escape_nor_exhaust_the_machine(project, monkeypatch, old, new, cause):
    monkeypatch.setattr(capped, "MOST_CPU_SECONDS", 1)
    project.edit(old, new)
    with pytest.raises(Mistakes, match=rf"thread_id\.yaml:\d+: .*{cause}"):
        digests(project)
