"""Make a small working problem for a setter to change."""

import re
import shutil
from pathlib import Path

from mljudge.errors import UserError
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.corner_tests import keep_recipes, kept_recipes
from mljudge_tools.authoring.stored import rebuild
from mljudge_tools.writing import add_files

TEMPLATE = Path(__file__).with_name("template")


def new_problem(path: Path) -> Package:
    """The problem named by the path's last part: in the collection there, or as one folder."""
    parent, slug = path.parent, path.name
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug) or len(slug) > 60:
        raise UserError(f"'{slug}' is not a slug: use lowercase letters, digits and hyphens")
    parts = ("problem", "reference", "testcases")
    if all((parent / part).is_dir() for part in parts):
        folder, reference, tests = (parent / part / slug for part in parts)
    else:
        folder, reference, tests = path, path / "reference", path / "testcases"
    for target in folder, reference, tests:
        if target.exists():
            raise UserError(f"{target}: already exists")

    title = slug.replace("-", " ").capitalize().encode()
    try:
        for target, source in (folder, TEMPLATE), (reference, TEMPLATE / "reference"):
            files = [file for file in source.iterdir() if file.is_file()]
            add_files(target, [(f.name, f.read_bytes().replace(b"TITLE", title)) for f in files])
        package = Package(str(folder))
        keep_recipes(package, kept_recipes(package))
        rebuild(package)
    except BaseException:
        for target in folder, reference, tests:
            shutil.rmtree(target, ignore_errors=True)
        raise
    return package
