"""diagnostics.txt has a fragment of each error that MLIR 22's dialect and transform ops write by hand."""

from contextlib import closing
from pathlib import Path

from gpuspec.run.interpreter import run_tests
from gpuspec.run.plan import plan
from gpuspec.run.selection import Selection

# docs/manual/coverage.md says why.
UNREACHED = {
    "is not compatible with scalable vector types",
    "expected to belong to a module",
    "only AOp, BOp and COp can be loaded",
    "the target attribute cannot be null",
    "scf.forall with rank >",
}


def test_named_rules_draw_every_error_that_can_be_reached():
    chosen = plan(Selection(kinds=["invalid"]))
    named = [case for case in chosen.cases if case.scenario in chosen.spec.definitions[case.subject].rules]
    with closing(chosen.toolchain):
        traces = run_tests([case.text for case in named], chosen.toolchain)
    said = "".join(trace.diagnostics for trace in traces if trace.outcome.status == "pass")
    fragments = Path(__file__).with_name("diagnostics.txt").read_text().splitlines()
    assert len(fragments) == 95
    assert {fragment for fragment in fragments if fragment not in said} == UNREACHED
