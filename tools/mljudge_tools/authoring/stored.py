"""Rebuild a package's stored tests."""

from pathlib import Path

from mljudge.errors import UserError
from mljudge.files import read_text
from mljudge.packages.native.layout import INSTALLED_DATA
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.generation import planned_tests, test_files
from mljudge_tools.writing import replace_folder

# The list of the files that were generated, which tells them from any that a setter added.
MANIFEST = "generated.txt"


def stored_files(package: Package) -> dict[str, Path]:
    """Every file in the package's test folder but the manifest, by its path inside it."""
    folder = Path(package.tests_folder)
    files = (path for path in folder.rglob("*") if path.is_file() and path != folder / MANIFEST)
    return {path.relative_to(folder).as_posix(): path for path in files}


def rebuild(package: Package, force: bool = False) -> int:
    """Replace the stored tests with the generator's, and return how many there are."""
    if Path(package.folder).is_relative_to(INSTALLED_DATA):
        raise UserError(
            f"{package.slug} is part of the installed package, which is never written to; "
            "use --out DIR to write tests elsewhere"
        )
    files = dict(test_files(planned_tests(package), by_part=True))
    manifest = Path(package.tests_folder, MANIFEST)
    generated = set(read_text(str(manifest)).split() if manifest.exists() else files)
    for name, path in stored_files(package).items():
        if not (force or name in generated):
            raise UserError(
                f"{path}: not a generated test. Make it a Case in problem.py and move the file "
                "away, or delete it with --force"
            )
    listing = "".join(f"{name}\n" for name in files).encode()
    replace_folder(manifest.parent, [*files.items(), (MANIFEST, listing)])
    return len(files) // 2
