"""A Gradescope autograder. It carries the grader itself, so that students get the diagnosis."""

from pathlib import Path

import mljudge
from mljudge.packages.native.contents import entry_of, files_of
from mljudge.views.html_statement import statement_page
from mljudge_tools.authoring.generation import test_files
from mljudge_tools.export.contents import Contents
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
        "statement.html": statement_page(contents.statement).encode(),
    }
    for path in GRADER.rglob("*.py"):
        if (inside := path.relative_to(GRADER)).parts[0] != "_data":
            found[f"mljudge/{inside.as_posix()}"] = path.read_bytes()
    found |= {place: Path(path).read_bytes() for place, path in files_of(package).items()}
    tests = f"testcases/{slug}" if "/" in entry_of(package) else f"{slug}/testcases"
    for name, data in test_files(contents.tests, by_part=True):
        found[f"{tests}/{name}"] = data
    return found
