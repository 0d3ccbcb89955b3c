"""The programs that run on a platform, each made into one file from our own modules."""

from importlib.util import find_spec

from mljudge.files import read_text
from mljudge.packages.native.bundling import bundle
from mljudge.packages.native.package import Package
from mljudge.values import fields as schema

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


def autograder(package: Package) -> bytes:
    """Gradescope's entry point. The grader is installed there, so only our views are copied in."""
    ending = f"import sys\n\nmain(Path(sys.argv[1]), {package.slug!r})"
    return _program("autograder", ending, copied="mljudge_tools.")


def _program(entry: str, ending: str, declaration: str = "", copied: str = "mljudge.") -> bytes:
    def find(module: str) -> str | None:
        if module == "declaration":
            return declaration
        return _source(module) if module.startswith(copied) else None

    code = _source(f"{__package__}.entry.{entry}")
    return bundle(f"{code}\n{ending}\n", find).encode()


def _source(module: str) -> str:
    spec = find_spec(module)
    assert spec
    return read_text(str(spec.origin))
