import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuspec.device.verdict import Outcome, Result, Waiver, judge
from gpuspec.gate.expect import draft
from gpuspec.gate.globs import cover
from gpuspec.run.expectations import matches

IDS = [
    f"{op}/lowering/{scenario}{choice}"
    for op in ("a.b", "a.b_c")
    for scenario in ("nvvm", "spirv/any")
    for choice in ["", *(f"/mode={m},type={t}" for m in ("up", "upper") for t in ("i1", "i16", "(a|b)"))]
]


@given(st.sets(st.sampled_from(IDS), min_size=1))
@settings(max_examples=150, derandomize=True, deadline=None)
def test_globs_match_the_failing_cases_and_no_other(failing):
    cases, excepted = map(tuple, cover(failing, sorted(set(IDS) - failing)))
    assert {case for case in IDS if matches(cases, case) and not matches(excepted, case)} == failing


def test_globs_are_few():
    failing = {case for case in IDS if case.endswith("type=i16")}
    assert cover(failing, sorted(set(IDS) - failing)) == (
        ["(a.b|a.b_c)/lowering/nvvm/*,type=i16", "(a.b|a.b_c)/lowering/spirv/any/*,type=i16"],
        [],
    )


@given(st.sampled_from(["fail", "crash", "timeout"]), st.text("ab1 %(.*[{}]\\\n\x1b:", max_size=30))
@settings(max_examples=150, derandomize=True, deadline=None)
def test_a_symptom_explains_the_failure_that_it_came_from(status, detail):
    failed = Result("op/lowering/x", "op", "lowering", "d", status=status, stage="lower", detail=detail)
    ((seen,),) = (entry["seen"] for entry in yaml.safe_load(draft([failed]))["defects"].values())
    assert Waiver("name", "known", seen["stage"], seen["symptom"]).explains(Outcome(status, "lower", detail))


def test_a_symptom_is_not_taken_from_an_entry_that_did_not_fit():
    listed = Waiver("old", "known", "lower", "crash: .*LLVM ERROR: out of memory")
    failed = judge(
        Result("op/lowering/x", "op", "lowering", "d"), Outcome("crash", "lower", "SIGSEGV"), [listed]
    )
    ((seen,),) = (entry["seen"] for entry in yaml.safe_load(draft([failed]))["defects"].values())
    assert seen["symptom"] == "crash: .*SIGSEGV"


def test_a_run_with_the_reviewed_draft_is_green(project, gpuspec, debian):
    edits = "s/thread_id y/thread_id q/; s/thread_id w/thread_id z/; s/%word, %out\\[%id/%word, %out[%zero/"
    edits += "; s/%word = /%zero = arith.constant 0 : index %word = /"
    compiler = project.script(f"LC_ALL=C sed '{edits}' | {debian}/mlir-opt \"$@\"")
    results = project.root / "results.json"
    assert project.gpuspec("run", "-j1", "--opt", compiler, "--json", results).returncode == 1

    drafted = gpuspec("expect", results).stdout
    assert {
        seen["stage"] for entry in yaml.safe_load(drafted)["defects"].values() for seen in entry["seen"]
    } == {
        "custom",
        "refuse",
        "lower",
        "compare",
    }
    project.expect("include: ours.yaml")
    project.write("ours.yaml", drafted)
    assert project.gpuspec("run", "-j1", "--opt", compiler).returncode == 2
    project.write("ours.yaml", drafted.replace("TODO", "Reviewed"))
    assert project.gpuspec("run", "-j1", "--opt", compiler).returncode == 0
    assert project.gpuspec("run", "-j1", "--opt", debian / "mlir-opt").returncode == 1


def test_a_later_draft_does_not_reuse_the_name_of_an_entry():
    failed = Result("op/lowering/x", "op", "lowering", "d", status="fail", stage="lower", detail="bad type")
    (name,) = yaml.safe_load(draft([failed]))["defects"]
    listed = Result("op/lowering/y", "op", "lowering", "d", status="known", waiver=name)
    assert list(yaml.safe_load(draft([failed, listed]))["defects"]) == [f"{name}-2"]


def test_an_entry_that_is_described_twice_names_both_places(project):
    entry = "unsupported: {z: {reason: None., seen: {cases: gpu.thread_id, stage: s, symptom: x}}}\n"
    project.write("more.yaml", f"format: 1\n{entry}")
    project.expect(f"include: more.yaml\n{entry}")
    said = project.gpuspec("run", "--kind", "invalid").stderr
    assert f"more.yaml:2: z is described twice; the other is at {project.backend}:" in said
