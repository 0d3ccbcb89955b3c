"""The one parser of statements: CommonMark with tables, and LaTeX between dollar signs."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from itertools import pairwise
from textwrap import dedent
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb".{0,4096}?<svg\b",
}
MATH = ("math_inline", "math_inline_double", "math_block")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        # Browsers run no script of an SVG that is shown as an image.
        return url.startswith("data:image/svg+xml;base64,") or super().validateLink(url)

    def normalizeLink(self, url: str) -> str:
        return url if url.startswith("data:") else super().normalizeLink(url)


def _label(name: str) -> str:
    # Labels ignore letter case, and file names do not.
    return "image " + re.sub("[A-Z]", r"^\g<0>", quote(name))


def _use_embedded(state: StateCore) -> None:
    references = state.env.get("references", {})
    for token in walk(state.tokens):
        if token.type == "image":
            label = normalizeReference(_label(unquote(str(token.attrs["src"]))))
            token.attrs["src"] = references.get(label, {}).get("href", token.attrs["src"])


def parser() -> MarkdownIt:
    """A new parser. Raw HTML stays text."""
    made = _Parser("commonmark", {"html": False}).enable("table")
    made.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    made.use(footnote_plugin, inline=False)
    made.core.ruler.push("embedded_images", _use_embedded)
    return made


def parse(markdown: str) -> list[Token]:
    """The tokens of a text."""
    return parser().parse(markdown)


def tree(markdown: str) -> SyntaxTreeNode:
    """The syntax tree of a text."""
    return SyntaxTreeNode(parse(markdown))


def walk(tokens: list[Token]) -> Iterator[Token]:
    """Every token, however deep."""
    for token in tokens:
        yield token
        yield from walk(token.children or [])


def sections(markdown: str, names: tuple[str, ...]) -> dict[str, str]:
    """The text under each "## Name" whose lower-case name is listed. The opening is under ""."""
    lines, tokens = markdown.split("\n"), parse(markdown)
    parts = {"": lines}
    for opening, title in reversed(list(pairwise(tokens))):
        heading = opening.type == "heading_open" and opening.tag == "h2" and not opening.level
        if heading and opening.map and (name := title.content.lower()) in names:
            start, end = opening.map
            parts[name] = [*lines[end:], "", *parts.get(name, [])]
            del lines[start:]
    return {name: "\n".join(part).strip() for name, part in parts.items()}


def items(markdown: str) -> list[str]:
    """The Markdown of each item of a list, and of each block outside one."""
    lines, found = markdown.split("\n"), []
    for block in tree(markdown).children:
        for node in block.children if block.type.endswith("_list") else [block]:
            text = "\n".join(lines[slice(*node.map or (0, 0))])
            if node.type == "list_item":
                marker = node.info + node.markup
                text = dedent(text.replace(marker, " " * len(marker), 1))
            found.append(text.strip())
    return list(filter(None, found))


def code_block(text: str) -> str:
    """Markdown that shows a text exactly."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([fence, text.removesuffix("\n"), fence])


def image_names(markdown: str) -> list[str]:
    """The path or address of each image that a text shows, but for those written into it."""
    images = (token for token in walk(parse(markdown)) if token.type == "image")
    names = dict.fromkeys(unquote(str(token.attrs["src"])) for token in images)
    return [name for name in names if not name.startswith("data:")]


def image_type(data: bytes) -> str | None:
    """The media subtype of an image that browsers show, or None."""
    kinds = (kind for kind, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL))
    return next(kinds, None)


def embedded(markdown: str, images: Mapping[str, bytes]) -> str:
    """A text that needs no files: its images follow it, as definitions that `parser` heeds."""
    definitions = [
        f"\n[{_label(name)}]: data:image/{image_type(data)};base64,{b64encode(data).decode()}\n"
        for name in (image_names(markdown) if images else [])
        if (data := images.get(name))
    ]
    return "\n".join([markdown, *definitions])
