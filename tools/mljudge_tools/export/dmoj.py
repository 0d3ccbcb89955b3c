"""A DMOJ problem folder, with each group as a batch."""

import posixpath
from typing import Any

import yaml

from mljudge.packages.markdown import image_names
from mljudge.packages.native.solution import Solution
from mljudge.results import Verdict
from mljudge.views.dmoj_statement import dmoj_markdown
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.standalone import dmoj_checker, input_validator


def files(contents: Contents) -> dict[str, bytes]:
    """The folder. DMOJ reads init.yml, the checker and the tests; the rest is for the setter."""
    package, statement = contents.package, contents.statement
    found = {
        "init.yml": _init(contents).encode(),
        "checker.py": dmoj_checker(package),
        "validator.py": input_validator(package),
        "statement.md": dmoj_markdown(statement.markdown()).encode(),
        **{f"tests/{name}": data for name, data in test_files(contents.tests)},
        **{f"submissions/AC/{source.name}": source.code for source in contents.right},
    }
    if statement.editorial:
        found["editorial.md"] = dmoj_markdown(statement.editorial).encode()
    for name in image_names(statement.markdown(editorial=True)):
        if name in statement.images:
            found[f"images/{posixpath.normpath('/' + name).lstrip('/')}"] = statement.images[name]
    for program in contents.wrong:
        found[f"submissions/{_status(contents, program)}/{program.name}.py"] = program.code.encode()
    return found


def _init(contents: Contents) -> str:
    problem = contents.package.problem
    batches: list[dict[str, Any]] = []
    for group in problem.groups:
        names = [test.name for test in contents.tests if test.group == group.name]
        cases = [{"in": f"tests/{name}.in", "out": f"tests/{name}.ans"} for name in names]
        batches.append({"points": group.points, "batched": cases})
    config = {
        "checker": "checker.py",
        "output_limit_length": problem.limits.output_bytes,
        # DMOJ shows contestants the start of their output, which could echo a secret input.
        "output_prefix_length": 0,
        "test_cases": batches,
    }
    limits = problem.limits
    return (
        f"# Set on the site: time limit {limits.cpu_seconds:g} s, "
        f"memory limit {limits.memory_bytes // 1024} KB.\n{yaml.safe_dump(config, sort_keys=False)}"
    )


def _status(contents: Contents, program: Solution) -> str:
    """DMOJ stops a batch at its first failure, and ranks a crash (IR) above a wrong answer."""
    for group in contents.package.problem.groups:
        tests = [test for test in contents.tests if test.group == group.name]
        _, verdict = next(contents.failures(program, tests), (None, Verdict.AC))
        if verdict == Verdict.RE:
            return "IR"
        if verdict == Verdict.WA and not group.points:
            break  # Failing a test that is worth nothing skips all the rest.
    return "WA"
