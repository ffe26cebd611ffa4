"""The gate after a change to definitions, to backend files and to the compiler."""

import os
import re
import subprocess

import pytest

from gpuspec.gate.affected import edited
from gpuspec.spec.load import read_folder

OP = "gpu.thread_id"
COMPILED = ("--kind", "round-trip,invalid,lowering")


def cases_run(done):
    return int(re.search(r"Cases run: (\d+)", done.stdout)[1])


def test_prose_runs_nothing(repository):
    repository.edit("Counts from zero.", "It counts from zero.")
    done = repository.gate()
    assert (done.returncode, cases_run(done), done.findings) == (0, 0, [])


def test_an_edited_op_that_the_compiler_lacks_is_said_not_to_have_run(repository):
    repository.edit("kind: op\n", "kind: op\nsince: 23\n")
    repository.commit()
    repository.edit("sreg.tid", "sreg.ntid")
    done = repository.gate()
    assert (done.returncode, cases_run(done), done.found) == (0, 0, {("Not run", OP, False)})


def test_an_op_that_leaves_the_release_changes_its_rules_and_strands_its_globs(repository):
    repository.expect(
        f"unsupported: {{z: {{reason: None., seen: {{cases: {OP}/invalid, stage: s, symptom: x}}}}}}"
    )
    repository.commit()
    repository.edit("kind: op\n", "kind: op\nuntil: 21\n")
    done = repository.gate()
    assert {("Rule changed", OP, True), ("Stale expectation", "backend.yaml", True)} <= done.found


def test_a_program_that_no_device_here_would_run_must_still_parse(repository):
    repository.edit("    reference:", "    needs: cluster\n    reference:")
    repository.commit()
    repository.edit("memref.store", "memref.{{ 'stor' if route == 'nvvm' else 'store' }}")
    done = repository.gate()
    assert (done.returncode, done.found) == (1, {("Untested", "thread_id.yaml", True)})
    assert "memref.stor" in done.stdout
    repository.edit("kind: op\n", "kind: op\ngaps: {execution/ids: The verifier is wrong.}\n")
    assert repository.gate().returncode == 0


def test_a_link_to_no_definition_is_refused(repository):
    repository.edit("kind: op\n", "kind: op\nsee: gpu.thread_di\n")
    done = repository.gate()
    assert done.returncode == 2
    assert "there is no definition gpu.thread_di" in done.stderr


def test_a_case_that_is_gone_is_reported(repository):
    repository.edit("    reference:", "    routes: nvvm\n    reference:")
    done = repository.gate()
    assert (done.returncode, done.found) == (0, {("Case removed", f"{OP}/execution/ids", False)})


@pytest.mark.parametrize("change", ["needs", "workaround"])
def test_a_listed_case_that_stops_reaching_the_device_is_reported(repository, change):
    entry = f"""\
        unsupported:
          no-ctpop:
            reason: There is no pattern.
            seen:
              cases: {OP}/execution
              stage: lower
              symptom: failed to legalize
        """
    workaround = "      workaround: {name: drop, before: lower, do: {find: .*ctpop.*}}"
    repository.edit("      %word =", "      %wide = arith.index_cast %id : index to i64\n      %word =")
    repository.edit("      %word =", "      %bits = math.ctpop %wide : i64\n      %word =")
    repository.expect(entry + workaround)
    repository.commit()
    if change == "needs":
        repository.edit("    reference:", "    needs: mma:16x16x16:f16:f32\n    reference:")
    else:
        repository.expect(entry)
    assert repository.gate().found == {("Newly unsupported or waived", f"{OP}/execution/ids", False)}


@pytest.mark.parametrize("imported", ["gone", "counting"])
def test_a_reference_with_a_broken_import_is_a_mistake_on_either_side(repository, imported):
    module = repository.opdefs / "gpu/reference/counting.py"
    sound = module.read_text()
    module.write_text(f"from .{imported} import ids\n{sound}")
    assert repository.gate().returncode == 2
    repository.commit()
    module.write_text(sound)
    assert repository.gate().found == {("Base not compared", "base", True)}


def test_a_missing_compiler_or_device_gives_no_pass_though_no_case_needs_it(repository):
    assert repository.gate("--opt", "/absent").returncode == 3
    repository.backend.write_text(repository.backend.read_text().replace("lvp_icd", "absent"))
    repository.commit()
    assert (repository.gate().returncode, repository.gate(*COMPILED).returncode) == (3, 0)


