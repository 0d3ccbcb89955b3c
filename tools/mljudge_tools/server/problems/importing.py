"""Read what an organiser names or uploads: a problem or a homework, as a folder or a zip."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.packages import catalog
from mljudge.packages.catalog import HOMEWORK, is_homework
from mljudge.packages.homework import Homework, load_homework, untested
from mljudge.packages.icpc import MARKERS
from mljudge.packages.icpc.archive import unpack
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.server.confinement import check_hidden
from mljudge_tools.server.models import Problem
from mljudge_tools.server.problems.copying import Copy, copy_of, slug_of

_ZIPS = (".zip", ".kpp")
# What browsers and file managers add to the name of a second copy.
_SECOND_COPY = re.compile(r"( ?\(\d+\)| - copy| copy( \d+)?)+$", re.IGNORECASE)


class Import(NamedTuple):
    """The problems to store and, for a homework, the weight of each that it lists, by slug."""

    copies: list[Copy]
    homework: Homework | None = None
    weights: dict[str, float] = {}


def load(name: str, rename: str = "") -> Import:
    """Read a bundled slug or a path on the server. Raises UserError if anything is broken.

    `rename` names a single problem, or a homework, in place of its folder or its zip.
    """
    if name in catalog.slugs():
        return _read(catalog.bundled(name), rename)
    path = os.path.abspath(name if is_homework(name) else catalog.locate(name))
    check_hidden(path)
    if not (os.path.isfile(path) and path.lower().endswith(_ZIPS)):
        return _read(path, rename)
    found = _read_zip(path, path, rename)
    if not found.homework:
        found.copies[0].problem.origin = os.path.realpath(path)
    return found


def load_upload(filename: str, chunks: Iterable[bytes], rename: str = "") -> Import:
    """Read a zip that was uploaded."""
    if not filename.lower().endswith(_ZIPS):
        raise UserError(f"{filename}: not a zip")
    with TemporaryDirectory() as folder:
        with Path(folder, "upload").open("wb") as file:
            file.writelines(chunks)
        return _read_zip(file.name, filename, rename)


def _read_zip(path: str, shown: str, rename: str) -> Import:
    with TemporaryDirectory() as folder:
        unpacked = place = Path(folder, ".unpacked")
        try:
            inner = unpack(path, str(unpacked), ("problem.py", HOMEWORK, *MARKERS))
            # Our own packages are named by their folders, and ICPC's by their zips.
            is_icpc = any((unpacked / inner / marker).exists() for marker in MARKERS)
            name = inner if inner and not is_icpc else Path(shown).stem
            place = Path(folder, slug_of(rename or _SECOND_COPY.sub("", name)))
            (unpacked / inner).rename(place)
            found = _read(str(place), "")
        except UserError as error:
            raise UserError(str(error).replace(str(place), shown).replace(path, shown)) from None
    for copy in found.copies:
        if copy.problem.origin not in catalog.slugs():
            copy.problem.origin = ""
    return found


def _read(path: str, rename: str) -> Import:
    for new in untested(path):
        rebuild(catalog.find(new))
    if not is_homework(path):
        copy = _copy(path)
        copy.problem.slug = rename or copy.problem.slug
        return Import([copy])
    declared = load_homework(path)
    copies, weights = [], {}
    for part in declared.parts:
        origin = _origin(part.problem)
        slug = slug_of(os.path.basename(part.problem))
        # A bundled problem that the site has already keeps its tests.
        if not (origin == slug and Problem.objects.filter(slug=slug, origin=origin).exists()):
            copies.append(_copy(part.problem))
        weights[slug] = part.weight
    return Import(copies, declared._replace(name=rename or declared.name), weights)


def _copy(path: str) -> Copy:
    copy = copy_of(path)
    copy.problem.origin = _origin(path)
    return copy


def _origin(path: str) -> str:
    """A bundled problem's slug, and any other's real path."""
    slug = os.path.basename(path)
    bundled = slug in catalog.slugs() and os.path.samefile(path, catalog.bundled(slug))
    return slug if bundled else os.path.realpath(path)
