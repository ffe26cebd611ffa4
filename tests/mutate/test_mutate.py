import re
import shutil
import subprocess
import sys

import pytest

from gpuspec.paths import OPDEFS

READ = "nvvm.read.ptx.sreg.tid"
WRONG_AXIS = f"neighbour/gpu.thread_id/nvvm/{READ}.x>{READ}.y"


@pytest.fixture
def lane(project):
    shutil.copytree(OPDEFS / "mutations", project.opdefs / "mutations")
    project.edit("results:", "enums: {Dimension: {x: First., y: Second., z: Third.}}\nresults:")
    listing(project)
    return project


def listing(project, *faults):
    entries = f"{{harmless: {{reason: It does no harm., faults: {list(faults)}}}}}" if faults else "{}"
    project.write("opdefs/mutations/equivalent.yaml", f"format: 1\nequivalent: {entries}\n")


def reported(done, word):
    return re.findall(rf"(?m)^{word} (\S+)$", done.stdout)


def rows(done):
    found = re.findall(r"(?m)^(\w+)((?: +\d+){4})$", done.stdout)
    return {kind: [int(count) for count in counts.split()] for kind, counts in found}


def test_a_fault_survives_only_where_the_definition_does_not_check(lane):
    strong = lane.gpuspec("mutate", "-j1")
    assert WRONG_AXIS not in reported(strong, "SURVIVED")
    assert all(rows(strong)[kind][1] for kind in ("printer", "verifier", "neighbour", "kernel"))
    # Nothing checks the extension to 64 bits.
    assert "neighbour/gpu.thread_id/nvvm/llvm.sext>llvm.zext" in reported(strong, "SURVIVED")

    lane.edit("tid.{{ axis }}", "tid")
    weak = lane.gpuspec("mutate", "-j1")
    assert WRONG_AXIS in reported(weak, "SURVIVED")
    assert weak.returncode == 1


def test_scaffolding_is_left_alone(lane):
    survivors = reported(lane.gpuspec("mutate", "-j1"), "SURVIVED")
    assert survivors
    assert not [fault for fault in survivors if re.search("store|insertvalue|extractvalue", fault)]


def test_a_kernel_fault_survives_a_reference_that_asks_too_little(lane):
    one_thread = "kernel/gpu.thread_id/writes/skipped/one-thread"
    assert one_thread not in reported(lane.gpuspec("mutate", "-j1"), "SURVIVED")
    lane.write(
        "opdefs/gpu/reference/counting.py",
        """\
        import numpy as np

        def ids(subgroup_size):
            return {"out": np.ma.masked_equal(np.arange(subgroup_size), 0)}
        """,
    )
    assert one_thread in reported(lane.gpuspec("mutate", "-j1"), "SURVIVED")


def test_a_check_that_no_case_tries_survives(lane):
    lane.edit("context: kernel\nroutes", "traits: [Terminator]\ncontext: kernel\nroutes")
    assert "verifier/gpu.thread_id/trait:Terminator" in reported(lane.gpuspec("mutate", "-j1"), "SURVIVED")


def test_the_list_of_equivalents_must_be_exact(lane):
    survivors = reported(lane.gpuspec("mutate", "-j1"), "SURVIVED")
    listing(lane, *survivors)
    exact = lane.gpuspec("mutate", "-j1")
    assert (exact.returncode, rows(exact)["total"][2:]) == (0, [len(survivors), 0])

    listing(lane, *survivors, WRONG_AXIS, "drop/nothing")
    stale = lane.gpuspec("mutate", "-j1", "--backend", "default")
    assert (reported(stale, "CAUGHT"), reported(stale, "GONE")) == ([WRONG_AXIS], ["drop/nothing"])
    assert stale.returncode == 1


def test_a_case_that_fails_anyway_catches_nothing(lane):
    lane.edit("tid.{{ axis }}", "ctaid.{{ axis }}")
    done = lane.gpuspec("mutate", "-j1")
    assert "gpu.thread_id/lowering/nvvm/axis=x" in reported(done, "FAILS")
    assert done.returncode == 1


def test_a_seed_fixes_the_sample(lane):
    lane.edit("tid.{{ axis }}", "tid")
    one, again, other = (lane.gpuspec("mutate", "--sample", 12, "--seed", seed) for seed in (1, 1, 2))
    assert 0 < rows(one)["total"][0] <= 12
    assert (rows(one), reported(one, "SURVIVED")) == (rows(again), reported(again, "SURVIVED"))
    assert (rows(one), reported(one, "SURVIVED")) != (rows(other), reported(other, "SURVIVED"))


def test_a_mistake_in_the_list_names_its_line(lane):
    lane.write("opdefs/mutations/equivalent.yaml", "format: 1\nequivalent:\n  bare: {faults: a/b}\n")
    done = lane.gpuspec("mutate")
    assert done.returncode == 2
    assert re.search(r"equivalent.yaml:3.*reason", done.said)


def test_the_suite_catches_a_seeded_sample():
    """A subject from each family, since finding the faults costs as much as running the cases."""
    subjects = [
        *("gpu.shuffle", "gpu.all_reduce", "gpu.barrier", "gpu.block_dim", "gpu.alloc", "gpu.launch_func"),
        *("gpu.spmv", "gpu.subgroup_mma_compute", "gpu.object", "gpu-kernel-outlining"),
        *("transform.gpu.map_nested_forall_to_threads", "gpu.mask"),
    ]
    command = [sys.executable, "-m", "gpuspec", "mutate", *subjects, "--sample", "400", "--seed", "0"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(rows(done)) == 8
    assert rows(done)["total"][1] > 300
