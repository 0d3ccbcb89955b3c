"""A package's title and statement. Both are its author's text: escape them before showing them."""

import re
from typing import NamedTuple

from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.settings import with_constants
from mljudge.results import MIB

MAX_STATEMENT_BYTES = 32 * MIB
FORMATS = ("pdf", "html", "md", "tex", "txt")
_FOLDERS = ("statement", "problem_statement")
_FILE = re.compile(rf"problem(?:\.([\w-]+))?\.({'|'.join(FORMATS)})")
_TEX_TITLES = (rb"%% *plainproblemname:(.{1,200})", rb"(?m)^[ \t]*\\problemname *\{(.{1,200})\}")


class Statement(NamedTuple):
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


def statement(package: IcpcPackage, formats: tuple[str, ...] = FORMATS) -> Statement | None:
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
    return Statement(path, format, data)
