"""Markdown from untrusted text. Prose is parsed and written out again, so only known constructs survive."""

import html
import re
from collections.abc import Callable, Iterable
from textwrap import indent

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from gpuspec.lookup.excerpt import Excerpt

Resolve = Callable[[str], str | None]
"""From a name to the address of its page."""

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_SPECIAL = re.compile(r"""[&<>"{}\[\]\\`*|~]|\b_|_\b|^[^\w\s(,.;)']""")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_ADDRESS = re.compile(r"(https://[\w./%?=&+~-]+|[\w./-]*)(#[\w.-]*)?")


def text(value: object) -> Markup:
    """One line that means nothing in Markdown or in HTML."""
    return Markup(_SPECIAL.sub(lambda found: f"&#{ord(found[0])};", _one_line(value)))


def code(value: object) -> Markup:
    line = _one_line(value).strip()
    plain = not re.search(r"[`\\|]", line)
    return Markup("" if not line else f"`{line}`" if plain else f"<code>{text(line)}</code>")


def block(source: str | Excerpt, language: str = "mlir", title: str = "", style: str = "") -> Markup:
    """`title` and `style` are the template's own words."""
    excerpt = source if isinstance(source, Excerpt) else Excerpt(source)
    body = "\n".join(_CONTROL.sub("", excerpt.text).rstrip().splitlines())
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    options = {
        f".{language}": True,
        f".{style}": style,
        f'title="{title}"': title,
        f'hl_lines="{" ".join(map(str, excerpt.marked))}"': excerpt.marked,
        # Programs would crowd out the errors that people search for.
        'data-search-exclude="true"': style != "syntax",
    }
    info = "{" + " ".join(option for option, wanted in options.items() if wanted) + "}"
    return Markup(f"{fence}{info}\n{body}\n{fence}")


def cell(value: object) -> Markup:
    """For tables that are written as HTML, which renders faster."""
    return Markup(html.escape(_one_line(value)))


def prose(source: str, resolve: Resolve) -> Markup:
    return Markup(_blocks(SyntaxTreeNode(_PARSER.parse(source)).children, resolve))


def phrase(source: str, resolve: Resolve) -> Markup:
    """Prose on one line."""
    return Markup(_inline(SyntaxTreeNode(_PARSER.parseInline(_one_line(source))).children, resolve))


def _one_line(value: object) -> str:
    return re.sub(r"\s+", " ", _CONTROL.sub("", str(value)))


def _blocks(nodes: Iterable[SyntaxTreeNode], resolve: Resolve) -> str:
    return "\n\n".join(_block(node, resolve) for node in nodes)


def _block(node: SyntaxTreeNode, resolve: Resolve) -> str:
    match node.type:
        case "paragraph":
            return _inline(node.children, resolve)
        case "heading":
            return f"**{_inline(node.children, resolve)}**"
        case "fence" | "code_block":
            return str(block(node.content, node.info if re.fullmatch("[a-z]+", node.info) else "text"))
        case "bullet_list" | "ordered_list":
            marker = "-   " if node.type == "bullet_list" else "1.  "
            items = [indent(_blocks(item.children, resolve), "    ")[4:] for item in node.children]
            gap = "\n\n" if any("\n" in item for item in items) else "\n"
            return gap.join(
                f"{marker}{item}" if "```" not in item else f"{marker}\n\n    {item}" for item in items
            )
        case "table":
            rows = [
                [_inline(c.children, resolve) for c in row.children]
                for part in node.children
                for row in part.children
            ]
            return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
    return _blocks(node.children, resolve)


def _inline(nodes: Iterable[SyntaxTreeNode], resolve: Resolve) -> str:
    return "".join(_span(node, resolve) for node in nodes)


def _span(node: SyntaxTreeNode, resolve: Resolve) -> str:
    match node.type:
        case "text":
            return str(text(node.content)).removesuffix("!") + "&#33;" * node.content.endswith("!")
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            address = resolve(node.content)
            return f"[{code(node.content)}]({address})" if address else str(code(node.content))
        case "em" | "strong":
            return f"{node.markup}{_inline(node.children, resolve)}{node.markup}"
        case "link" if _ADDRESS.fullmatch(address := str(node.attrs["href"])):
            return f"[{_inline(node.children, lambda name: None)}]({address})"
    return _inline(node.children, resolve)
