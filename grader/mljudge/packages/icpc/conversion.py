"""A LaTeX or HTML statement as Markdown with images that browsers show, by way of pandoc."""

import io
import posixpath
import re
from collections.abc import Callable

import pypdfium2
from PIL import Image, ImageOps
from pylatexenc.latex2text import LatexNodes2Text

from mljudge.errors import PackageError
from mljudge.packages.icpc import pandoc
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.tree import Tree
from mljudge.packages.markdown import code_block, image_names
from mljudge.results import MIB

MAX_SOURCE_BYTES = 2 * MIB
MAX_INCLUDES = 100
MAX_IMAGES = 50
MAX_PASSES = 5
MAX_IMAGE_PIXELS = 1200
NO_PANDOC = f"*This is the statement's source. Typesetting it needs {pandoc.NEEDED}.*"

# What the format's own document class defines, and what pandoc would drop with its text.
_PREAMBLE = r"""
\newcommand{\problemname}[1]{}
\newcommand{\illustration}[3]{\par\includegraphics{#2}\par #3\par}
\newenvironment{Input}{\section*{Input}}{\par}
\newenvironment{Output}{\section*{Output}}{\par}
\newenvironment{Interaction}{\section*{Interaction}}{\par}
\newenvironment{wrapfigure}[3][]{\begin{figure}}{\end{figure}}
\newcommand{\parbox}[3][]{#3}
\newcommand{\makebox}[1][]{}
\newcommand{\framebox}[1][]{}
\newcommand{\raisebox}[1]{}
\newcommand{\scalebox}[1]{}
\newcommand{\rotatebox}[2][]{}
\newcommand{\resizebox}[2]{}
\newcommand{\caption}[2][]{\par #2\par}
\newcommand{\captionof}[2]{\par #2\par}
\newcommand{\cite}[2][]{[#2]}
"""
# Commands whose arguments are no text.
_LAYOUT = re.compile(
    r"[hv](space|skip|phantom)|phantom|(set|addto|new|step)(length|counter)|(this)?pagestyle"
    r"|(row|cell|arrayrule|define|page)?color|(tikz|lst|hyper|caption)set(up)?|use[a-z]+|fontsize"
    r"|graphicspath|selectlanguage|(enlargethis|no)?page(break)?|linespread|cline|rule|index|label"
    r"|par(indent|skip)|(item|tabcol)sep|kern|begin|end|(re)?new(?!line)[a-z]+|[egx]?def|let"
)
_SOURCE = re.compile(
    r"(?s:\\begin\{(verbatim|Verbatim|lstlisting|minted)\}.*?(?:\\end\{\1\}|\Z))"
    r"|\\verb\*?([^a-zA-Z\s]).*?(?:\2|$)|\\(?:url|href)\{[^}\n]*"
    r"|\\(?P<command>input|include|verbatiminput|VerbatimInput|lstinputlisting|inputminted\{\w+\})"
    r"(?:\[[^]\n]{0,200}\])?(?:\s*\{(?P<file>[^}\n]{0,200})\}|[ \t]+(?P<bare>[\w./-]+))"
    r"|\\item\s*\[(?P<label>[^]\n]{0,200})\]|(?P<drawing>\\begin\{tikzpicture\})"
    r"|\\(?:makecell|shortstack)(?:\[\w*\])?(?P<cell>\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})"
    r"|\\constant\{(?P<constant>[\w.]+)\}|\\.|(?P<comment>%.*)",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?s)<!--.*?(-->|\Z)")
_FIGURE = re.compile(
    r"(?:\\includegraphics(?:\[[^]]{0,200}\])?\{|\\illustration\{[\d.]*\}\{"
    r"|<img [^<>]{0,200}?src=[\"']?)([^{}<>\"'\n]+)"
)


def converted(
    package: IcpcPackage, path: str, format: str, data: bytes
) -> tuple[str, dict[str, bytes]]:
    """The Markdown for a statement's file, and the images that it shows."""
    tree = package.tree
    if len(data) > MAX_SOURCE_BYTES:
        raise tree.error(path, f"larger than the limit of {MAX_SOURCE_BYTES // MIB} MiB")
    text = data.decode("utf-8-sig", "replace").replace("\0", "").replace("\r\n", "\n")
    if format == "tex":
        text = _typeset(tree, path, _whole_source(package, path, text), _from_latex)
    elif format == "html":
        text = _typeset(tree, path, _COMMENT.sub("", text), _from_html)
    elif format == "md":  # The marks that place samples would be shown as text.
        text = re.sub(r"\{\{(nextsample|remainingsamples)\}\}", "", _COMMENT.sub("", text))
    else:
        text = code_block(text)
    images = {name: _image(tree, path, name) for name in image_names(text)[:MAX_IMAGES]}
    return text, {name: image for name, image in images.items() if image}


