"""A homework: a folder whose homework.toml lists problems, with the points that each is worth."""

import math
import os
from typing import Any, NamedTuple

from mljudge.errors import PackageError, UserError
from mljudge.files import read_text
from mljudge.packages import catalog
from mljudge.packages.catalog import HOMEWORK, is_homework
from mljudge.packages.icpc import is_icpc
from mljudge.packages.native.layout import Layout

MAX_PROBLEMS = 100
_KEYS = {"title": str, "shortcuts": bool, "problems": dict}


class Part(NamedTuple):
    """`problem` is the path of a package. A full score on it earns `weight` points."""

    problem: str
    weight: float


class Homework(NamedTuple):
    """`shortcuts` says whether library calls that do a problem's work are accepted."""

    name: str
    title: str
    shortcuts: bool
    parts: tuple[Part, ...]


def load_homework(path: str) -> Homework:
    """The homework at a path. Raises PackageError, naming the file, if it is not sound."""
    import tomllib

    folder = os.path.dirname(path) if os.path.basename(path) == HOMEWORK else path
    file = os.path.join(folder, HOMEWORK)
    try:
        declared = tomllib.loads(read_text(file, PackageError))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PackageError(f"{file}: {error}") from None
    name = os.path.basename(os.path.abspath(folder))
    try:
        parts = _parts(folder, declared)
    except UserError as error:
        raise PackageError(f"{file}: {error}") from None
    return Homework(name, declared.get("title", name), declared.get("shortcuts", False), parts)


def untested(path: str) -> list[str]:
    """The declared problems at a path, alone or in a homework, that have never had tests made."""
    folders = [part.problem for part in load_homework(path).parts] if is_homework(path) else [path]
    return [
        layout.folder
        for layout in (Layout(folder) for folder in folders if not is_icpc(folder))
        if os.path.isfile(layout.declaration_path) and not os.path.exists(layout.tests_folder)
    ]


def _parts(folder: str, declared: dict[str, Any]) -> tuple[Part, ...]:
    for key, value in declared.items():
        if not isinstance(value, _KEYS.get(key, ())):
            raise UserError(
                f"'{key}' is not understood; it takes title = \"text\", shortcuts = true or "
                "false, and a [problems] table"
            )
    if not 0 < len(declared.get("problems", ())) <= MAX_PROBLEMS:
        raise UserError(f"[problems] must list 1 to {MAX_PROBLEMS} problems, as in adam = 40")
    parts: dict[str, Part] = {}
    for name, weight in declared["problems"].items():
        if type(weight) not in (int, float) or not 0 <= weight < math.inf:
            raise UserError(f"the weight of '{name}' must be a number of points, 0 or more")
        path = _locate(folder, name)
        function = os.path.basename(os.path.abspath(path)).lower().replace("-", "_")
        if parts.setdefault(function, part := Part(path, weight)) is not part:
            raise UserError(f"two of its problems are named '{name}'")
    return tuple(parts.values())


def _locate(folder: str, name: str) -> str:
    """A package in the homework's folder, or else a bundled one."""
    if not (name.replace("-", "").replace("_", "").isalnum()):
        raise UserError(f"'{name}' is neither a slug nor the name of a folder beside this file")
    for path in os.path.join(folder, name), os.path.join(folder, "problem", name):
        if os.path.isdir(path):
            return os.path.abspath(path)
    if name.lower() not in catalog.slugs():
        raise UserError(f"there is no folder '{name}' beside it, and no such bundled problem")
    return catalog.bundled(name)
