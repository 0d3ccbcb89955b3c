"""Checks on a package's statement, stored tests and checker."""

from collections.abc import Iterator
from pathlib import Path

from mljudge.packages.native.package import Package
from mljudge.packages.native.statement import statement_of
from mljudge.problem import Values
from mljudge.results import Test
from mljudge.values.shapes import flatten
from mljudge.views.html_statement import statement_faults
from mljudge.views.text import counted
from mljudge_tools.authoring.findings import Check
from mljudge_tools.authoring.generation import planned_tests, test_files
from mljudge_tools.authoring.stored import staleness, stored_files

Parsed = list[tuple[Test, Values]]


def check_statement(package: Package) -> Check:
    """The statement has its parts, and no sample shows a near tie's marked answer."""
    statement = statement_of(package)
    path = Path(package.folder, "statement.md")
    faults = [] if statement.editorial else [f"{path}: it has no '## Editorial' section"]
    faults += [f"{path}: {fault}" for fault in statement_faults(statement)]
    rule = package.problem.rule
    for _, answer in statement.samples:
        if any(" or " in rule.show(float(word)) for word in answer.split()):
            faults.append(f"{package.declaration_path}: a sample's answer lies at a near tie")
    return Check("statement", counted(len(statement.samples), "sample"), faults)


def check_bounds(package: Package, tests: Parsed) -> Check:
    """Some test reaches each bound of each input."""
    faults = []
    for field in package.problem.inputs:
        for side, (word, bound) in enumerate([("lower", field.low), ("upper", field.high)]):
            if not any(
                field.bounds(v)[side] in field.measures(flatten(v[field.name])) for _, v in tests
            ):
                faults.append(f"no test reaches the {word} bound of {field.name}, {bound}")
    return Check("inputs", f"{len(tests)} are valid; every bound is reached", faults)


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
        for kind, output in _junk(test.answer().split()):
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
    return Check("checker", f"refuses {tried} junk outputs and {len(lazy)} lazy programs", faults)


def _junk(tokens: list[bytes]) -> Iterator[tuple[str, bytes]]:
    yield "an empty output", b""
    yield "an output cut short", b" ".join(tokens[:-1])
    yield "an extra value", b" ".join([*tokens, b"0"])
    far = repr(1.5 * float(tokens[0]) + 1).encode() if float(tokens[0]) >= 0 else b"1"
    for junk in far, b"nan", b"inf", b"1e999", b"0x1", b"1_0", "١".encode(), b"\xff", b"word":
        yield f"{junk!r} as its first value", b" ".join([junk, *tokens[1:]])
