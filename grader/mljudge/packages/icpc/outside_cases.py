"""Tests that users bring to a package. An accepted solution supplies a missing answer."""

from contextlib import suppress

from mljudge.errors import UserError
from mljudge.files import read_numbers
from mljudge.packages.icpc.admission import admit
from mljudge.packages.icpc.cases import Case, read_data
from mljudge.packages.icpc.package import IcpcPackage
from mljudge.packages.icpc.submissions import accepted_sources
from mljudge.packages.icpc.time_limit import TRIAL_SECONDS
from mljudge.packages.native.outside_tests import GROUP, find_tests
from mljudge.results import Test
from mljudge.runner import CompileError, Program


def outside_cases(package: IcpcPackage, folder: str, sandbox: bool) -> list[Case]:
    """Every test under a folder, with the validator arguments of the package's secret tests."""
    (secret,) = read_data(package.tree, package.config, "secret").folders()
    # Flags may be set only further down; if they are the same throughout, they hold here too.
    below = {case.arguments.output: case.arguments for case in secret.cases()}
    arguments = below.popitem()[1] if len(below) == 1 else secret.arguments
    found = list(find_tests(folder))
    inputs = {path: _read(path) for _, path, _ in found}
    unanswered = {path: inputs[path] for _, path, answer in found if answer is None}
    solved = dict.fromkeys(unanswered, b"")
    if unanswered and not package.config.talks_back:
        solved = _solve(package, unanswered, sandbox)
    return [
        Case(Test(name, GROUP, inputs[path], _read(answer) if answer else solved[path]), arguments)
        for name, path, answer in found
    ]


def _read(path: str) -> bytes:
    return read_numbers(path).replace(b"\r\n", b"\n")


def _solve(package: IcpcPackage, inputs: dict[str, bytes], sandbox: bool) -> dict[str, bytes]:
    limits = package.config.limits(TRIAL_SECONDS)
    for name, source in accepted_sources(package):
        form = admit(package, source).sources[-1]
        with suppress(CompileError), Program(form, limits, sandbox=sandbox) as program:
            answers = {}
            for path, data in inputs.items():
                run = program.run(data)
                if run.exit_status or run.exceeded:
                    raise UserError(f"{path}: it has no answer, and {name} fails on it")
                answers[path] = run.stdout
            return answers
    raise UserError(f"{next(iter(inputs))}: it has no answer, and no accepted solution runs here")
