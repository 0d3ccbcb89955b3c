"""Prove, before anything is judged, that the sandbox works and hides the site's data."""

import os

from mljudge.errors import JudgeError
from mljudge.languages import LANGUAGES
from mljudge.results import Limits
from mljudge.runner import Program, Source
from mljudge_tools.server.config import KEY_FILE

_PROBE = b"""
import sys
try:
    open(sys.stdin.buffer.read(), "rb").close()
    print("read")
except OSError:
    print("refused")
"""


def _can_read(path: str) -> bool:
    source = Source("probe.py", _PROBE, LANGUAGES["python"])
    with Program(source, Limits(cpu_seconds=10), jobs=1, sandbox=True) as program:
        run = program.run(os.fsencode(path))
    if run.stdout.strip() not in (b"read", b"refused"):
        raise JudgeError(f"the sandbox runs nothing: {run.stderr.decode(errors='replace')}")
    return run.stdout.strip() == b"read"


def check_sandbox() -> None:
    """Raise an error unless programs can be confined here."""
    _can_read(__file__)


def check_hidden(folder: str) -> None:
    """Raise UserError if a submission could read the data folder."""
    if _can_read(os.path.join(folder, KEY_FILE)):
        pass
