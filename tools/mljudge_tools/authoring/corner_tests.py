"""A package's corner tests, and the file that keeps the recipes which a search chose for them.

With the recipes on file, drawing the tests takes no search, and gives the same bytes everywhere.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from mljudge.errors import PackageError, UserError
from mljudge.files import read_text
from mljudge.packages.native.package import Package
from mljudge.problem import Case, Corners, Values
from mljudge.values.outputs import Output
from mljudge_tools.authoring.corners import corners
from mljudge_tools.authoring.recipes import random_recipes

if TYPE_CHECKING:
    from mljudge_tools.authoring.stability import Fairness

FILE = "corners.txt"
SECRET_DRAWS = 3
Solved = tuple[Values, list[Output]]  # An input, and its true outputs.


@lru_cache(maxsize=2)
def fairness(package: Package, group: str | None = None) -> "Fairness":
    """What tells the fair inputs for a group. It loads NumPy, so it is made only when needed."""
    from mljudge_tools.authoring.stability import Fairness

    return Fairness(package, group)


def declared(package: Package) -> list[tuple[str, Case]]:
    """Each Corners case, with the name of its group."""
    groups = package.problem.groups
    return [(g.name, case) for g in groups for case in g.cases if isinstance(case, Corners)]


def kept_recipes(package: Package) -> list[str]:
    """The recipes on file."""
    return _lines(package)[1:]


def recipes(package: Package) -> Iterator[str]:
    """The recipe of each corner test in test order: from the file, or else from a search."""
    kept, count = kept_recipes(package), sum(case.count for _, case in declared(package))
    yield from kept if len(kept) == count else _searched(package)


def update_recipes(package: Package, force: bool = False) -> None:
    """Search again and write the file, unless it was written for this declaration and reference.

    Only `force` discards recipes that were edited.
    """
    heading, *kept = _lines(package) or [""]
    if declared(package) and _version(package) not in heading:
        if kept and _mark(kept) not in heading and not force:
            raise UserError(
                f"{Path(package.folder, FILE)}: edited by hand, and the problem has changed since. "
                "Move the file away, or discard it with --force"
            )
        keep_recipes(package, _searched(package))


def keep_recipes(package: Package, chosen: list[str]) -> None:
    """Write the file, for this declaration and reference."""
    heading = f"# Chosen by `judge gen` for {_version(package)}, with the sum {_mark(chosen)}"
    Path(package.folder, FILE).write_bytes("".join(f"{x}\n" for x in [heading, *chosen]).encode())


def _version(package: Package) -> str:
    return f"version {_mark((read_text(package.declaration_path), package.solution().code))}"


def _mark(texts: Sequence[str]) -> str:
    return f"{zlib.crc32(repr(texts).encode()):08x}"


def _lines(package: Package) -> list[str]:
    path = Path(package.folder, FILE)
    text = read_text(str(path), PackageError) if path.exists() else ""
    return [line.strip() for line in text.splitlines() if line.strip()]


def _searched(package: Package) -> list[str]:
    from mljudge_tools.authoring.corner_search import Search

    chosen: list[str] = []
    for group, case in declared(package):
        found = Search(fairness(package, group), case).best()
        if not found:
            raise _none_found(package)
        chosen += islice(cycle(found), case.count)
    return chosen


def planned_corner(package: Package, group: str, case: Case, recipe: str, secret: str) -> Solved:
    """A recipe's input. Where a secret's digits make it unfair, it has the stored digits."""
    problem = package.problem
    if not secret and (stored := next(corners(problem, case, [recipe]), None)):
        return stored[1], package.solution().outputs(stored[1])
    secrets = [*(f"{secret}/{draw}" for draw in range(SECRET_DRAWS)), ""]
    drawn = chain.from_iterable(corners(problem, case, [recipe], each) for each in secrets)
    fair = _first_fair(package, group, drawn)
    return fair or random_corner(package, group, case, Random(recipe + secret))


def random_corner(package: Package, group: str, case: Case, rng: Random) -> Solved:
    """A fair corner that no search chose."""
    drawn = corners(package.problem, case, random_recipes(package.problem, rng))
    if fair := _first_fair(package, group, drawn):
        return fair
    raise _none_found(package)


def _first_fair(package: Package, group: str, drawn: Iterable[tuple[str, Values]]) -> Solved | None:
    answers = filter(None, (fairness(package, group).admits(values) for _, values in drawn))
    return next(((answer.values, answer.truth) for answer in answers), None)


def _none_found(package: Package) -> PackageError:
    return PackageError(
        f"{package.declaration_path}: Corners finds no input that is valid and small, and on which "
        "the right solutions agree; narrow its fields, or say how to draw those with a requirement"
    )
