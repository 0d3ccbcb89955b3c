"""What this user has solved and been hinted at: one line for each event, in one small file.

A line is appended whole, so two runs at once lose nothing. Where the file cannot be read or
written, there is simply no progress.
"""

import os
import sys
from contextlib import suppress

from mljudge.packages import catalog
from mljudge.packages.task import Task
from mljudge.results import Report, Verdict

SOLVED, HINT = "solved", "hint"


def path() -> str:
    """The file, in the system's usual place for a program's data."""
    usual = {"win32": "~/AppData/Local", "darwin": "~/Library/Application Support"}
    home = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_DATA_HOME", "")
    if not os.path.isabs(home):
        home = os.path.expanduser(usual.get(sys.platform, "~/.local/share"))
    return os.path.join(home, "mljudge", "progress.txt")


def recorded(event: str) -> list[str]:
    """The problem of each such event: a bundled one's slug, or another's path."""
    with suppress(OSError), open(path(), encoding="utf-8-sig", errors="replace") as file:
        lines = (line.strip().partition(" ") for line in file)
        return [problem.strip() for kind, _, problem in lines if kind == event]
    return []


def record(event: str, problem: str) -> bool:
    """Add an event, and tell whether it could be kept."""
    with suppress(OSError, UnicodeError):
        if os.path.isabs(path()):
            os.makedirs(os.path.dirname(path()), exist_ok=True)
            with open(path(), "a", encoding="utf-8") as file:
                return bool(file.write(f"{event} {problem}\n"))
    return False


def note_result(task: Task, report: Report) -> None:
    """Remember a bundled problem as solved, if this report is on its own tests and accepts."""
    if report.verdict == Verdict.AC and task.package and catalog.is_bundled(task.package):
        on_its_tests = all(isinstance(test.input_data, str) for test in task.tests)
        if on_its_tests and task.name not in recorded(SOLVED):
            record(SOLVED, task.name)
