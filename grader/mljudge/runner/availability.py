"""Whether this machine can confine a program."""

from mljudge.errors import JudgeError, UserError
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner.program import Program
from mljudge.runner.source import Source


def sandbox_fault() -> str:
    """Why it cannot, if so. A program of our own is tried, so that no submission has a say."""
    try:
        with Program(Source("probe.py", b"", LANGUAGES["python"]), Limits()) as program:
            program.run(b"")
    except (UserError, JudgeError) as error:
        return str(error)
    return ""
