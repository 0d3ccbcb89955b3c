"""What the versions of the ICPC problem package format have in common."""

import math
import uuid
from typing import Any

import yaml

from mljudge.errors import PackageError
from mljudge.packages.statement import Statement
from mljudge.problem import SAMPLE
from mljudge.results import MIB, Test
from mljudge.views.latex_statement import latex_statement
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.figures import figures_of
from mljudge_tools.export.standalone import SHEBANG, input_validator


def problem_yaml(contents: Contents, keys: dict[str, Any], limits: dict[str, Any]) -> bytes:
    """problem.yaml, with the keys and limits that only one version has."""
    problem = contents.package.problem
    # Two setters' exports have different tests, and an archive must not take one for the other.
    identity = problem.title + "".join(test.input().decode() for test in contents.tests)
    metadata = {
        **keys,
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, identity)),
        "license": "permission",
        "rights_owner": "The problem's authors",
        "limits": {
            **limits,
            "memory": math.ceil(problem.limits.memory_bytes / MIB),
            "output": math.ceil(problem.limits.output_bytes / MIB),
        },
    }
    return yaml.safe_dump(metadata, sort_keys=False, allow_unicode=True).encode()


def statement_files(statement: Statement, folder: str) -> dict[str, bytes]:
    """The statement in LaTeX, with its images."""
    commands, files = figures_of(statement, statement.markdown(), folder)
    return {**files, f"{folder}/problem.en.tex": latex_statement(statement, commands).encode()}


def common_files(contents: Contents) -> dict[str, bytes]:
    """The tests, the input validator and the accepted submissions."""
    package = contents.package
    if not contents.right:
        raise PackageError(
            f"{package.reference_folder}: this format needs a right solution that runs without "
            "NumPy; add plain.py, or a program in another language"
        )
    files = {f"data/{name}": data for name, data in test_files(_distinct(contents.tests), True)}
    files["input_validators/validator.py"] = input_validator(package)
    for source in contents.right:
        shebang = SHEBANG * (source.language.name == "python")
        files[f"submissions/accepted/{source.name}"] = shebang + source.code
    return files


def _distinct(tests: list[Test]) -> list[Test]:
    """Without groups a repeated input adds nothing, and the format's tools warn of it."""
    first: dict[bytes, Test] = {}
    return [t for t in tests if first.setdefault(t.input(), t) is t or t.group == SAMPLE]
