"""A statement for a terminal, with its LaTeX turned into plain Unicode."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar

from markdown_it.token import Token
from pylatexenc import latex2text, latexwalker, macrospec
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown
from rich.padding import Padding
from rich.text import Text

from mljudge.packages.markdown import MATH, parse
from mljudge.views.text import printable

_RAISED = dict(zip("0123456789+-−()nitkT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱᵗᵏᵀᵀ"))
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A fraction stands between these marks until its neighbours are known.
_OPEN, _CLOSE = "\ue000", "\ue001"
_ALONE = re.compile(
    rf"((?:^|[-+−=<>≤≥≈←(,])\s*){_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}(?=\s*(?:$|[-+−=<>≤≥≈),.]))",
    re.MULTILINE,
)


def _bracketed(text: str) -> str:
    """Each fraction in parentheses, unless it is a whole term."""
    return _ALONE.sub(r"\1\2", text).replace(_OPEN, "(").replace(_CLOSE, ")")


def _grouped(text: str) -> str:
    """An operand, in parentheses unless it reads as one thing."""
    text = _bracketed(text).strip()
    outside = text
    while (flatter := re.sub(r"\([^()]*\)", "", outside)) != outside:
        outside = flatter
    return f"({text})" if re.search(r"[-+−/·×\s,]", outside) else text


def _fraction(node: Any, l2tobj: Any) -> str:
    top, bottom = (_grouped(l2tobj.nodelist_to_text([part])) for part in node.nodeargd.argnlist)
    bar = " / " if "(" in top + bottom else "/"
    return f"{_OPEN}{top}{bar}{bottom}{_CLOSE}"


def _root(node: Any, l2tobj: Any) -> str:
    return "√" + _grouped(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:]))


def _power(node: Any, l2tobj: Any) -> str:
    text = l2tobj.nodelist_to_text(node.nodeargd.argnlist).strip()
    if all(char in _RAISED for char in text):
        return "".join(_RAISED[char] for char in text)
    return "^" + (f"({text})" if len(text) > 1 else text)


def _index(node: Any, l2tobj: Any) -> str:
    text: str = l2tobj.nodelist_to_text(node.nodeargd.argnlist).strip()
    if text.isascii() and text.isdigit():
        return text.translate(_LOWERED)
    return f"_{text}" if text.isalnum() else f"_({text})"


@cache
def _converter() -> Callable[[str], str]:
    syntax = latexwalker.get_default_latex_context_db()
    scripts = {"^": _power, "_": _index}
    syntax.add_context_category(
        "scripts",
        specials=[
            macrospec.SpecialsSpec(c, macrospec.MacroStandardArgsParser("{")) for c in scripts
        ],
        macros=[macrospec.MacroSpec(name, "{{") for name in ("tfrac", "dfrac")],
        prepend=True,
    )
    macros: dict[str, Any] = dict.fromkeys(("frac", "tfrac", "dfrac"), _fraction)
    macros |= {"sqrt": _root, "quad": "  ", "qquad": "    ", "lVert": "‖", "rVert": "‖", "|": "‖"}
    macros |= {"lvert": "|", "rvert": "|", "bmod": " mod ", "top": "⊤", "odot": "⊙", "mid": "|"}
    macros |= {
        name: name for name in ("log", "ln", "exp", "tanh", "max", "min", "arg", "sin", "cos")
    }
    texts = latex2text.get_default_latex_context_db()
    texts.add_context_category(
        "plain",
        macros=[latex2text.MacroTextSpec(name, text) for name, text in macros.items()],
        specials=[latex2text.SpecialsTextSpec(char, text) for char, text in scripts.items()],
        prepend=True,
    )
    converter = latex2text.LatexNodes2Text(texts, strict_latex_spaces=False)
    return partial(converter.latex_to_text, latex_context=syntax)


def plain_math(latex: str) -> str:
    """A formula as one or more lines of Unicode."""
    # LaTeX ignores a formula's spaces; here they are the only layout, so they become hard ones.
    spaced = re.sub(r"(?<!\\) ", "~", " ".join(latex.split()))
    spaced = re.sub(r"(\\(?:left|right|sqrt|[td]?frac|hat|bar|tilde|math[a-z]+))~", r"\1 ", spaced)
    try:
        text = printable(_bracketed(_converter()(spaced)).replace("\xa0", " "))
    except Exception:  # The converter fails in many ways on a formula that lacks an argument.
        return latex
    return "\n".join(line.strip() for line in text.strip().split("\n"))


def _plain(token: Token) -> Token:
    """A token as one that rich draws: it knows no mathematics, images or footnotes."""
    if token.type == "math_block":
        return Token("fence", "code", 0, content=plain_math(token.content))
    if token.type in MATH:
        text = plain_math(token.content)
    elif token.type == "image":
        text = f"[Figure: {token.content or 'see the statement as a page'}]"
    elif token.type == "footnote_ref":
        text = f" [{token.meta['id'] + 1}]"
    else:
        return token.copy(children=token.children and list(map(_plain, token.children)))
    return Token("text", "", 0, content=text)


class _Indented(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding.indent(Text(self.text.plain.rstrip()), 4)


class _Statement(Markdown):
    elements: ClassVar = {**Markdown.elements, "fence": _Indented}


def statement_text(title: str, markdown: str) -> str:
    """A text under its title, if it has one, wrapped and styled for standard output."""
    console = Console(force_jupyter=False)
    console.width = min(console.width, 100)
    document = _Statement("")
    tokens = parse(printable(f"# {title}\n\n{markdown}" if title else markdown))
    document.parsed = [_plain(token) for token in tokens if not token.type.startswith("footnote")]
    with console.capture() as capture:
        console.print(document)
    return "\n".join(line.rstrip() for line in capture.get().split("\n")).rstrip()
