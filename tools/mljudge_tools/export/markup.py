"""A statement's Markdown in the dialects that the platforms read."""

import html
import re
from collections.abc import Iterator
from typing import Any

from mistletoe.block_token import Document
from mistletoe.latex_renderer import LaTeXRenderer
from mistletoe.latex_token import Math
from mistletoe.markdown_renderer import Fragment, MarkdownRenderer
from pylatexenc.latexencode import unicode_to_latex

from mljudge.packages.native.statement import Statement
from mljudge.views.html_statement import statement_html

_PAGE = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
body {{ max-width: 46em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 sans-serif; }}
pre {{ padding: 0.6em; background: #f2f2f2; overflow-x: auto; }}
math[display="block"] {{ margin: 1em 0; }}
</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
"""


def html_page(statement: Statement) -> str:
    """A page that needs no script, font or network."""
    body = statement_html(statement.markdown())
    return _PAGE.format(title=html.escape(statement.title), body=body)


def latex_statement(statement: Statement) -> str:
    """The body of an ICPC statement. The platform adds the samples."""
    markdown = statement.markdown(samples=False)
    markdown = markdown.replace("\n## Explanation\n", "\n## Explanation of the sample\n")
    return f"\\problemname{{{_escaped(statement.title)}}}\n{latex(markdown)}"


def latex(markdown: str) -> str:
    """LaTeX in the subset that the ICPC formats promise to render."""
    with _Latex() as renderer:  # type: ignore[no-untyped-call]
        return str(renderer.render(_parsed(markdown)))


def dmoj_markdown(markdown: str) -> str:
    """Markdown with inline mathematics between tildes."""
    with _Dmoj(Math) as renderer:
        return str(renderer.render(_parsed(markdown)))


def _parsed(markdown: str) -> Document:
    # On one line, a displayed formula cannot be cut by a line that starts like a list item.
    displayed = re.compile(r"^\$\$[^$]+\$\$$", re.MULTILINE)
    return Document(displayed.sub(lambda formula: formula[0].replace("\n", " "), markdown))


def _escaped(text: str) -> str:
    return str(unicode_to_latex(re.sub(r'\B"\b', "“", text), unknown_char_warning=False))


class _Latex(LaTeXRenderer):
    def render_document(self, token: Any) -> Any:
        return self.render_inner(token)

    def render_raw_text(self, token: Any, escape: bool = True) -> Any:
        return _escaped(token.content) if escape else token.content

    def render_inline_code(self, token: Any) -> str:
        return f"\\texttt{{{self.render_inner(token)}}}"

    def render_block_code(self, token: Any) -> str:
        return f"\n\\begin{{verbatim}}\n{token.children[0].content}\\end{{verbatim}}\n"

    def render_heading(self, token: Any) -> str:
        return f"\n\\{'sub' * (token.level > 2)}section*{{{self.render_inner(token)}}}\n"

    def render_quote(self, token: Any) -> str:
        return f"\n\\begin{{quote}}{self.render_inner(token)}\\end{{quote}}\n"

    def render_list_item(self, token: Any) -> str:
        # The braces keep a leading bracket from being read as the item's label.
        return f"\\item{{}} {self.render_inner(token).strip()}\n"


class _Dmoj(MarkdownRenderer):
    def render_math(self, token: Any) -> Iterator[Any]:
        formula = token.content.replace("~", "\\ ")
        yield Fragment(formula if formula.startswith("$$") else f"~{formula[1:-1]}~")

    def render_raw_text(self, token: Any) -> Any:
        yield Fragment(token.content.replace("~", "\\~"), wordwrap=True)
