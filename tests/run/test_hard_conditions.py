import json
import os
import resource
import signal
import subprocess
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from gpuspec.cache import cache_dir
from gpuspec.cli import bundle
from gpuspec.device.isolation import Death
from gpuspec.errors import BadInput, CouldNotRun
from gpuspec.run.plan import plan
from gpuspec.run.result_file import read_results
from gpuspec.run.selection import Selection
from gpuspec.run.suite import Run
from gpuspec.spread import spread


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (None, "no such program"),
        ("echo hello", "does not print the module"),
        ("exit 0", "does not print the module"),
        ("exit 1", "refuses a one-line module"),
        ("cat", "exits 0 on text that is not IR"),
        ("exec yes", "printed more than"),
        ("sleep 600", "no answer in"),
        ("kill -KILL $$", "SIGKILL"),
    ],
)
def test_a_program_that_is_no_compiler_gives_no_verdict(project, body, cause):
    project.expect(f"timeout: {30 if body == 'exec yes' else 1}")
    done = project.gpuspec("run", "--opt", project.script(body) if body else "/absent/mlir-opt")
    assert done.returncode == 3
    assert cause in done.stderr


def test_a_compiler_that_ignores_its_flags_passes_no_round_trip_and_no_lowering(project, debian):
    opt, out = project.script(f"exec {debian}/mlir-opt"), project.root / "out.json"
    project.gpuspec("run", "--opt", opt, "--kind", "round-trip,lowering", "--json", out)
    assert {result.status for result in read_results(out).results} == {"fail"}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--filter", "nothing-at-all"], 3, "no case matches"),
        (["--filter", "("], 2, "not a regular expression"),
        (["--kind", "lowerin"], 2, "the kinds are"),
        (["gpu.absent"], 2, "no definition is named"),
        (["--backend", "absent"], 2, "neither a file nor"),
    ],
)
def test_a_run_of_nothing_is_never_a_pass(project, arguments, status, cause):
    done = project.gpuspec("run", *arguments)
    assert done.returncode == status
    assert cause in done.stderr


def test_a_missing_device_gives_no_verdict(project):
    project.backend.write_text(project.backend.read_text().replace("lvp_icd", "absent"))
    done = project.gpuspec("run")
    assert done.returncode == 3
    assert "cannot open the vulkan device" in done.stderr


def test_the_device_opens_for_a_user_with_no_runtime_folder(project):
    environment = os.environ | {"XDG_RUNTIME_DIR": str(project.root / "absent")}
    assert project.gpuspec("run", "--kind", "execution", env=environment).returncode == 0


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def hears():
    """A background job inherits ignored signals."""
    for cause in (signal.SIGINT, signal.SIGHUP):
        signal.signal(cause, signal.SIG_DFL)


def alive(processes):
    _, left = psutil.wait_procs(processes, timeout=0)
    return [process for process in left if process.is_running() and process.status() != "zombie"]


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "worker"])
def test_a_broken_run_keeps_its_results_and_leaves_no_process(project, debian, how):
    """The compiler stalls on lowering, so only the round trips end."""
    stalled, out = project.root / "stalled", project.root / "out.json"
    opt = project.script(
        f'case "$1" in *gpu-to-nvvm*) sleep 3; touch "{stalled}"; sleep 600;; esac\n{debian}/mlir-opt "$@"'
    )
    command = project.command("run", "--opt", opt, "--kind", "lowering,round-trip", "-j4", "--json", out)
    run = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=hears)
    wait_for(stalled.exists)
    family = run.children(recursive=True)
    if how == "worker":
        next(p for p in family if any(child.name() == "fake opt" for child in p.children())).kill()
    else:
        run.send_signal(signal.Signals[how])
    said = run.communicate(timeout=60)[0]
    assert run.returncode == 3
    assert ("was killed" if how == "worker" else "Interrupted") in said
    kept = read_results(out)
    assert (kept.header["complete"], {result.kind for result in kept.results}) == (False, {"round-trip"})
    wait_for(lambda: not alive(family))


def test_a_full_disk_keeps_the_old_result_file_whole_and_under_another_name(project):
    out = project.write("results/out.json", "earlier")

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    done = project.gpuspec("run", "--kind", "invalid", "--json", out, preexec_fn=little_room)
    assert done.returncode == 3
    assert f"{out}: File too large" in done.stderr
    assert [(file.name, file.read_text()) for file in out.parent.iterdir()] == [
        ("out.json.previous", "earlier")
    ]


def test_a_temporary_folder_that_fills_up_gives_no_verdict(project, monkeypatch):
    room = iter([1 << 30, 1 << 30, 1 << 30, 0])
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=next(room)))
    run = Run(plan(Selection(project.opdefs, str(project.backend), kinds=["round-trip"])), workers=1)
    with pytest.raises(CouldNotRun, match="less than 16 MiB free"):
        run.execute()
    assert (len(run.results), run.complete) == (1, False)


