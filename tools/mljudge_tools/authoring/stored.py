"""Rebuild a package's stored tests, and lose none that a setter made or edited."""

from pathlib import Path
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.files import read_text
from mljudge.packages.native.contents import files_of
from mljudge.packages.native.layout import INSTALLED_DATA
from mljudge.packages.native.package import Package
from mljudge.results import Test
from mljudge_tools.authoring.corner_tests import update_recipes
from mljudge_tools.authoring.generation import planned_tests, test_files
from mljudge_tools.writing import digest, files_in, replace_folder

# Each generated file with its digest. Version 0.1 listed only the names.
MANIFEST = "generated.txt"
KEPT = ".replaced"


class Rebuilt(NamedTuple):
    """`kept` lists the copies of replaced files that may have held edits."""

    tests: int
    kept: list[Path]


def stored_files(package: Package) -> dict[str, Path]:
    """The files in the package's test folder, by their paths inside it, but for hidden ones."""
    found = files_in(Path(package.tests_folder))
    return {name: path for name, path in found.items() if not _is_hidden(name) and name != MANIFEST}


def _is_hidden(name: str) -> bool:
    return "/." in f"/{name}"


def rebuild(package: Package, force: bool = False) -> Rebuilt:
    """Replace the stored tests with the generator's. Only `force` discards a setter's work."""
    if Path(package.folder).is_relative_to(INSTALLED_DATA):
        raise UserError(
            f"{package.slug} is part of the installed package, which is never written to; "
            "use --out DIR to write tests elsewhere"
        )
    folder = Path(package.tests_folder)
    next(planned_tests(package))  # A fault that the sample shows is plainer than a failed search.
    update_recipes(package, force)
    files = dict(test_files(planned_tests(package), by_part=True))
    digests = {name: digest(data) for name, data in files.items()}
    hidden = {name: path for name, path in files_in(folder).items() if _is_hidden(name)}
    kept = {} if force else _to_keep(package, digests)
    carried = {name: path.read_bytes() for name, path in (hidden | kept).items()}
    listing = "".join(f"{name} {mark}\n" for name, mark in digests.items()).encode()
    replace_folder(folder, [*carried.items(), *files.items(), (MANIFEST, listing)])
    return Rebuilt(len(files) // 2, [folder / name for name in kept])


def _to_keep(package: Package, new: dict[str, str]) -> dict[str, Path]:
    """The files that may have been edited, by the place for a copy. Raises at one that was."""
    manifest = Path(package.tests_folder, MANIFEST)
    lines = read_text(str(manifest)).splitlines() if manifest.exists() else list(new)
    recorded = {name: mark for name, _, mark in (line.strip().partition(" ") for line in lines)}
    changed = max(Path(path).stat().st_mtime for path in files_of(package).values())
    kept = {}
    for name, path in stored_files(package).items():
        if digest(path.read_bytes()) in (new.get(name), recorded.get(name)):
            continue
        # Without a digest, only a later change of the problem can explain a difference.
        if recorded.get(name) == "" and path.stat().st_mtime < changed:
            kept[f"{KEPT}/{name}"] = path
            continue
        fault = "changed since it was generated" if name in recorded else "not a generated test"
        raise UserError(
            f"{path}: {fault}. Make it a Case in problem.py and move the file away, "
            "or discard it with --force"
        )
    return kept


def staleness(package: Package, test: Test) -> str:
    """Why a stored test differs from one that was just generated, and what to do about it."""
    again = next(one for one in planned_tests(Package(package.folder)) if one.name == test.name)
    if again.input() != test.input():
        return (
            f"its case in {package.declaration_path} draws another input each time. Take every "
            "random number from the rng that the case is given"
        )
    return "differs from what the generator writes; run `judge gen`"
