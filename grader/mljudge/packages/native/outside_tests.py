"""Tests that users bring. They are checked against the declaration and the reference."""

import os
import re
from collections.abc import Iterator

from mljudge.errors import UserError
from mljudge.files import files_under, read_numbers
from mljudge.packages.native.answers import contradiction, true_outputs
from mljudge.packages.native.package import Package
from mljudge.results import Test
from mljudge.values.outputs import answer_text
from mljudge.values.text import lay_out

GROUP = "tests"


def make_test(
    package: Package, name: str, data: bytes, where: str, answer_path: str | None = None
) -> Test:
    """A test with the input laid out cleanly and the answer taken from the reference."""
    problem = package.problem
    values = package.parse(data, where)
    truth = true_outputs(package, values, len(data))
    answer = answer_text(problem.rule, values, truth)
    if answer_path:
        given = read_numbers(answer_path)
        if given != answer and (fault := contradiction(package, values, given, truth)):
            raise UserError(f"{answer_path}: {fault}")
    return Test(name, GROUP, lay_out(problem.inputs, values, data.split()), answer)


def find_tests(folder: str) -> Iterator[tuple[str, str, str | None]]:
    """The name, input path and answer path of each NAME.in under a folder, in natural order."""
    if not os.path.isdir(folder):
        raise UserError(f"{folder}: not a folder")
    paths = {}
    for path in files_under(folder, lambda entry: not entry.name.startswith((".", "__MACOSX"))):
        name, suffix = os.path.splitext(path[len(os.path.join(folder, "")) :].replace(os.sep, "/"))
        if suffix.lower() in (".in", ".ans", ".out"):
            if not os.path.isfile(path):  # Reading a pipe could take for ever.
                raise UserError(f"{path}: not an ordinary file")
            paths[name, suffix.lower()] = path
    found = []
    for (name, suffix), path in paths.items():
        if suffix == ".in":
            found.append((name, path, paths.get((name, ".ans")) or paths.get((name, ".out"))))
        elif suffix == ".ans" and (name, ".in") not in paths:
            raise UserError(f"{path}: there is no {os.path.basename(name)}.in beside it")
    if not found:
        raise UserError(f"{folder}: no tests in it; they are files named NAME.in")
    return iter(sorted(found, key=lambda test: _natural(test[0])))


def load_tests(package: Package, folder: str) -> list[Test]:
    """Every test under a folder."""
    return [
        make_test(package, name, read_numbers(path), path, answer)
        for name, path, answer in find_tests(folder)
    ]


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
