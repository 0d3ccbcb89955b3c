"""Checks on a package's statement, stored tests and checker."""

import pkgutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from mljudge.errors import PackageError
from mljudge.files import read_text
from mljudge.languages import LANGUAGES
from mljudge.languages.starters import starter
from mljudge.packages.native.package import Package
from mljudge.packages.native.statement import statement_of
from mljudge.problem import Values
from mljudge.results import Test
from mljudge.values.outputs import cut
from mljudge.values.shapes import OPEN, flatten
from mljudge.values.words import number
from mljudge.views.html_statement import statement_faults
from mljudge.views.text import counted
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.generation import planned_tests, test_files
from mljudge_tools.authoring.scaffold import TEMPLATE
from mljudge_tools.authoring.stored import staleness, stored_files

Parsed = list[tuple[Test, Values]]


def check_statement(package: Package) -> Check:
    """The statement has its parts, and no sample shows a near tie's marked answer."""
    statement = statement_of(package)
    path = Path(package.folder, "statement.md")
    faults = [f"{path}: {fault}" for fault in statement_faults(statement)]
    gaps = [] if statement.editorial else [f"{path}: it has no '## Editorial' section"]
    if _task_in(path) == _task_in(TEMPLATE / "statement.md"):
        changed = not _centres_rows(package)
        (faults if changed else gaps).append(f"{path}: the task is still the template's")
    rule, problem = package.problem.rule, package.problem
    for test in package.tests()[: len(statement.samples)]:
        answer = cut(problem.outputs, package.parse(test.input()), test.answer().split())
        reals = [word for field, _, words in answer if field.real for word in words]
        if any(" or " in rule.show(number(word)) for word in reals):
            faults.append(f"{package.declaration_path}: a sample's answer lies at a near tie")
    for language in LANGUAGES:
        try:
            starter(problem, language)
        except PackageError as error:
            gaps = list(dict.fromkeys([*gaps, str(error)]))
    return Check("statement", counted(len(statement.samples), "sample"), faults, gaps=gaps)


def _task_in(path: Path) -> list[str]:
    return read_text(str(path), PackageError).partition("\n## ")[0].split()


def _centres_rows(package: Package) -> bool:
    """Whether the reference still does what the template's statement says."""
    try:
        return package.solution().truth({"n": 1, "d": 2, "x": [[1.0, 4.0]]}) == [-1.5, 1.5]
    except PackageError:
        return False


def check_shortcuts(package: Package) -> Check | None:
    """Each shortcut exists, since a misspelt one would never be refused."""
    if not package.problem.shortcuts:
        return None
    names = [name for name in package.problem.shortcuts if find_spec(name.split(".")[0] or "_")]
    faults = []
    for name in names:
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError):
            faults.append(f"{package.declaration_path}: its library has no {name}")
    if absent := [name for name in package.problem.shortcuts if name not in names]:
        note = f"no installed library has {', '.join(absent)}; write full names, as numpy.std"
        return Check("shortcuts", note, faults, skipped=True)
    return Check("shortcuts", f"{counted(len(names), 'name')} found", faults)


def check_bounds(package: Package, tests: Parsed) -> Check:
    """Some test reaches each bound of each input."""
    gaps = []
    for field in package.problem.inputs:
        for side, (word, bound) in enumerate([("lower", field.low), ("upper", field.high)]):
            if not any(
                field.bounds(v)[side] in field.measures(flatten(v[field.name])) for _, v in tests
            ):
                gaps.append(f"no test reaches the {word} bound of {field.name}, {bound}")
    return Check("inputs", f"{len(tests)} are valid; every bound is reached", [], gaps=gaps)


def check_generator(package: Package) -> Check:
    """The stored files are the generator's. An answer's last digit may depend on the machine."""
    stored = stored_files(package)
    faults, cause = [], ""
    for test in planned_tests(package):
        for name, data in test_files([test], by_part=True):
            path = stored.pop(name)
            kept = path.read_bytes()
            if kept != data and (name.endswith(".in") or not package.check(test, kept).accepted):
                cause = cause or staleness(package, test)
                faults.append(f"{path}: {cause}")
    faults += [f"{path}: the generator does not write this file" for path in stored.values()]
    return Check("generator", "the stored files match it", faults)


def check_checker(package: Package, tests: Parsed) -> Check:
    """Each answer passes as an output; junk does not, nor does any lazy program."""
    faults, tried = [], 0
    for test, _ in tests:
        if not package.check(test, test.answer().replace(b" ", b" \r\n")).accepted:
            faults.append(f"{test.answer_data!s}: not accepted as an output")
    for test, _ in tests[0], tests[-1]:
        for kind, output in _junk(package, test.answer().split()):
            tried += 1
            if package.check(test, output).accepted:
                faults.append(f"test {test.name} accepts {kind}")
    sample = tests[0][0].answer()
    lazy = {
        "printing zeros": (b"0 " * len(test.answer().split()) for test, _ in tests),
        "echoing the input": (test.input() for test, _ in tests),
        "printing the sample's answer": (sample for _ in tests),
    }
    for kind, outputs in lazy.items():
        if all(package.check(test, output).accepted for (test, _), output in zip(tests, outputs)):
            faults.append(f"{kind} is accepted")
    if not any(group.points for group in package.problem.groups):
        faults.append(f"{package.declaration_path}: no group has points, so every score is 0")
    return Check("checker", f"refuses {tried} junk outputs and {len(lazy)} lazy programs", faults)


def _junk(package: Package, words: list[bytes]) -> Iterator[tuple[str, bytes]]:
    first, last = package.problem.outputs[0], package.problem.outputs[-1]
    if not (package.problem.check and OPEN in last.axes):  # Another length may be as good.
        yield "an extra value", b" ".join([*words, b"0"])
        if words:
            yield "an empty output", b""
            yield "an output cut short", b" ".join(words[:-1])
    if not words or (first.text and not package.checker.unique):
        return
    junk = [b"nan", b"inf", b"1e999", b"0x1", b"1_0", "١".encode(), b"\xff", b"word"]
    if not (first.text or first.metric or package.problem.check):
        junk.append(repr(1.5 * abs(number(words[0])) + 1).encode())
    for word in (word for word in junk if word != words[0]):
        yield f"{word!r} as its first value", b" ".join([word, *words[1:]])