def test_a_run_that_cannot_start_leaves_no_old_verdict_in_place(project):
    out = project.write("out.json", "earlier")
    assert project.gpuspec("run", "--opt", "/absent", "--json", out).returncode == 3
    assert not out.exists()


def test_a_limit_on_file_sizes_does_not_stop_another_compiler(project, debian):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
    done = project.gpuspec("run", "--kind", "invalid", "--opt", debian / "mlir-opt", preexec_fn=limit)
    assert done.returncode == 0


def test_a_full_standard_output_is_named(project):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(project.command("show"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (3, 1, True)


@pytest.mark.parametrize(("way", "status"), [("kill -KILL $$", 3), ("exit 0", 1)])
def test_bundle_does_not_succeed_with_a_compiler_that_breaks_later(project, debian, way, status):
    opt = project.script(f'case "$1" in *spirv*) {way};; esac; exec {debian}/mlir-opt "$@"')
    assert project.gpuspec("bundle", project.root / "b.py", "--opt", opt).returncode == status


def test_a_worker_that_is_killed_costs_only_its_item():
    def work(item):
        return os.kill(os.getpid(), signal.SIGKILL) if item == 2 else b"x" * (item << 20)

    answers = spread(work, range(6), 2)
    assert answers.pop(2) == Death("error", "killed by SIGKILL")
    assert [len(answer) >> 20 for answer in answers] == [0, 1, 3, 4, 5]


def test_a_damaged_cache_or_a_moved_reference_changes_no_verdict(project):
    (cache := project.root / "cache").mkdir()
    (cache / "prefixes").symlink_to(cache_dir() / "prefixes")
    environment = os.environ | {"GPUSPEC_CACHE": str(cache)}
    assert project.gpuspec("run", env=environment).returncode == 0
    (project.opdefs / "gpu").rename(project.opdefs / "moved")
    assert project.gpuspec("run", env=environment).returncode == 0
    for damage in ((b"gpu", b"\xff\xfe\xfd"), (b"sreg.tid", b"sreg.did")):  # The second still unpickles.
        for file in [
            f for shelf in ("yaml", "models", "templates", "cases") for f in cache.glob(f"{shelf}/*")
        ]:
            file.write_bytes(file.read_bytes().replace(*damage))
        assert project.gpuspec("run", env=environment).returncode == 0


def test_other_bindings_on_the_path_do_not_pass_for_the_embedded_compiler(project):
    (project.root / "mlir").symlink_to(Path(find_spec("mlir.ir").origin).parent)
    done = project.gpuspec("run", "--kind", "invalid", env=os.environ | {"PYTHONPATH": str(project.root)})
    assert done.returncode == 3
    assert "take it off PYTHONPATH" in done.stderr


def test_a_closed_pipe_is_no_verdict(project):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(project.command("run", "--kind", "invalid"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (3, b"")


def test_two_runs_at_once_on_an_empty_cache_agree(project):
    environment = os.environ | {"GPUSPEC_CACHE": str(project.root / "cache")}
    files = [project.root / f"{n}.json" for n in range(2)]
    commands = [project.command("run", "--kind", "round-trip,lowering", "--json", file) for file in files]
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) for command in commands]
    assert [run.wait() for run in runs] == [0, 0]
    assert files[0].read_text() == files[1].read_text()


def test_a_result_file_that_is_cut_short_anywhere_is_refused(project):
    out = project.root / "out.json"
    project.gpuspec("run", "--kind", "round-trip", "--json", out)
    whole = out.read_bytes()
    assert len(read_results(out).results) == len(json.loads(whole)["results"]) == 2
    for length in range(0, len(whole) - 1, 7):
        out.write_bytes(whole[:length])
        with pytest.raises(BadInput, match="truncated"):
            read_results(out)


def test_a_bundle_past_its_limit_is_bad_input_and_leaves_no_file(project, monkeypatch):
    monkeypatch.setattr("gpuspec.device.bundle.MOST_BYTES", 1000)
    file = project.root / "bundle.py"
    with pytest.raises(BadInput, match="split them with a filter"):
        bundle.command(file, str(project.backend), opdefs=project.opdefs)
    assert not file.exists()


def test_a_wrapper_saved_with_crlf_is_not_said_to_be_missing(project):
    wrapper = project.script("exit 0")
    wrapper.write_bytes(wrapper.read_bytes().replace(b"\n", b"\r\n"))
    done = project.gpuspec("run", "--kind", "invalid", "--opt", wrapper)
    assert (done.returncode, "its #! line" in done.stderr) == (3, True)
