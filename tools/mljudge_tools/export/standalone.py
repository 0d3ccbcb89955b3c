"""The checker and the input validator as single files, made from the grader's own modules."""

from importlib.util import find_spec

from mljudge import schema
from mljudge.bundling import bundle
from mljudge.files import read_text
from mljudge.package import Package

SHEBANG = b"#!/usr/bin/env python3\n"


def icpc_checker(package: Package) -> bytes:
    """The output validator of Kattis, BAPCtools and DOMjudge."""
    return SHEBANG + _program("icpc_checker", f"sys.exit(main({package.problem.rule!r}))")


def dmoj_checker(package: Package) -> bytes:
    """The module that DMOJ loads."""
    return _program("dmoj_checker", f"check = checker({package.problem.rule!r})")


def input_validator(package: Package) -> bytes:
    """A validator for the declared inputs. A kind of field that problem.py defines is copied in."""
    imports, fields = "", ""
    for field in package.problem.inputs:
        kind = type(field)
        module = schema.__name__ if kind.__module__ == schema.__name__ else "declaration"
        imports += f"from {module} import {kind.__name__}\n"
        state = {key: value for key, value in vars(field).items() if key not in ("doc", "typical")}
        fields += f"    field({kind.__name__}, {state!r}),\n"
    declaration = read_text(package.declaration_path).replace("mljudge.problem", schema.__name__)
    ending = f"{imports}FIELDS = [\n{fields}]\nsys.exit(main(FIELDS))"
    return SHEBANG + _program("input_validator", ending, declaration)


def module_source(name: str) -> str:
    """The text of one of our own modules."""
    spec = find_spec(name)
    assert spec
    return read_text(str(spec.origin))


def _program(entry: str, ending: str, declaration: str = "") -> bytes:
    def find(module: str) -> str | None:
        if module == "declaration":
            return declaration
        return module_source(module) if module.startswith("mljudge.") else None

    return bundle(f"{module_source(f'{__package__}.entry.{entry}')}\n{ending}\n", find).encode()
