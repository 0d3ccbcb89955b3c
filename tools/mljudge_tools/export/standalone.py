"""The programs that run on a platform, each made into one file from our own modules."""

import sys
from importlib.util import find_spec

from mljudge.errors import PackageError
from mljudge.files import read_text
from mljudge.packages.native.code.bundling import bundle
from mljudge.packages.native.code.needs import Needs
from mljudge.packages.native.package import Package
from mljudge.values.fields import Field

SHEBANG = b"#!/usr/bin/env python3\n"
_ENTRY, _DECLARATION = "<entry>", "__declaration__"
_RESTORE = """
from math import inf
from mljudge.problem import Metric, Rounded, Tolerance
from mljudge.values.checking import Checker


def field(kind, state):
    restored = kind.__new__(kind)
    vars(restored).update(state)
    return restored
"""


def icpc_checker(package: Package) -> bytes:
    """The output validator of Kattis, BAPCtools and DOMjudge."""
    ending = f"{_declared(package, True)}sys.exit(main(INPUTS, CHECKER))"
    return SHEBANG + _program(package, "icpc_checker", ending)


def dmoj_checker(package: Package) -> bytes:
    """The module that DMOJ loads."""
    ending = f"{_declared(package, True)}check = dmoj_check(INPUTS, CHECKER)"
    return _program(package, "dmoj_checker", ending)


def input_validator(package: Package) -> bytes:
    """A validator for the declared inputs."""
    ending = f"{_declared(package, False)}sys.exit(main(INPUTS))"
    return SHEBANG + _program(package, "input_validator", ending)


def _declared(package: Package, checks: bool) -> str:
    """Code that sets INPUTS and, if it `checks`, CHECKER. What problem.py defines is imported."""
    problem, imports = package.problem, set()

    def imported(definition: object, name: str) -> str:
        module = definition.__module__
        if not module.startswith("mljudge.values."):
            module = _DECLARATION
            if name not in package.run(package.declaration_path):
                raise PackageError(
                    f"{package.declaration_path}: in this format a check or a require must be "
                    f"defined by name, with def, at the top of this file; {name} is not"
                )
        imports.add(f"from {module} import {name} as {name}_\n")
        return f"{name}_"

    def listed(fields: list[Field]) -> str:
        rows = ""
        for field in fields:
            state = {k: v for k, v in vars(field).items() if k not in ("doc", "typical")}
            written = repr(state)
            if field.require and callable(test := field.require[0]):
                written = written.replace(repr(test), imported(test, test.__name__))
            rows += f"    field({imported(type(field), type(field).__name__)}, {written}),\n"
        return f"[\n{rows}]"

    code = f"INPUTS = {listed(problem.inputs)}\n"
    if checks:
        check = problem.check and imported(problem.check, problem.check.__name__)
        code += f"CHECKER = Checker({listed(problem.outputs)}, {problem.rule!r}, {check})\n"
    return _RESTORE + "".join(sorted(imports)) + code


def _program(package: Package, entry: str, ending: str) -> bytes:
    code = f"{read_text(_path(f'{__package__}.entry.{entry}'))}\n{ending}\n"

    def resolve(module: str, importer: str) -> str | None:
        if module == _DECLARATION:
            return package.declaration_path
        return _path(module) if module.startswith("mljudge.") else package.resolve(module, importer)

    def read(path: str) -> str:
        return code if path == _ENTRY else read_text(path)

    needs = Needs([_ENTRY], read, resolve, declarations=True)
    for library in sorted(needs.libraries() - sys.stdlib_module_names):
        raise PackageError(
            f"{package.declaration_path}: its check or its fields import {library}, but this "
            "format's checker has only the standard library. Gradescope and the site can run it"
        )
    return bundle(needs).encode()


def _path(module: str) -> str:
    spec = find_spec(module)
    assert spec
    return str(spec.origin)
