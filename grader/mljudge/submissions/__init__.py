"""A program, function, notebook or folder, made ready to run."""

from mljudge.submissions.files import read_submission, source_of
from mljudge.submissions.preparing import may_be_program, prepare
from mljudge.submissions.running import start, takes_of
from mljudge.submissions.submission import Place, Submission

__all__ = [
    "Place",
    "Submission",
    "may_be_program",
    "prepare",
    "read_submission",
    "source_of",
    "start",
    "takes_of",
]
