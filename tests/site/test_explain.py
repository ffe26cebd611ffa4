import pytest

from gpuspec.lookup import report
from gpuspec.lookup.explain import explain
from gpuspec.lookup.library import Library
from gpuspec.lookup.rules import rules_of
from gpuspec.paths import OPDEFS

SUBJECTS = ["gpu.shuffle", "gpu.subgroup_broadcast", "gpu.launch_func", "transform.gpu.map_forall_to_blocks"]


@pytest.fixture(scope="module")
def library():
    return Library(OPDEFS, SUBJECTS)


def rules(found):
    return [f"{refusal.case.subject}#{refusal.case.scenario}" for refusal in found.refusals]


@pytest.mark.parametrize("subject", ["gpu.shuffle", "transform.gpu.map_forall_to_blocks"])
def test_the_error_of_each_rule_leads_back_to_it(library, subject):
    refused = [rule for rule in rules_of(library, subject) if rule.refusal]
    assert refused
    for rule in refused:
        found = explain(library, "\n".join(f"a.mlir:1:2: {error}" for error in rule.refusal.errors))
        assert any(each.exact and f"{subject}#{rule.name}" in rules(each) for each in found), rule.name


def test_other_types_and_names_do_not_matter(library):
    (typed,) = explain(library, "'gpu.shuffle' op operand #2 must be 32-bit signless integer, but got 'f64'")
    assert rules(typed) == ["gpu.shuffle#operand-width"]
    (named,) = explain(library, "error: 'gpu.launch_func' op kernel function '@a::@b' is undefined")
    assert rules(named)[0] == "gpu.launch_func#kernel-exists"


def test_an_error_of_another_op_is_not_explained(library):
    (found,) = explain(library, "error: 'arith.addi' op requires zero regions")
    assert not found.refusals and not found.entries


def test_a_missing_lowering_leads_to_its_entry(library):
    (found,) = explain(library, "error: failed to legalize operation 'gpu.subgroup_broadcast'")
    assert found.entries and not found.refusals


def test_the_command_reads_a_pipe_and_shows_the_mend(project):
    done = project.gpuspec(
        "explain", input="error: custom op 'gpu.thread_id' expected it to be one of: x, y, z"
    )
    assert done.returncode == 0 and "Rule gpu.thread_id#known-axis" in done.said
    assert done.said.endswith("Accepted:\n  %id = gpu.thread_id x\n")
    assert project.gpuspec("explain", "nothing of the kind").returncode == 1
    assert project.gpuspec("explain", input="").returncode == 2


def test_the_output_of_a_compiler_that_succeeded_is_no_error(project):
    done = project.gpuspec("explain", input="module {\n}\n")
    assert (done.returncode, done.stdout) == (0, "The compiler gave no error.\n")


def test_an_error_that_no_rule_gives_is_answered_with_the_form_of_the_op_on_its_line(library):
    error = "a.mlir:3:9: error: use of value '%i' expects different type than prior uses: 'i32' vs 'index'"
    (found,) = explain(library, f"{error}\n  %r, %p = gpu.shuffle xor %v, %i, %w : f32")
    assert "offset: " in "\n".join(report.explanation(library, found)).partition("gpu.shuffle is written")[2]
