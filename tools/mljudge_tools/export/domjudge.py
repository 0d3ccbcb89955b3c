"""DOMjudge's archive: the legacy ICPC format, with a time limit and a statement it can show."""

from mljudge_tools.export import kattis
from mljudge_tools.export.contents import Contents
from mljudge_tools.export.markup import html_page


def files(contents: Contents) -> dict[str, bytes]:
    """The package."""
    seconds = contents.package.problem.limits.cpu_seconds
    return {
        **kattis.files(contents),
        "domjudge-problem.ini": f"timelimit = {seconds:g}\n".encode(),
        "problem.html": html_page(contents.statement).encode(),
    }
