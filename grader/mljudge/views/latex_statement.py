"""A statement in the subset of LaTeX that the ICPC formats promise to render."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode
from pylatexenc.latexencode import unicode_to_latex

from mljudge.packages.markdown import tree
from mljudge.packages.statement import Statement

_AROUND = {
    "paragraph": "\n@\n",
    "strong": r"\textbf{@}",
    "em": r"\emph{@}",
    "softbreak": "\n",
    "hardbreak": "\\newline\n",
    "hr": "\n\\bigskip\n",
    "blockquote": "\n\\begin{quote}@\\end{quote}\n",
    "bullet_list": "\n\\begin{itemize}\n@\\end{itemize}\n",
    "ordered_list": "\n\\begin{enumerate}\n@\\end{enumerate}\n",
    "th": r"\textbf{@}",
}


def latex_statement(statement: Statement, figures: Mapping[str, str]) -> str:
    """The body of an ICPC statement. The platform adds the samples."""
    text = statement.text
    if statement.explanation:
        text += f"\n\n## Explanation of the sample\n\n{statement.explanation}"
    return f"\\problemname{{{_escaped(statement.title)}}}\n{latex(text, figures)}"


def latex(markdown: str, figures: Mapping[str, str]) -> str:
    """The LaTeX for a text. `figures` gives the command that shows each image, by its path."""
    return _rendered(tree(markdown), figures)


def _escaped(text: str) -> str:
    return str(unicode_to_latex(re.sub(r'\B"\b', "“", text), unknown_char_warning=False))


def _rendered(node: SyntaxTreeNode, figures: Mapping[str, str]) -> str:
    parts = [_rendered(child, figures) for child in node.children]
    inner = "".join(parts)
    match node.type:
        case "text":
            return _escaped(node.content)
        case "code_inline":
            return f"\\texttt{{{unicode_to_latex(node.content, unknown_char_warning=False)}}}"
        case "fence" | "code_block":
            return f"\n\\begin{{verbatim}}\n{node.content}\\end{{verbatim}}\n"
        case "math_inline":
            return f"${node.content}$"
        case "math_inline_double":
            return f"$${node.content}$$"
        case "math_block":
            return f"\n$${' '.join(node.content.split())}$$\n"
        case "heading":
            return f"\n\\{'sub' * (node.tag > 'h2')}section*{{{inner}}}\n"
        case "list_item":
            # The braces keep a leading bracket from being read as the item's label.
            return f"\\item{{}} {inner.strip()}\n"
        case "link":
            address = re.sub("[%#]", r"\\\g<0>", str(node.attrs["href"]))
            return f"\\href{{{address}}}{{{inner}}}"
        case "image":
            return figures.get(unquote(str(node.attrs["src"])), inner)
        case "footnote_ref":
            return f"$^{{{node.meta['id'] + 1}}}$"
        case "footnote":
            return f"\n$^{{{node.meta['id'] + 1}}}$ {inner.strip()}\n"
        case "tr":
            return "{}" + " & ".join(parts) + " \\\\ \\hline\n"
        case "table":
            cells = node.children[0].children[0].children
            sides = (str(cell.attrs.get("style", ":l")).partition(":")[2][0] for cell in cells)
            return f"\n\\begin{{tabular}}{{|{'|'.join(sides)}|}}\\hline\n{inner}\\end{{tabular}}\n"
    return _AROUND.get(node.type, "@").replace("@", inner)
