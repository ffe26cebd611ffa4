from html.parser import HTMLParser
from textwrap import indent

import markdown
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuspec.lookup.excerpt import Excerpt, around, differences
from gpuspec.paths import HOME
from gpuspec.site import markup

LISTED = yaml.safe_load((HOME / "mkdocs.yml").read_text())["markdown_extensions"]
EXTENSIONS = {
    name: options for e in LISTED for name, options in (e if isinstance(e, dict) else {e: {}}).items()
}
MARKDOWN = markdown.Markdown(extensions=list(EXTENSIONS), extension_configs=EXTENSIONS)
PIECES = [
    *'`\\*_|[]()<>{}!#"&-: \n\r\t\x02\x0b\u2028a',
    *[
        "```",
        "~~~",
        "\n\n",
        "    ",
        "- ",
        "> ",
        "|a|b|\n|-|-|\n",
        "!!! a",
        "=== ",
        "&lt;",
        "&#96;",
        "`a`",
        "](",
    ],
    *[
        "<script>",
        "<img src=x onerror=x>",
        "{: onclick=x }",
        "[a](javascript:x)",
        "![a](https://a.b/c)",
        "[a](b.md)",
    ],
]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def rendered(source):
    return MARKDOWN.reset().convert(str(source))


class Harmless(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "img")
        for name, value in attributes:
            assert not name.startswith("on") and not (value or "").startswith("javascript")


@settings(max_examples=400, derandomize=True, deadline=None)
@given(HOSTILE, HOSTILE)
def test_no_text_becomes_active(first, second):
    line = markup.phrase(first, lambda name: "a.md") + markup.code(second) + markup.text(first)
    blocks = f"{markup.prose(first, lambda name: None)}\n\n{markup.block(second)}"
    page = f'# {line}\n\n{blocks}\n\n| a |\n|---|\n| {line} |\n\n??? a "{line}"\n\n{indent(blocks, "    ")}'
    Harmless().feed(rendered(page))


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("See `op`, not `x < y`.", 'See <a href="op.md"><code>op</code></a>, not <code>x &lt; y</code>.'),
        ("*a* and **b**", "<em>a</em> and <strong>b</strong>"),
        ("Text:\n- a\n  - b\n- c", "<li>b</li>"),
        ("| a |\n|---|\n| `b` |", "<td><code>b</code></td>"),
        ("- a\n  ```mlir\n  gpu.barrier\n  ```", '<span class="nf">barrier'),
        ("[a](https://mlir.llvm.org/docs/#b)", '<a href="https://mlir.llvm.org/docs/#b">a</a>'),
    ],
)
def test_ordinary_markdown_survives(source, wanted):
    assert wanted in rendered(markup.prose(source, {"op": "op.md"}.get))


def test_an_excerpt_marks_lines_and_gaps():
    assert around("a\n  b\n  c\n  d\n  e\nf", {1, 4}, 0) == Excerpt("b\n// ...\ne", (1, 3))


def test_renumbering_is_no_difference():
    shown, added, lost = differences("%0 = a\n%1 = b %0", "%0 = c\n%1 = d\n%2 = b %1")
    assert (shown, added, lost) == (Excerpt("// - %0 = a\n%0 = c\n%1 = d\n%2 = b %1", (2, 3)), 2, 1)
