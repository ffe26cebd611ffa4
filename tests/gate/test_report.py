import json
from xml.etree import ElementTree

import pytest

from gpuspec.device.results import write_results
from gpuspec.device.verdict import Result
from gpuspec.errors import BadInput
from gpuspec.gate.merge import merge
from gpuspec.run.summary import grouped


def result(name, status="pass", detail=""):
    return Result(f"op/lowering/{name}", "op", "lowering", "d", status=status, stage="lower", detail=detail)


@pytest.fixture
def file(tmp_path):
    def write(name, *results, **header):
        usual = {"suite": "s", "backend": "b", "toolchain": {"name": "opt"}, "device": None, "complete": True}
        write_results(tmp_path / name, usual | header, results or [result(name)])
        return tmp_path / name

    return write


def test_shards_become_one_result_file(gpuspec, file, tmp_path):
    shards = [file(f"{k}", shard=f"{k}/2", device={"name": f"card {k}"}) for k in (1, 2)]
    assert gpuspec("report", *shards, "--json", tmp_path / "all").returncode == 0
    merged = json.loads((tmp_path / "all").read_text())
    assert [r["id"] for r in merged["results"]] == ["op/lowering/1", "op/lowering/2"]
    assert merged["complete"] and "shard" not in merged and merged["other_devices"] == [{"name": "card 2"}]


def test_a_missing_shard_is_no_verdict_in_any_output(gpuspec, file, tmp_path):
    shards = [file("a", shard="1/3"), file("b", shard="1/3"), file("c", shard="3/3")]
    done = gpuspec("report", *shards, "--json", tmp_path / "all", "--junit", tmp_path / "xml")
    assert done.returncode == 3 and "shard 2/3 is missing" in done.stdout
    assert len(ElementTree.parse(tmp_path / "xml").findall(".//error")) == 1
    assert merge([tmp_path / "all"])[0].status == 3


def test_one_backends_shard_does_not_stand_in_for_anothers(file):
    assert [run.status for run in merge([file("a", shard="1/2"), file("b", shard="2/2", backend="c")])] == [
        3,
        3,
    ]


def test_an_incomplete_file_and_a_silent_backend_are_no_verdict(file):
    assert [run.status for run in merge([file("a", complete=False)])] == [3]
    on_device = file("a", device={"name": "card"})
    assert [run.status for run in merge([on_device], ["b", "ours/b.yaml", "silent"])] == [0, 3]


def test_compile_time_results_do_not_stand_in_for_a_required_device(file):
    assert [run.status for run in merge([file("a")], ["b"])] == [0, 3]


def test_a_second_run_does_not_hide_a_failure(file):
    files = [file("a", result("x", "fail")), file("b", result("x"))]
    assert merge(files)[0].status == merge(files[::-1])[0].status == 1


def test_different_suites_are_refused(file):
    with pytest.raises(BadInput, match="different suites"):
        merge([file("a"), file("b", suite="other")])


def test_two_backends_are_not_written_as_one(gpuspec, file, tmp_path):
    done = gpuspec("report", file("a"), file("b", backend="c"), "--json", tmp_path / "all")
    assert done.returncode == 2 and not (tmp_path / "all").exists()


def test_failures_are_grouped_whatever_their_lines_types_and_values():
    details = [
        "<stdin>:3:4: error: 'a.b' op operand #1 cannot be 'vector<4xf16>'\n  %0 = a.b",
        "<stdin>:9:1: error: 'a.b' op operand #0 cannot be 'i64'",
        "<stdin>:3:4: error: failed to legalize operation 'a.b'",
        "<stdin>:3:4: error: failed to legalize operation 'a.c'",
    ]
    groups = grouped([result(index, "fail", detail) for index, detail in enumerate(details)])
    assert [[r.id[-1] for r in group] for group in groups] == [["0", "1"], ["2"], ["3"]]
