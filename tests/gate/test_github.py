from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gpuspec.gate import github
from gpuspec.gate.compare import Comparison
from gpuspec.gate.findings import CATEGORIES, Finding, groups
from gpuspec.spec.mistakes import Place

PIECES = [
    "`",
    "```",
    "~~~",
    "\n",
    "\r",
    "\n\n",
    " ",
    "<img src=x>",
    "</details>",
    "[a](b)",
    "# ",
    "|",
    "\\",
    "@a",
]
texts = st.lists(st.sampled_from([*PIECES, "::error::", "%0A", ","]), max_size=8).map("".join)


def summary(findings, compiler="opt"):
    comparison = Comparison("0" * 40, [compiler, compiler], 1, findings)
    return github.render(
        "gate.md.j2",
        comparison=comparison,
        findings=findings,
        groups=groups(findings),
        acknowledgements="file",
        first_acknowledgement=True,
    )


def holding(text):
    text = f"{text}x{text}"
    place = Place(Path(text))
    return Finding("Now fails", text, f"{text}.", place, True, text, text, (text,), text, text)


def outside_code(markdown):
    blocks = MarkdownIt("commonmark").enable("table").parse(markdown)
    tokens = [inner for token in blocks for inner in token.children or [token]]
    return [(t.type, "" if t.type in ("fence", "code_inline") else t.content) for t in tokens]


@given(texts)
@settings(max_examples=60, derandomize=True, deadline=None)
def test_no_text_changes_the_structure_of_the_summary(text):
    assert outside_code(summary([holding(text)], f"x{text}")) == outside_code(summary([holding("")]))


@given(texts)
@settings(max_examples=60, derandomize=True, deadline=None)
def test_an_annotation_is_one_command(text):
    (line,) = github.annotations([holding(text)])
    properties = line.removeprefix("::error ").partition("::")[0]
    assert len(line.splitlines()) == 1
    assert [pair.partition("=")[0] for pair in properties.split(",")] == ["file", "line", "title"]


def test_the_summary_of_very_many_findings_fits_github():
    long = "word " * 20_000
    findings = [
        Finding(category, f"{index} {long}", f"op/{index}", None, True, long, long)
        for category in CATEGORIES
        for index in range(40)
    ]
    assert len(summary(findings).encode()) < 1 << 20
