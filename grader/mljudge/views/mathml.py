"""A formula's LaTeX as MathML, which browsers draw unaided."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# \href, \style and \class would let a formula link or restyle.
_UNSAFE_ATTRIBUTES = ("href", "style", "class")
_BRACKETS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉")
# What the converter knows under another name.
_SYNONYMS = {
    r"(?<=\\begin\{)(aligned|eqnarray\*?)(?=\})|(?<=\\end\{)(aligned|eqnarray\*?)(?=\})": "align*",
    r"\\label\{[^{}]*\}|\\no(number|tag)\b": "",
}


def mathml(latex: str, display: bool) -> str:
    """The markup for a formula. One that does not parse stays text."""
    math = _converted(latex, display)
    if math is None:
        return f"<code>{html.escape(latex)}</code>"
    for element in math.iter():
        for name in _UNSAFE_ATTRIBUTES:
            element.attrib.pop(name, None)
        if element.text:
            element.text = re.sub(r"&#x\w+;", lambda entity: html.unescape(entity[0]), element.text)
            if element.tag == "mtext":
                element.text = re.sub(r"\\([_$%&#{}])", r"\1", element.text)
    for element in math.iter():
        _space_like_tex(element)
    # The converter's own serialiser unescapes its result, which turns \text{<b>} into markup.
    return tostring(math, encoding="unicode", short_empty_elements=False)


def math_fault(latex: str) -> str | None:
    """Why a formula would not be drawn as it was meant, or None."""
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        return "its braces do not pair up"
    math = _converted(latex, False)
    if math is None:
        return "it does not parse"
    for element in math.iter():
        if command := re.search(r"\\[a-zA-Z]+", element.text or ""):
            return f"{command[0]} is not known" + " inside text" * (element.tag == "mtext")
        if element.tag == "mi" and element.text == "&":
            return "it has & outside a known environment"
        if element.tag in ("mfrac", "msub", "msup") and len(element) != 2:
            return "an argument is missing"
    return None


def _converted(latex: str, display: bool) -> Element | None:
    for pattern, known in _SYNONYMS.items():
        latex = re.sub(pattern, known, latex)
    try:
        return convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # The converter's errors share no base class.
        return None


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
