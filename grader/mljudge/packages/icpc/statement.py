"""A package's title and statement. Both are its author's text: escape them before showing them."""

import re
from typing import TYPE_CHECKING, NamedTuple

from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.settings import with_constants
from mljudge.results import MIB

if TYPE_CHECKING:
    from mljudge.packages.statement import Statement

MAX_STATEMENT_BYTES = 32 * MIB
MAX_SHOWN_SAMPLE_BYTES = 8 * 1024
FORMATS = ("pdf", "html", "md", "tex", "txt")
_FOLDERS = ("statement", "problem_statement")
_FILE = re.compile(rf"problem(?:\.([\w-]+))?\.({'|'.join(FORMATS)})")
_TEX_TITLES = (rb"%% *plainproblemname:(.{1,200})", rb"(?m)^[ \t]*\\problemname *\{(.{1,200})\}")


class StatementFile(NamedTuple):
    """`path` is inside the package, and `format` is one of FORMATS."""

    path: str
    format: str
    data: bytes


def title(package: IcpcPackage) -> str:
    """The name in problem.yaml, or else in the LaTeX statement, or else the package's own."""
    name = package.config.name
    if not name and (tex := statement(package, ("tex",))):
        found = next(filter(None, (re.search(pattern, tex.data) for pattern in _TEX_TITLES)), None)
        name = found[1].decode(errors="replace") if found else ""
    return " ".join(name.split()) or package.name


def statement(package: IcpcPackage, formats: tuple[str, ...] = FORMATS) -> StatementFile | None:
    """The statement, in English if there is one, in the earliest of `formats` that it comes in."""
    tree = package.tree
    paths = [f"{folder}/{name}" for folder in _FOLDERS for name in tree.entries(folder)]
    paths += filter(tree.has, (f"problem.{format}" for format in FORMATS))
    found = [
        (match[1] not in (None, "en"), formats.index(match[2]), path, match[2])
        for path in paths
        if (match := _FILE.fullmatch(path.rpartition("/")[2])) and match[2] in formats
    ]
    if not found:
        return None
    _, _, path, format = min(found)
    data = tree.read(path, MAX_STATEMENT_BYTES)
    if format == "md":
        data = with_constants(tree, path, data, package.config.constants)
    return StatementFile(path, format, data)


def statement_of(package: IcpcPackage) -> "Statement":
    """The statement as Markdown, with its images and samples."""
    from mljudge.packages.statement import Statement

    found, pdf = statement(package, ("md", "tex", "html", "txt")), statement(package, ("pdf",))
    try:
        from mljudge.packages.icpc.conversion import converted
    except ModuleNotFoundError:
        cause = "converting its statement needs: pip install 'mljudge[statements]'"
        raise package.tree.error("", cause) from None

    text, images = converted(package, found.path, found.format, found.data) if found else ("", {})
    samples, conversations = _samples(package)
    return Statement(
        title(package),
        text,
        samples,
        images=images,
        conversations=conversations,
        pdf=pdf and pdf.data,
    )


def _samples(package: IcpcPackage) -> tuple[list[tuple[str, str]], list[str]]:
    """Where there are conversations, the inputs are the interactor's, and are not shown."""
    tree = package.tree
    paths = list(tree.files("data/sample"))

    def shown(stem: str, *suffixes: str) -> str:
        path = next((stem + suffix for suffix in suffixes if stem + suffix in paths), None)
        data = tree.read(path, MAX_STATEMENT_BYTES) if path else b""
        text = data[:MAX_SHOWN_SAMPLE_BYTES].decode(errors="replace").replace("\0", "")
        return text.replace("\r\n", "\n") + "\n..." * (len(data) > MAX_SHOWN_SAMPLE_BYTES)

    conversations = [shown(path, "") for path in paths if path.endswith(".interaction")]
    if conversations or (package.config.interactive and not any(".statement" in p for p in paths)):
        return [], conversations
    inputs = (re.fullmatch(r"(.*)\.in(\.statement)?", path) for path in paths)
    stems = sorted({match[1] for match in inputs if match})
    return [
        (shown(stem, ".in.statement", ".in"), shown(stem, ".ans.statement", ".out", ".ans"))
        for stem in stems
    ], []
