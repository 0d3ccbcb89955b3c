"""A statement as HTML that needs no script, font or network."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from markdown_it.token import Token

from mljudge.packages.markdown import MATH, image_names, parse, parser, walk
from mljudge.packages.statement import Statement
from mljudge.views.html_report import PAGE_START
from mljudge.views.mathml import math_fault, mathml
from mljudge.views.text import excerpt

_CSS = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 sans-serif; }
pre { padding: 0.6em; background: #f2f2f2; overflow-x: auto; }
math[display="block"] { margin: 1em 0; }
table { border-collapse: collapse; }
th, td { border: 1px solid #ccc; padding: 0.2em 0.6em; }
"""
# Figures are drawn for white paper, whatever the page's colours.
_IMAGE_STYLE = "max-width: 100%; max-height: 26em; object-fit: contain; background: white"


def _math(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
    return mathml(tokens[at].content, display=tokens[at].type != "math_inline")


_PARSER = parser()
for _kind in MATH:
    _PARSER.add_render_rule(_kind, _math)


def statement_html(markdown: str) -> str:
    """An HTML fragment. Raw HTML in the Markdown stays text, as does LaTeX that does not parse."""
    tokens = parse(markdown)
    for token in walk(tokens):
        if token.type == "image":
            token.attrs["style"] = _IMAGE_STYLE
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def statement_page(statement: Statement, editorial: bool = False) -> str:
    """A whole page, with its images inside it."""
    title = escape(statement.title)
    body = statement_html(statement.with_images(statement.markdown(editorial=editorial)))
    return (
        f'{PAGE_START}\n<meta charset="utf-8">\n<title>{title}</title>\n<style>{_CSS}</style>\n'
        f"<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )


def statement_faults(statement: Statement) -> Iterator[str]:
    """Each formula that a page cannot draw, and each image that it cannot show."""
    text = "\n\n".join([statement.markdown(False, editorial=True), *statement.hints])
    for token in walk(parse(text)):
        if token.type in MATH and (fault := math_fault(token.content)):
            formula = excerpt(" ".join(token.content.split()), width=60)
            yield f"the formula ${formula}$ cannot be drawn: {fault}"
        elif token.type == "text" and (command := re.search(r"\\[a-zA-Z]{2,}", token.content)):
            yield f"{command[0]} stands outside any formula; put it between $ signs, or in `code`"
    for name in image_names(text):
        if name not in statement.images:
            yield f"the image {name} is missing: no PNG, JPEG or SVG of that name is in the folder"
