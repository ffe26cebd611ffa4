import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuspec.spec import yamlfile
from gpuspec.spec.mistakes import Mistakes


def read(tmp_path, content):
    file = tmp_path / "file.yaml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    mistakes = []
    document = yamlfile.read(file, mistakes)
    if mistakes:
        raise Mistakes(mistakes)
    return document


CLEAN = "a: {x: 1, y: é}\nb:\n  x: 1\n  y: é\ntext: |\n  one\n  two\n"


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        "---\n# note\na: &same {x: 1, y: é}  # note\nb: *same\ntext: |\n  one\n  two\n...\n",
        "a: &base {x: 1, y: é}\nb: {<<: *base, x: 1}\ntext: |\n  one\n  two\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content).data == yaml.safe_load(CLEAN)


def test_text_that_yaml_would_turn_into_something_else_stays_text(tmp_path):
    words = ["no", "on", "0x10", "010", "1.10", "1e3", "1:30", "2027-01-03", "y", "-0"]
    assert read(tmp_path, f"words: [{', '.join(words)}]").data["words"] == words


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: 1\nb: 2\na: 3\n", "file.yaml:3: a: repeats the key on line 1"),
        ("a:\n\tb: 1\n", "file.yaml:2: .*a tab"),
        ("a:\xa01\nb: 2\n", "file.yaml:2: .*no-break space"),
        ("a: 1\nb: caf\xe9 x\n".encode("latin-1"), "file.yaml:2: .*UTF-8"),
        ("a: {{ b }}\n", "file.yaml:1: .*quotes"),
        ("a: 1\nb: !gpu.async.token\n", "file.yaml:2: .*quotes"),
        ("a: !!python/object/apply:os.getcwd []\n", "is a YAML tag"),
        ("a: &a [*a]\n", "no finished anchor"),
        ("a: 1\n---\nb: 2\n", "file.yaml:3: .*one YAML document"),
        ("", "expected keys and values"),
        ("a: " + "[" * 200_000, "nest"),
        ("a: " + "[" * 40 + "]" * 40, "limit of 32 levels"),
        (
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(50)),
            "limit of 32 levels",
        ),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
            "100000 values",
        ),
        ("a: " + "x" * (1 << 20), "limit of 1048576 bytes"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, content, message):
    with pytest.raises(Mistakes, match=message):
        read(tmp_path, content)


WORDS = st.text(st.characters(min_codepoint=32, max_codepoint=0x24F), max_size=8).filter("<<".__ne__)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**20), 10**20) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(data=DATA)
def test_whatever_pyyaml_writes_reads_back(tmp_path_factory, data):
    assert read(tmp_path_factory.getbasetemp(), yaml.safe_dump({"data": data})).data == {"data": data}