def test_a_definition_that_loses_its_execution_cases_blocks(repository):
    repository.definition.write_text(repository.definition.read_text().partition("execution:")[0])
    done = repository.gate()
    assert done.returncode == 1
    assert done.found == {
        ("Untested", "thread_id.yaml", True),
        ("Case removed", f"{OP}/execution/ids", False),
    }


def test_an_op_that_another_no_longer_covers_blocks(repository):
    other = repository.definition.read_text().partition("execution:")[0].replace("thread_id", "block_id")
    repository.write("opdefs/gpu/block_id.yaml", other.replace("sreg.tid", "sreg.ctaid"))
    repository.edit("      %word =", "      %block = gpu.block_id x\n      %word =")
    repository.edit("    reference:", "    covers: gpu.block_id\n    reference:")
    repository.commit()
    repository.edit("    covers: gpu.block_id\n", "")
    assert repository.gate(*COMPILED).found == {("Untested", "block_id.yaml", True)}


def test_the_base_finds_a_compiler_that_its_backend_file_names_by_a_relative_path(repository, debian):
    repository.script(f'exec {debian}/mlir-opt "$@"')
    repository.expect("compiler: {opt: ./fake opt}")
    repository.commit()
    repository.edit("axis: [x, y]", "axis: [x, y, z]")
    done = repository.gate(*COMPILED)
    assert (done.returncode, done.findings) == (0, [])
    assert "fake opt" in done.stdout


def test_backend_files_that_read_alike_in_two_folders_are_two_compilers(repository, debian):
    repository.script(f'exec {debian}/mlir-opt "$@"')
    repository.expect("compiler: {opt: ./fake opt}")
    repository.commit()
    other = repository.write("other/backend.yaml", repository.backend.read_text())
    faulty = f'#!/bin/bash\nset -o pipefail\n{debian}/mlir-opt "$@" | sed s/tid/ctaid/'
    repository.write("other/fake opt", faulty).chmod(0o755)
    done = repository.gate("--kind", "lowering", "--backend", other, "--base-backend", repository.backend)
    assert done.returncode == 1
    assert ("Lowering changed", f"{OP}/lowering/nvvm/axis=x", True) in done.found


@pytest.mark.parametrize("need", ["cluster", "mma:16x16x16:f16:f32"], ids=["route", "device"])
def test_a_case_that_cannot_be_executed_is_reported_only_when_that_is_new(repository, need):
    repository.edit("    reference:", f"    needs: {need}\n    reference:")
    assert repository.gate().found == {("Newly unsupported or waived", f"{OP}/execution/ids", False)}
    repository.commit()
    repository.edit("%word", "%number")
    done = repository.gate()
    assert (cases_run(done), done.found) == (1, set())


def test_only_changed_cases_run_and_a_failure_is_annotated(repository):
    repository.edit("sreg.tid", "sreg.ctaid")
    done = repository.gate("--annotations", "notes", "--summary", "summary.md")
    assert (done.returncode, cases_run(done)) == (1, 2)
    assert done.found == {("Now fails", f"{OP}/lowering/nvvm/axis={axis}", True) for axis in "xy"}
    assert (repository.root / "summary.md").read_text() == done.stdout
    line = repository.definition.read_text().splitlines().index("  nvvm:") + 1
    assert f"::error file=opdefs/gpu/thread_id.yaml,line={line}," in (repository.root / "notes").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "reached"),
    [
        ("gpu/parts/shared.yaml", "Shared.", "Other.", {"gpu.heir"}),
        ("gpu/reference/counting.py", "np.arange", "np.ones", {OP}),
        ("contexts/launched-kernel.yaml", "format: 1", "format: 1\nfunction: kernel", {OP}),
        ("constraints/types.yaml", "says: index,", "says: an index,", {OP}),
        ("routes/nvvm.yaml", "sm_90", "sm_80", {OP, "gpu.heir"}),
        ("gpu/thread_id.yaml", "format: 1", "# A comment.\nformat: 1", set()),
    ],
)
def test_shared_files_reach_the_definitions_that_use_them(project, file, old, new, reached):
    project.write("opdefs/gpu/parts/shared.yaml", "summary: Shared.")
    project.write("opdefs/gpu/heir.yaml", "{name: gpu.heir, extends: shared}")
    base = project.root / "base"
    subprocess.run(["cp", "-r", project.opdefs, base], check=True)
    text = (project.opdefs / file).read_text()
    assert old in text
    (project.opdefs / file).write_text(text.replace(old, new))
    assert edited(read_folder(base), read_folder(project.opdefs)) == reached


