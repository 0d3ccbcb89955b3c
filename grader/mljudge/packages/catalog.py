"""Find problems by slug or path."""

import os

from mljudge.errors import UserError
from mljudge.packages.native.layout import ROOT
from mljudge.packages.native.package import Package

DEFAULT_PROBLEM = "layernorm"
_FOLDER = os.path.join(ROOT, "problem")


def slugs() -> list[str]:
    """The bundled problems' slugs, in alphabetical order."""
    names = os.listdir(_FOLDER)
    return sorted(name for name in names if os.path.isfile(f"{_FOLDER}/{name}/problem.py"))


def packages() -> list[Package]:
    """The bundled problems, in course order."""
    return sorted((find(slug) for slug in slugs()), key=lambda package: package.problem.order)


def locate(name: str) -> str:
    """The path that a slug or a path stands for. A bundled slug wins; write ./name for a folder."""
    if name.replace("-", "").isalnum():
        for folder in os.path.join(_FOLDER, name.lower()), os.path.join("problem", name):
            if os.path.isfile(os.path.join(folder, "problem.py")):
                return folder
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
        if os.path.isfile(os.path.join(path, "homework.toml")):
            raise UserError(f"{path}: this is a homework; here, name one of its problems")
        raise UserError(
            f"{path}: there is no problem.py in it. An ICPC package has problem.yaml instead, "
            "and works with `judge run`, `validate` and `serve`"
        )
    return Package(path)
