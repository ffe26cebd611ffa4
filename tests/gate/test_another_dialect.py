"""The package is not tied to gpu: nvgpu ops go from import to passing cases and to pages."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from gpuspec.paths import OPDEFS

FIXTURE = Path(__file__).with_name("nvgpu")
OPS = ["nvgpu.device_async_create_group", "nvgpu.device_async_wait"]


@pytest.fixture
def opdefs(tmp_path):
    shutil.copytree(FIXTURE / "tablegen", tmp_path / "opdefs/tablegen")
    for shared in ("contexts", "routes"):
        shutil.copytree(OPDEFS / shared, tmp_path / "opdefs" / shared)
    (tmp_path / "opdefs/constraints").mkdir()
    shutil.copy(OPDEFS / "constraints/attributes.yaml", tmp_path / "opdefs/constraints")
    return tmp_path / "opdefs"


def written_over(draft, written):
    if not (isinstance(draft, dict) and isinstance(written, dict)):
        return written
    return draft | {key: written_over(draft.get(key), value) for key, value in written.items()}


def test_two_ops_from_import_to_passing_cases_and_pages(gpuspec, include, opdefs, tmp_path):
    assert gpuspec("import", include, *OPS, "--opdefs", opdefs).returncode == 0
    unwritten = gpuspec("check", "--opdefs", opdefs)
    assert unwritten.returncode == 2 and "summary: this is placeholder text" in unwritten.said

    for name, written in yaml.safe_load((FIXTURE / "written.yaml").read_text()).items():
        merged = written_over(yaml.safe_load((opdefs / name).read_text()), written)
        (opdefs / name).write_text(yaml.safe_dump(merged, sort_keys=False))
    checked = gpuspec("check", *OPS, "--tablegen", include, "--opdefs", opdefs)
    assert checked.returncode == 0, checked.said

    backend, results = tmp_path / "plain.yaml", tmp_path / "results/plain.json"
    backend.write_text("format: 1\ntitle: No device\n")
    ran = gpuspec("run", "-j1", "--opdefs", opdefs, "--backend", backend, "--json", results)
    assert ran.returncode == 0, ran.said
    assert {(r["subject"], r["kind"], r["status"]) for r in json.loads(results.read_text())["results"]} == {
        (op, kind, "pass") for op in OPS for kind in ("round-trip", "invalid", "lowering")
    }

    options = [
        "--opdefs",
        opdefs,
        "--backend",
        backend,
        "--results",
        results.parent,
        "--out",
        tmp_path / "docs",
    ]
    built = gpuspec("docs", "-j1", *options)
    assert built.returncode == 0, built.said
    pages = [page.read_text() for page in (tmp_path / "docs/site").rglob("*.html")]
    for prose in ("How many batches may still be under way", "The copies in the batch"):
        assert any(prose in page for page in pages)


def test_a_whole_dialect_is_drafted_once_and_agrees_with_tablegen(gpuspec, include, opdefs):
    first = gpuspec("import", include, "--opdefs", opdefs)
    assert first.returncode == 0 and "left for you" not in first.said, first.said
    for draft in (
        "rcp",
        "rcp_rounding_mode",
        "type_device_async_token",
        "passes/nvgpu-optimize-shared-memory",
    ):
        assert f"drafted nvgpu/{draft}.yaml" in first.stdout
    assert "Nothing differs" in gpuspec("import", include, "--opdefs", opdefs).stdout


def test_an_unknown_subject_is_refused(gpuspec, include, opdefs):
    done = gpuspec("import", include, "nvgpu.nothing", "--opdefs", opdefs)
    assert done.returncode == 2 and "nvgpu.nothing" in done.stderr