@pytest.mark.parametrize(
    ("old", "new", "category", "rules"),
    [
        ("  known-axis:", "  named-axis:", "Rule removed", ["known-axis"]),
        ("{axis: w}", "{axis: v}", "Rule changed", ["known-axis"]),
        ("is: Index", "is: AnyType", "Rule removed", ["result-id"]),
    ],
)
def test_a_lost_or_altered_rule_blocks(repository, old, new, category, rules):
    repository.edit(old, new)
    done = repository.gate(*COMPILED)
    assert (done.returncode, done.found) == (1, {(category, f"{OP}#{rule}", True) for rule in rules})


def test_an_acknowledgement_accepts_one_change_and_no_later_one(repository):
    repository.edit("{axis: w}", "{axis: [w, v]}")
    assert repository.gate(*COMPILED).returncode == 0
    repository.edit("x, y or z.", "x or y.")
    offered = re.search(r"```yaml\n(.*?)```", repository.gate(*COMPILED).stdout, re.DOTALL)[1]
    file = repository.write("conformance/acknowledged.yaml", offered)
    assert repository.gate(*COMPILED).returncode == 2
    file.write_text(file.read_text().replace("TODO", "There is no depth."))
    done = repository.gate(*COMPILED)
    assert done.returncode == 0 and "There is no depth." in done.stdout
    repository.edit("x or y.", "x.")
    assert repository.gate(*COMPILED).returncode == 1


def test_a_removed_definition_blocks(repository):
    repository.definition.unlink()
    assert repository.gate(*COMPILED).found == {("Rule removed", OP, True)}


def test_a_new_waiver_is_reported_and_its_cases_run(repository):
    repository.edit("sreg.tid", "sreg.ctaid")
    repository.commit()
    seen = "{cases: gpu.(thread|block)_id/lowering/nvvm/axis=y, stage: expect, symptom: ctaid}"
    repository.expect(f"unsupported:\n  no-y: {{reason: Flat., seen: {seen}}}")
    done = repository.gate()
    assert (done.returncode, cases_run(done)) == (0, 1)
    assert done.found == {("Newly unsupported or waived", f"{OP}/lowering/nvvm/axis=y", False)}


def test_a_base_that_cannot_be_read_blocks_and_all_of_the_head_runs(repository):
    repository.edit("kind: op", "kind: opp")
    repository.commit()
    repository.edit("kind: opp", "kind: op")
    done = repository.gate(*COMPILED)
    assert done.found == {("Base not compared", "base", True)} and cases_run(done) > 5


def test_an_unknown_base_is_refused(repository):
    done = repository.gpuspec("gate", "--base", "nowhere")
    assert done.returncode == 2 and "no such commit" in done.stderr


def altered(repository, debian, before="", after="", first=""):
    """The real compiler, behind edits to the text that it reads and to the text that it prints."""
    return repository.script(
        f'input=$(mktemp); trap \'rm -f "$input" "$input.out"\' EXIT; cat > "$input"\n{first}\n'
        f'head -c2 "$input" | grep -q ML || sed -i -E \'{before}\' "$input"\n'
        f'{debian}/mlir-opt "$@" < "$input" > "$input.out"; status=$?\n'
        f'case "$*" in *emit-bytecode*) cat "$input.out";; *) sed -E \'{after}\' "$input.out";; esac\n'
        "exit $status"
    )


def test_one_compiler_reached_in_two_ways_shows_no_difference(repository, debian):
    done = repository.gate("--opt", debian / "mlir-opt", "--base-backend", repository.backend)
    assert (done.returncode, done.findings) == (0, []) and cases_run(done) > 5


def test_each_kind_of_change_in_behaviour_has_a_reproducer(repository, debian):
    before = r"s/thread_id y/thread_id q/; s/thread_id w/thread_id z/"
    head = altered(repository, debian, before, r"s/sreg.tid.x/sreg.tid.z/")
    done = repository.gate("--base-opt", debian / "mlir-opt", "--opt", head, *COMPILED)
    assert done.returncode == 1
    assert done.found == {
        ("Syntax changed", f"{OP}/round-trip/form/axis=y", True),
        ("Now refused", f"{OP}/lowering/nvvm/axis=y", True),
        ("Now accepted", f"{OP}/invalid/known-axis/axis=w", True),
        ("Lowering changed", f"{OP}/lowering/nvvm/axis=x", True),
    }
    by_category = {finding["category"]: finding for finding in done.findings}
    assert by_category["Now accepted"]["rules"] == [f"{OP}#known-axis"]
    compilers = os.environ | {"BASE": str(debian / "mlir-opt"), "HEAD": str(head)}
    again = by_category["Lowering changed"]["reproducer"]
    printed = subprocess.run(["bash", "-c", again], env=compilers, capture_output=True, text=True).stdout
    assert re.findall(r"sreg\.tid\.(\w)", printed) == ["x", "z"]


