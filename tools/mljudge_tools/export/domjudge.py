"""DOMjudge's archive: the legacy ICPC format, with a time limit and a statement it can show."""

from mljudge.views.html_statement import statement_page
from mljudge_tools.export import kattis
from mljudge_tools.export.contents import Contents


def files(contents: Contents) -> dict[str, bytes]:
    """The package."""
    seconds = contents.package.problem.limits.cpu_seconds
    found = kattis.files(contents)
    del found[".timelimit"]  # The importer refuses a package whose two time limits differ.
    return {
        **found,
        "domjudge-problem.ini": f"timelimit = {seconds:g}\n".encode(),
        "problem.html": statement_page(contents.statement).encode(),
    }
