"""Rebuild a package's stored tests."""

import re
from pathlib import Path

from mljudge.errors import UserError
from mljudge.package import INSTALLED_DATA, Package
from mljudge_tools.authoring.generation import planned_tests, test_files
from mljudge_tools.writing import replace_folder


def stored_files(package: Package) -> dict[str, Path]:
    """Every file in the package's test folder, by its path inside it."""
    folder = Path(package.tests_folder)
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in files}


def rebuild(package: Package, force: bool = False) -> int:
    """Replace the stored tests with the generator's, and return how many there are."""
    if Path(package.folder).is_relative_to(INSTALLED_DATA):
        raise UserError(
            f"{package.slug} is part of the installed package, which is never written to; "
            "use --out DIR to write tests elsewhere"
        )
    files = dict(test_files(planned_tests(package), by_part=True))
    for name, path in stored_files(package).items():
        if not (force or re.fullmatch(r"(sample|secret)/\d{3,}-[\w-]+\.(in|ans)", name)):
            raise UserError(f"{path}: not a generated test; move it, or delete it with --force")
    replace_folder(Path(package.tests_folder), files.items())
    return len(files) // 2