def test_a_compiler_that_is_killed_on_the_bases_bytecode_is_no_verdict(repository, debian):
    head = repository.script(
        f'f=$(mktemp "{repository.root}/in.XXXX"); cat > "$f"\n'
        f'grep -aq "MLIR22" "$f" && grep -aq thread_id "$f" && kill -KILL $$\n'
        f'exec {debian}/mlir-opt "$@" < "$f"'
    )
    done = repository.gate("--base-opt", debian / "mlir-opt", "--opt", head, "--kind", "round-trip")
    assert (done.returncode, "Old IR unreadable" in done.stdout) == (3, False)


def test_a_changed_result_is_found_on_the_device(repository, debian):
    head = altered(repository, debian, "s/gpu.thread_id x/gpu.block_id x/")
    done = repository.gate("--base-opt", debian / "mlir-opt", "--opt", head, "--kind", "execution")
    assert (done.returncode, done.found) == (1, {("Result changed", f"{OP}/execution/ids", True)})


def test_the_head_reads_the_bytecode_that_the_base_wrote(repository, debian):
    """The base has a format of its own, with one more byte after the magic number."""
    write = f'{debian}/mlir-opt "$@" < "$input" | LC_ALL=C sed "1s/R/R!/"; exit'
    read = 'LC_ALL=C sed -i -E "1s/^(ML.R)!/\\1/" "$input"'
    base = altered(repository, debian, first=f'case "$*" in *emit-bytecode*) {write};; esac; {read}')
    done = repository.gate("--base-opt", base, "--kind", "round-trip")
    assert done.returncode == 1
    assert {(f["category"], f["cause"][:9]) for f in done.findings} == {("Old IR unreadable", "bytecode:")}


def test_what_the_base_could_not_read_back_is_not_held_against_the_head(repository, debian):
    base = altered(repository, debian, after=r"s/= gpu.thread_id +y/= gpu.thread_id q/")
    done = repository.gate("--base-opt", base, "--kind", "round-trip")
    assert (done.returncode, done.found) == (0, {("Syntax changed", f"{OP}/round-trip/form/axis=y", False)})


def test_a_removed_pass_is_named_and_so_is_the_entry_that_excuses_it(repository, debian):
    head = repository.script(
        f"""exec bash -c '{debian}/mlir-opt "${{@//convert-gpu-to-nvvm/gone}}"' - "$@" """
    )
    seen = "{cases: gpu.thread_id/lowering, stage: lower, symptom: registered pass}"
    repository.expect(f"unsupported:\n  no-nvvm: {{reason: Not built., seen: {seen}}}")
    done = repository.gate("--base-opt", debian / "mlir-opt", "--opt", head, "--kind", "lowering")
    assert done.returncode == 0
    assert re.search(r"### Pass removed\s+2 . `gone` .*, listed as `no-nvvm`", done.stdout)


def test_a_form_that_only_the_head_has_is_now_accepted(repository, debian):
    base = altered(repository, debian, "s/thread_id z/thread_id q/")
    repository.edit("axis: [x, y]", "axis: [x, y, z]")
    done = repository.gate("--base-opt", base, "--kind", "round-trip")
    assert (done.returncode, done.found) == (0, {("Now accepted", f"{OP}/round-trip/form/axis=z", False)})


def test_a_new_crash_blocks_and_a_printer_that_only_adds_words_does_not(repository, debian):
    crash = 'grep -q "thread_id w" "$input" && kill -SEGV $$'
    head = altered(repository, debian, after=r"s/(gpu.module @kernels) \{/\1 attributes {} {/", first=crash)
    done = repository.gate("--base-opt", debian / "mlir-opt", "--opt", head, "--kind", "round-trip,invalid")
    assert done.found == {
        ("Now crashes", f"{OP}/invalid/known-axis/axis=w", True),
        ("Syntax changed", f"{OP}/round-trip/form", False),
        ("Syntax changed", f"{OP}/round-trip/form/axis=y", False),
    }
    assert "2 × `gains attributes`" in done.stdout  # noqa: RUF001


def test_drift_from_tablegen_blocks(repository, include):
    source = "{file: mlir/Dialect/GPU/IR/GPUOps.td, names: gpu.thread_id, folder: gpu}"
    repository.write("opdefs/tablegen/gpu.yaml", f"format: 1\nsources: [{source}]")
    done = repository.gate("--tablegen", include)
    assert (done.returncode, done.found) == (1, {("Differs from TableGen", OP, True)})
    assert "attributes.upper_bound" in done.stdout
