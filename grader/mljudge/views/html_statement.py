"""A statement's Markdown as HTML, with its LaTeX as MathML, which browsers draw unaided."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# \href, \style and \class would let a formula link or restyle.
_UNSAFE_ATTRIBUTES = ("href", "style", "class")
_BRACKETS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉")


def statement_html(markdown: str) -> str:
    """An HTML fragment. Raw HTML in the Markdown stays text, as does LaTeX that does not parse."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_mathml)
    return str(parser.render(markdown))


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter's errors share no base class.
        return f"<code>{html.escape(latex)}</code>"
    for element in math.iter():
        for name in _UNSAFE_ATTRIBUTES:
            element.attrib.pop(name, None)
        if element.text:
            element.text = re.sub(r"&#x\w+;", lambda entity: html.unescape(entity[0]), element.text)
    for element in math.iter():
        _space_like_tex(element)
    # The converter's own serialiser unescapes its result, which turns \text{<b>} into markup.
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _space_like_tex(row: Element) -> None:
    holds_matrix = row.find("mtable") is not None
    for element, following in zip(row, [*row[1:], None]):
        text = element.text or ""
        if element.tag == "mo" and text in _BRACKETS:
            # MathML stretches every bracket; TeX only those of \left, \right and matrices.
            if not (holds_matrix or {"fence", "minsize"} & element.attrib.keys()):
                element.attrib.setdefault("stretchy", "false")
        elif row.tag == "mrow" and element.tag in ("mi", "mo") and re.fullmatch(r"\w\w+", text):
            # A function's name, such as log, touches a bracket but not a letter.
            touches = following is None or following.text in _BRACKETS
            element.tag = "mo"
            element.attrib.update(lspace="0.1em", rspace="0" if touches else "0.17em")
