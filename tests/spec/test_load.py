import json
import re

import jsonschema
import pytest

from gpuspec.cases.generate import load_cases
from gpuspec.cases.setting import Setting
from gpuspec.paths import OPDEFS
from gpuspec.run.backend import Backend
from gpuspec.spec import yamlfile
from gpuspec.spec.definition import Definition
from gpuspec.spec.load import load
from gpuspec.spec.mistakes import Mistakes
from gpuspec.spec.schema import schemas


def line_of(file, text):
    return next(number for number, line in enumerate(file.read_text().splitlines(), 1) if text in line)


@pytest.mark.parametrize(
    ("old", "new", "at", "cause"),
    [
        ("group: Ids", "group: Ids\ncolour: red", "colour", "colour: unknown key"),
        ("parameters:", "paramters:", "paramters", "unknown key; did you mean parameters"),
        (
            "doc: The index.",
            "doc: The index, from zero.",
            "from zero.}",
            "quotes around text that has a comma",
        ),
        ('"%id = gpu.thread_id {{ axis }}"', "%id = gpu.thread_id x", "form: %id", "quote text"),
        ("group: Ids", "group: Ids\nsyntax: TODO", "syntax", "placeholder"),
        ("type: index", "type: TODO", "TODO", "placeholder"),
        ("    buffers:", "    needs: subgroups\n    buffers:", "needs", "no device feature .*mean subgroup"),
        ("context: launched-kernel", "context: kernel", "ids:", "no @main"),
        ("  nvvm:", "  nvptx:", "nvptx", "one of the routes .*nvvm"),
        ("expect: nvvm.read", "expect: op %[[X]] nvvm.read", "nvvm:", "is FileCheck's"),
        ("group: Ids", "group: Ids\nsince: soon", "since", "since: .*valid integer"),
        ("format: 1", "format: 2", "format", "format: .*1"),
        ("Counts from zero.", "TODO", "description", "placeholder"),
        ("tid.{{ axis }}", "tid.{{ axes }}", "expect", "'axes' is undefined"),
        ("tid.{{ axis }}", "tid.{{ axis", "expect", "template: unexpected end"),
        ("    rejects: {axis: w}\n", "", "known-axis", "the rule has no test"),
        ("rules:", "rules:\n  counts: {text: It counts.}", "counts:", "rule counts has no test"),
        ("is: Index", "is: Indx", "Indx", "no constraint Indx; did you mean Index"),
        ("rejects: {axis: w}", "rejects: {axis: x}", "known-axis", "the same as its valid twin"),
        ("counting.ids", "counting.absent", "reference", "defines no function absent"),
        ("group: Ids", "group: Ids\nextends: absent", "extends", "not a file in a parts folder"),
    ],
)
def test_a_mistake_gets_its_file_line_and_cause(project, old, new, at, cause):
    project.edit(old, new)
    with pytest.raises(Mistakes, match=f"thread_id.yaml:{line_of(project.definition, at)}: .*{cause}"):
        load_cases(project.opdefs, Setting(route="vulkan"))


def test_all_mistakes_come_at_once_with_status_2(project):
    other = project.definition.read_text().replace("name: gpu.thread_id", "name: gpu.block_id")
    project.write("opdefs/gpu/block_id.yml", other + "kind: op\ncolour: red\nsince: soon\n")
    project.edit("tid.{{ axis }}", "{{ axes }}")
    project.edit("to be one of", '"{{ message }}"')
    done = project.gpuspec("run")
    assert done.returncode == 2
    causes = [re.sub(r".*:\d+: ", "", line)[:18] for line in done.stderr.splitlines()]
    assert [cause.split(":")[0] for cause in causes] == ["kind", "colour", "since", "template", "template"]


def test_a_part_is_merged_in_and_its_mistakes_are_placed_in_it(project):
    part = """\
        format: 1
        traits: [Pure]
        rules:
          dropped: {text: Dropped., undefined: true}
          kept: {text: Kept., undefined: true}
        parameters:
          axis: [z]
    """
    project.write("opdefs/gpu/parts/ids.yaml", part)
    project.edit("rules:", "extends: ids\ntraits: [Own]\nrules:\n  dropped: null")
    definition = load(project.opdefs).definitions["gpu.thread_id"]
    assert definition.traits == ("Pure", "Own")
    assert list(definition.rules) == ["kept", "known-axis"]
    assert definition.parameters == {"axis": ["x", "y"]}

    project.write("opdefs/gpu/parts/ids.yaml", part.replace("Kept.", "TBD"))
    with pytest.raises(Mistakes, match=r"ids\.yaml:5: .*placeholder"):
        load(project.opdefs)


@pytest.mark.parametrize("twin", ["other/reference/counting.py", "contexts/kernel.yml"])
def test_one_shared_file_cannot_silently_hide_another(project, twin):
    project.write(f"opdefs/{twin}", (project.opdefs / "contexts/kernel.yaml").read_text())
    with pytest.raises(Mistakes, match="is also the name of"):
        load(project.opdefs)


def test_the_suite_is_named_by_content_and_not_by_layout(project):
    before = load(project.opdefs).digest
    project.definition.write_bytes(b"# note\r\n" + project.definition.read_bytes().replace(b"\n", b"\r\n"))
    assert load(project.opdefs).digest == before
    project.edit("[x, y]", "[x, z]")
    assert load(project.opdefs).digest != before


def test_the_schema_takes_every_definition_and_refuses_an_unknown_key():
    schema = jsonschema.Draft202012Validator(json.loads(schemas({"d": Definition})["d.json"]))
    for document in load(OPDEFS).documents.values():
        written = yamlfile.read(document.place("name").file, []).data
        assert [error.message for error in schema.iter_errors(written)] == [], written["name"]
    assert not schema.is_valid({"colour": "red"})


def test_the_schema_describes_own_and_inherited_keys():
    schema = json.loads(schemas({"b": Backend})["b.json"])
    assert schema["properties"]["format"]["description"] == "The version of the file format."
    assert schema["$defs"]["Sighting"]["properties"]["cases"]["description"].startswith("Globs over ids")