def _typeset(tree: Tree, path: str, source: str, convert: Callable[[str], str]) -> str:
    """The Markdown for a source. If pandoc cannot make it, the source itself and its figures."""
    try:
        return convert(source)
    except pandoc.Failed as error:
        raise tree.error(path, str(error)) from None
    except pandoc.Missing:
        notes = [NO_PANDOC]
    except pandoc.Unreadable:
        notes = []
    figures = [f"![](<{name}>)" for name in _FIGURE.findall(source)]
    return "\n\n".join([*notes, code_block(source), *figures])


def _from_html(source: str) -> str:
    return pandoc.to_markdown(source, "html+tex_math_dollars+tex_math_single_backslash")[0]


def _from_latex(source: str) -> str:
    preamble, defined = _PREAMBLE, set[str]()
    for _ in range(MAX_PASSES):
        markdown, log = pandoc.to_markdown(preamble + source, "latex")
        # Pandoc skips an unknown command with its arguments. Once defined, it leaves them as text.
        skipped = set(re.findall(r"Skipped '\\([a-zA-Z]+)", log)) - defined
        skipped -= set(re.findall(r"\\begin\{(\w+)", source))  # A definition would unbalance it.
        unknown = sorted(name for name in skipped if not _LAYOUT.fullmatch(name))
        if not unknown:
            break
        defined.update(unknown)
        preamble += "".join(f"\\newcommand{{\\{name}}}{{{_symbol(name)}}}\n" for name in unknown)
    return markdown


def _symbol(command: str) -> str:
    """The character that a command stands for, or else a space, which keeps words apart."""
    text = LatexNodes2Text().latex_to_text(f"\\{command}{{}}{{}}")
    return text if len(text) == 1 and not text.isascii() else " "


def _whole_source(package: IcpcPackage, path: str, text: str) -> str:
    """The source as pandoc needs it: without comments, and with the package's included files."""
    tree, constants = package.tree, package.config.constants
    includes, size = 0, len(text)

    def replace(match: re.Match[str]) -> str:
        nonlocal includes, size
        if match["constant"] and constants:
            return constants.get(match["constant"].encode(), b"?").decode()
        if match["label"]:  # Pandoc drops it, except in a description.
            return f"\\item[] {{{match['label']}}} "
        if match["cell"]:  # Pandoc would take its line breaks for the ends of a table's rows.
            return _SOURCE.sub(replace, match["cell"].replace(r"\\", " "))
        if match["drawing"]:
            return f"(A drawing is left out.){match[0]}"
        if not match["command"]:
            return "%" if match["comment"] else match[0]
        name = (match["file"] or match["bare"] or "").strip()
        data = _beside(tree, path, name + ".tex") or _beside(tree, path, name)
        if data is None:
            return f"(\\verb|{name.replace('|', '')}| is not in the package.)"
        included = data.decode("utf-8-sig", "replace")
        includes, size = includes + 1, size + len(included)
        if includes > MAX_INCLUDES or size > MAX_SOURCE_BYTES:
            raise tree.error(path, f"it includes too much, or includes '{name}' without end")
        if match["command"] in ("input", "include"):
            return _SOURCE.sub(replace, included) + "\n"
        return f"\\begin{{verbatim}}\n{included.rstrip()}\n\\end{{verbatim}}"

    return _SOURCE.sub(replace, text)


def _beside(tree: Tree, path: str, name: str) -> bytes | None:
    """The file that the statement at `path` names, or None if the package does not hold it."""
    try:
        return tree.read(posixpath.join(posixpath.dirname(path), name), 32 * MIB)
    except (PackageError, ValueError):
        return None


def _image(tree: Tree, path: str, name: str) -> bytes | None:
    """An SVG as it is; another picture, or a PDF's first page, as WebP of a size for a page."""
    found = (_beside(tree, path, name + suffix) for suffix in ("", ".pdf", ".png", ".jpg", ".jpeg"))
    data = next(filter(None, found), None)
    if data is None or name.lower().endswith(".svg"):
        return data
    try:
        if data.startswith(b"%PDF"):
            page = pypdfium2.PdfDocument(data)[0]
            picture = page.render(min(2, MAX_IMAGE_PIXELS / max(page.get_size()))).to_pil()
        else:
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
        picture.thumbnail((MAX_IMAGE_PIXELS, MAX_IMAGE_PIXELS))
        buffer = io.BytesIO()
        ImageOps.exif_transpose(picture).convert("RGBA").save(buffer, "WEBP", quality=85, method=2)
    except (pypdfium2.PdfiumError, Image.DecompressionBombError, OSError, ValueError):
        return None
    return buffer.getvalue()
