"""`mljudge.check` and `mljudge.show`, for notebooks, scripts and test suites."""

import os
import sys
from collections.abc import Callable
from typing import Any

from click import echo, unstyle

from mljudge.errors import UserError
from mljudge.judging.in_process import judge_function
from mljudge.packages.catalog import DEFAULT_PROBLEM, slugs
from mljudge.packages.loading import open_package, open_task
from mljudge.packages.progress import note_result
from mljudge.results import Report, Verdict
from mljudge.views.terminal import location_text, report_text
from mljudge.views.text import let_print_anything, printable

_CSS = ".mljudge :is(math[display=block], pre) { margin: 0.8em 0 !important; }"


class Checked(Report):
    """A report that is true only if it says accepted, and that shows itself."""

    _shown_in_cell: object = None

    def __bool__(self) -> bool:
        return self.verdict == Verdict.AC

    def __repr__(self) -> str:
        return unstyle(report_text(self))

    def _repr_html_(self) -> str:
        from mljudge.views.html_report import REPORT_CSS, report_html

        return f"<style>{REPORT_CSS}</style>{report_html(self)}"

    def _ipython_display_(self) -> None:
        """The cell that made it has shown it already."""
        if self._shown_in_cell != _shell().execution_count:
            self._shown_in_cell = _shell().execution_count
            _display(report_text(self), self._repr_html_)


def check(
    function: Callable[..., Any],
    problem: str | os.PathLike[str] | None = None,
    *,
    shortcuts: bool = True,
    quiet: bool = False,
) -> Checked:
    """Judge a function on a problem's tests, show the report unless `quiet`, and return it.

    `problem` is a slug or a package's path, and may be left out if the function is named after it.
    The function runs in this process, with no sandbox and no limits. Unless `shortcuts`, library
    calls that do the problem's work are refused.
    """
    if not callable(function):
        raise TypeError(
            "check takes the function itself and then the problem: check(solve, 'adam')"
        )
    if problem is None:
        slug = getattr(function, "__name__", "").replace("_", "-")
        problem = slug if slug in slugs() else DEFAULT_PROBLEM
    quiet = quiet or (hasattr(sys, "ps1") and not _shell())  # Python's prompt prints the result.
    place = os.urandom(8).hex()

    def announce(report: Report) -> None:
        if not quiet:
            _display(report_text(report), Checked(*report)._repr_html_, place)

    with open_task(os.fspath(problem), sandbox=False) as task:
        if task.package is None:
            raise UserError(f"{task.name} takes only whole programs; use `judge run`")
        report = Checked(*judge_function(task, function, shortcuts, announce))
    note_result(task, report)
    if not quiet and report.location:
        text = report_text(report) if _has_pages() else f"\n{location_text(report)}"
        _display(text, report._repr_html_, place, update=True)
    if not quiet and _shell():
        report._shown_in_cell = _shell().execution_count
    return report


def show(problem: str | os.PathLike[str] = DEFAULT_PROBLEM) -> None:
    """Show a problem's statement: as a page in a notebook, and as text elsewhere."""
    from mljudge.submissions.starters import definition
    from mljudge.views.terminal_statement import statement_text

    with open_package(os.fspath(problem), sandbox=False) as package:
        statement, declared = package.statement(), package.declared
    text = statement.markdown()
    if declared:
        library = "torch" if "torch" in sys.modules else "numpy"
        text += f"\n## As a function\n\n```python\n{definition(declared.problem, library)}```\n"

    def page() -> str:
        from html import escape

        from mljudge.views.html_statement import statement_html

        title, body = escape(statement.title), statement_html(statement.with_images(text))
        return f'<style>{_CSS}</style><div class="mljudge"><h1>{title}</h1>{body}</div>'

    _display(statement_text(printable(statement.title), printable(text)), page)


def _shell() -> Any:
    """IPython's shell, if this runs in one."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _has_pages() -> bool:
    return hasattr(_shell(), "kernel")


def _display(
    text: str, html: Callable[[], str], place: str | None = None, update: bool = False
) -> None:
    """Show a page in a notebook, where it may `update` the one at a `place`; or else print."""
    if _has_pages():
        data = {"text/plain": unstyle(text), "text/html": html()}
        transient = {"display_id": place} if place else None
        _shell().display_pub.publish(data, {}, transient=transient, update=update)
    else:
        let_print_anything(sys.stdout)
        echo(text)
