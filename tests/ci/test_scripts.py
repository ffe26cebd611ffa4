"""The steps of the workflows, run as the workflows run them, on lavapipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gpuspec.toolchain import install

ROOT = Path(__file__).parents[2]
WORKFLOWS = {file.stem: yaml.safe_load(file.read_text()) for file in (ROOT / ".github/workflows").iterdir()}


@pytest.fixture
def step(project):
    def run(script, *arguments, **options):
        environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "GITHUB_ACTIONS": "true",
            "GITHUB_STEP_SUMMARY": str(project.root / "summary"),
        }
        command = ["bash", ROOT / "ci" / script, *map(str, arguments)]
        return subprocess.run(
            command, cwd=project.root, env=environment, capture_output=True, text=True, **options
        )

    return run


def test_compile_once_run_in_shards_and_report(project, step):
    project.edit("    context: launched-kernel", "    vary: {seed: [1, 2]}\n    context: launched-kernel")
    project.write("ci/devices.txt", "# a comment\nbackend.yaml 2 cpu\n")
    assert step("compile.sh", "--opdefs", project.opdefs, "-j1").returncode == 0
    nothing = step("report.sh")
    assert nothing.returncode == 3 and "no runner reported" in nothing.stdout

    statuses = []
    for job in json.loads(step("matrix.sh").stdout):
        ran = step(project.root / "build/bundles/device.sh", job["backend"], job["shard"], job["shards"])
        assert (ran.returncode, job["label"]) == (0, "cpu"), ran.stdout
        statuses.append(step("report.sh").returncode)
    assert statuses == [3, 0]
    summary = (project.root / "summary").read_text()
    assert "shard 2/2 is missing" in summary and "2 pass" in summary


def test_only_the_annotations_of_the_gate_are_read_as_commands(project, step):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Base"]):
        subprocess.run(["git", "-C", project.root, *words], check=True)
    project.edit("sreg.tid.{{ axis }}", "sreg.ctaid")
    done = step("gate.sh", "HEAD", "--opdefs", project.opdefs, "--backend", project.backend, "-j1")
    stop, _, rest = done.stdout.partition("\n")
    text, _, commands = rest.partition(f"::{stop.removeprefix('::stop-commands::')}::\n")
    assert done.returncode == 1 and "The gate fails" in text
    assert commands.startswith("::error file=opdefs/gpu/thread_id.yaml,line=")
    assert "The gate fails" in (project.root / "summary").read_text()


def test_only_success_passes(step):
    assert step("verdict.sh", "success", "success").returncode == 0
    for results in (["success", "skipped"], ["cancelled"], ["failure", "success"], [""], []):
        assert step("verdict.sh", *results).returncode == 1


def test_an_environment_without_reviewers_keeps_forks_out(step):
    for rules, status in (([{"type": "required_reviewers"}], 0), ([{"type": "wait_timer"}], 1), ([], 1)):
        assert step("reviewed.sh", input=json.dumps({"protection_rules": rules})).returncode == status


def test_device_runners_need_an_environment_and_get_no_permission():
    jobs = [job for workflow in WORKFLOWS.values() for job in workflow["jobs"].values()]
    (job,) = [job for job in jobs if "self-hosted" in job.get("runs-on", "")]
    assert job["environment"] and job["permissions"] == {}
    assert not any("checkout" in each.get("uses", "") for each in job["steps"])


def test_the_required_check_waits_for_every_job():
    jobs = WORKFLOWS["pull-request"]["jobs"]
    assert {*jobs["gate"]["needs"], *jobs["devices"]["needs"], "gate"} == set(jobs)
    assert jobs["gate"]["if"] == "always()"


def test_the_workflows_and_scripts_pass_their_linters():
    tools = install.prefix(["actionlint", "shellcheck"]) / "bin"
    environment = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}"}
    for command in (
        ["actionlint", *ROOT.glob(".github/workflows/*")],
        ["shellcheck", "-x", *ROOT.glob("ci/*.sh")],
    ):
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
