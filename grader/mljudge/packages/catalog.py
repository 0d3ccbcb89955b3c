"""Find problems by slug or path."""

import os
from contextlib import suppress

from mljudge.errors import UserError
from mljudge.packages.icpc import is_icpc
from mljudge.packages.native.layout import ROOT
from mljudge.packages.native.package import Package

DEFAULT_PROBLEM = "layernorm"
HOMEWORK = "homework.toml"
_FOLDER = os.path.join(ROOT, "problem")


def slugs() -> list[str]:
    """The bundled problems' slugs, in alphabetical order."""
    names = os.listdir(_FOLDER)
    return sorted(name for name in names if os.path.isfile(f"{_FOLDER}/{name}/problem.py"))


def bundled(slug: str) -> str:
    """The folder of a bundled problem, whatever the working folder holds."""
    return os.path.join(_FOLDER, slug.lower())


def is_bundled(package: Package) -> bool:
    """Whether a package is one of ours."""
    return package.folder == bundled(package.slug)


def is_homework(path: str) -> bool:
    """Whether a path is a homework's folder or its homework.toml."""
    named = os.path.basename(path) == HOMEWORK
    return os.path.isfile(path if named else os.path.join(path, HOMEWORK))


def packages() -> list[Package]:
    """The bundled problems, in course order."""
    return sorted((Package(bundled(slug)) for slug in slugs()), key=lambda p: p.problem.order)


def _is_users(folder: str) -> bool:
    """Whether a folder holds a problem, other than an export of the bundled one of its name."""
    if not is_icpc(folder):
        return os.path.isfile(os.path.join(folder, "problem.py"))
    with suppress(OSError), open(os.path.join(folder, "problem.yaml"), "rb") as file:
        ours = os.path.exists(os.path.join(folder, "input_validators", "validator.py"))
        title = Package(bundled(folder)).problem.title
        return not (ours and title.encode() in file.read(1 << 16))
    return True


def locate(name: str) -> str:
    """The path that a slug or a path stands for.

    A problem in the working folder comes first, so that no upgrade puts another in its place.
    """
    if name.replace("-", "").isalnum():
        if os.path.isfile(os.path.join("problem", name, "problem.py")):
            return os.path.join("problem", name)
        if os.path.isfile(os.path.join(bundled(name), "problem.py")) and not _is_users(name):
            return bundled(name)
    if os.path.basename(name) == "problem.py" and os.path.isfile(name):
        return os.path.dirname(name) or "."
    if os.path.exists(name):
        return name

    import difflib

    known = slugs()
    close = difflib.get_close_matches(name.lower(), known, n=1)
    close = close or [slug for slug in known if name and name.lower() in slug]
    hint = f"Did you mean '{close[0]}'?" if close else "`judge list` shows the problems."
    raise UserError(f"there is no problem or folder named '{name}'. {hint}")


def find(name: str) -> Package:
    """The package for a slug or a path."""
    path = locate(name)
    if not os.path.isfile(os.path.join(path, "problem.py")):
        if is_homework(path):
            raise UserError(f"{path}: this is a homework; here, name one of its problems")
        raise UserError(
            f"{path}: there is no problem.py in it. An ICPC package has problem.yaml instead, "
            "and works with `judge run`, `validate` and `serve`"
        )
    return Package(path)
