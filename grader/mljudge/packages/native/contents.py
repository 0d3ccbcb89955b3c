"""The files that a copy of a package needs, wherever it is run."""

import os
from collections.abc import Iterator
from contextlib import suppress

from mljudge.errors import PackageError
from mljudge.files import files_under, read_text
from mljudge.packages.native.code.needs import Needs
from mljudge.packages.native.package import Package

_JUNK = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini", "node_modules", "mljudge-data")
MAX_FILES = 10_000
# In every export: its problem, and the digest of each file as it was written.
EXPORT_RECORD = "mljudge-export.json"


def entry_of(package: Package) -> str:
    """The place of the package's own folder among `files_of`."""
    inside = os.path.dirname(package.reference_folder) == package.folder
    return package.slug if inside else f"problem/{package.slug}"


def files_of(package: Package) -> dict[str, str]:
    """The path of each file by its place in the copy. The stored tests are left out.

    The copy has the package's own layout, so paths relative to its files still hold, and carries
    the code that it imports, so an upgrade does not change it.
    """
    entry = entry_of(package)
    inside = entry == package.slug
    rooms = {
        "problem": "" if inside else "problem/",
        "reference": f"{entry}/" if inside else "reference/",
    }
    reference = rooms["reference"] + ("reference" if inside else package.slug)
    found = dict(_walk(package, package.folder, entry))
    found |= _walk(package, package.reference_folder, reference)
    for room, path in _imported(package):
        folder, file = os.path.split(path)
        if path not in found.values():
            found.setdefault(f"{rooms[room]}{os.path.basename(folder)}/{file}", path)
    return found


def libraries_of(package: Package) -> set[str]:
    """The top-level names of the libraries that judging and diagnosis import."""
    solutions = {"solution", *(mistake.of for mistake in package.mistakes)}
    solutions |= {"plain"} & set(package.solution_names())
    found = {library for name in solutions for library in package.solution(name).listing.libraries}
    return found | _needs(package, [package.declaration_path]).libraries()


def _needs(package: Package, paths: list[str]) -> Needs:
    try:
        return Needs(paths, lambda path: read_text(path, PackageError), package.resolve, False)
    except SyntaxError as error:
        raise PackageError(f"{error.filename}: {error}") from error


def _imported(package: Package) -> Iterator[tuple[str, str]]:
    """The room and the path of each module that the package imports, and of inherited mistakes."""
    yield from (("problem", path) for path in _needs(package, [package.declaration_path]).modules)
    names = [*package.solution_names(), "mistakes", "oracle", "properties"]
    own = list(filter(os.path.isfile, map(package.reference_path, names)))
    folders = {os.path.dirname(path) for path in _needs(package, own).modules}
    listed = [os.path.join(folder, "mistakes.py") for folder in sorted(folders)]
    parts = [path for path in listed if os.path.isfile(path)]
    yield from (("reference", path) for path in _needs(package, own + parts).modules)


def _walk(package: Package, folder: str, place: str) -> Iterator[tuple[str, str]]:
    tests = os.path.join(package.tests_folder, "")
    paths = files_under(folder, _belongs) if os.path.isdir(folder) else ()
    for count, path in enumerate(path for path in paths if not path.startswith(tests)):
        if count == MAX_FILES:
            raise PackageError(f"{folder}: more than {MAX_FILES} files")
        if os.path.isfile(path):
            yield f"{place}/{os.path.relpath(path, folder).replace(os.sep, '/')}", path


def _belongs(entry: os.DirEntry[str]) -> bool:
    """Whether a file or folder is neither hidden, litter, nor an earlier export."""
    path, name = entry.path, entry.name
    if name.lower().endswith(".zip") and entry.is_file():
        from zipfile import BadZipFile, ZipFile

        with suppress(BadZipFile), ZipFile(path) as archive:
            if any(inner.endswith(EXPORT_RECORD) for inner in archive.namelist()):
                return False
    exported = os.path.exists(os.path.join(path, EXPORT_RECORD))
    return not (exported or name.startswith(".") or name in _JUNK)
