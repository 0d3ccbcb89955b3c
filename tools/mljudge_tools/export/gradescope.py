"""A Gradescope autograder. It carries the grader itself, so that students get the diagnosis."""

import re
from collections.abc import Iterator
from pathlib import Path

import mljudge
from mljudge.packages.native.package import Package
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.markup import html_page
from mljudge_tools.export.standalone import autograder

ENTRY = Path(__file__).with_name("entry")
GRADER = Path(mljudge.__file__).parent
REQUIREMENTS = b"numpy>=1.26,<3\n"


def files(contents: Contents) -> dict[str, bytes]:
    """The autograder. The problem keeps our own layout, with the new tests as its stored ones."""
    package, slug = contents.package, contents.package.slug
    found = {
        "setup.sh": (ENTRY / "setup.sh").read_bytes(),
        "run_autograder": (ENTRY / "run_autograder").read_bytes(),
        "requirements.txt": REQUIREMENTS,
        "autograder.py": autograder(package),
        "statement.html": html_page(contents.statement).encode(),
    }
    for path in GRADER.rglob("*.py"):
        if (inside := path.relative_to(GRADER)).parts[0] != "_data":
            found[f"mljudge/{inside.as_posix()}"] = path.read_bytes()
    for name in "problem.py", "statement.md":
        found[f"problem/{slug}/{name}"] = Path(package.folder, name).read_bytes()
    for name, data in test_files(contents.tests, by_part=True):
        found[f"testcases/{slug}/{name}"] = data
    return found | dict(_reference(package))


def _reference(package: Package) -> Iterator[tuple[str, bytes]]:
    """The solutions and mistakes, and the shared modules that they import."""
    paths = sorted(Path(package.reference_folder).iterdir())
    own = {path.name: path.read_bytes() for path in paths if path.is_file() and path.name[0] != "."}
    yield from ((f"reference/{package.slug}/{name}", data) for name, data in own.items())
    unread, seen = list(own.values()), set()
    while unread:
        for module in map(bytes.decode, re.findall(rb"from (\w+) import ", unread.pop())):
            if module not in seen and (code := package.shared_code(module)) is not None:
                seen.add(module)
                unread.append(code.encode())
                yield f"reference/_shared/{module}.py", code.encode()
