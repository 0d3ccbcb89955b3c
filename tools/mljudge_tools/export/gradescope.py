"""A Gradescope autograder. It carries the grader itself, so that students get the diagnosis."""

import json
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import mljudge
from mljudge.packages.homework import Homework
from mljudge.packages.native.contents import entry_of, files_of, libraries_of
from mljudge.problem import SAMPLE
from mljudge.views.html_statement import statement_page
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.authoring.proving import public_tests
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.formats import Grading
from mljudge_tools.writing import files_in

ENTRY = Path(__file__).with_name("entry")
GRADER = Path(mljudge.__file__).parent
BOUNDS = {"numpy": ">=1.26,<3", "torch": ">=2.4"}


def files(
    parts: Sequence[Contents], homework: Homework | None, grading: Grading
) -> dict[str, bytes]:
    """The autograder for one problem, or for those of a homework."""
    scripts = "setup.sh", "run_autograder", "autograder.py"
    found = {name: (ENTRY / name).read_bytes() for name in scripts}
    for name, path in files_in(GRADER).items():
        if not name.startswith("_data/"):
            found[f"mljudge/{name}"] = path.read_bytes()
    problems = []
    for number, contents in enumerate(parts):
        package = contents.package
        # Two problems may have shared modules of one name, so each has a folder of its own.
        folder = f"problems/{package.slug}/" if homework else ""
        found |= {folder + name: data for name, data in _problem(contents).items()}
        page = f"statements/{package.slug}.html" if homework else "statement.html"
        found[page] = statement_page(contents.statement).encode()
        problem = {"package": folder + entry_of(package), "public": f"{folder}public.json"}
        problems.append(problem | ({"weight": homework.parts[number].weight} if homework else {}))
    allowed = bool(homework and homework.shortcuts)
    settings = {
        "homework": homework is not None,
        "feedback": grading.feedback,
        "shortcuts": allowed if grading.shortcuts is None else grading.shortcuts,
        "problems": problems,
    }
    found["assignment.json"] = json.dumps(settings, indent=2).encode()
    found["requirements.txt"] = _requirements(parts, grading.libraries).encode()
    return found


def _problem(contents: Contents) -> dict[str, bytes]:
    """The package in our own layout, with the new tests as its stored ones."""
    package, slug = contents.package, contents.package.slug
    found = {place: Path(path).read_bytes() for place, path in files_of(package).items()}
    tests = f"testcases/{slug}" if "/" in entry_of(package) else f"{slug}/testcases"
    found |= {f"{tests}/{name}": data for name, data in test_files(contents.tests, by_part=True)}
    public = [
        (test.name, test.group, test.input().decode(), test.answer().decode())
        for test in public_tests(package, contents.tests)
        if test.group != SAMPLE
    ]
    return {**found, "public.json": json.dumps(public).encode()}


def _requirements(parts: Sequence[Contents], asked: Sequence[str]) -> str:
    """What pip must install: the judge's needs, the problems', and what students are to have."""
    imported = {name for contents in parts for name in libraries_of(contents.package)}
    imported -= {*sys.stdlib_module_names, "mljudge"}
    # Finding a module's distribution reads every installed one, so it is done only if need be.
    known = metadata.packages_distributions() if imported - BOUNDS.keys() else {}
    names = {"numpy", "psutil", *asked, *(known.get(name, [name])[0] for name in imported)}
    return "".join(f"{name}{BOUNDS.get(name, '')}\n" for name in sorted(names))
