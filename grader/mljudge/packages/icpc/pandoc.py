"""Run the machine's pandoc, which turns LaTeX and HTML into our Markdown."""

import shutil
import subprocess
from pathlib import Path

MAX_SECONDS = 20
NEEDED = "pandoc 2.17 or later"
_TOO_OLD = (6, 17)  # It has no --sandbox, or simplify.lua turned it away.
_PARSE_ERRORS = (64, 65)


class Missing(Exception):
    """There is no pandoc on the PATH, or it is too old."""


class Unreadable(Exception):
    """Pandoc cannot parse the text."""


class Failed(Exception):
    """Pandoc gave up for another reason, which is the message."""


def to_markdown(text: str, dialect: str) -> tuple[str, str]:
    """The Markdown and the log. With --sandbox, pandoc opens no file and no address."""
    if not (pandoc := shutil.which("pandoc")):
        raise Missing
    command = [pandoc, "+RTS", "-M512M", "-RTS", "--sandbox", "--verbose", "--wrap=none"]
    command += ["--from", dialect, "--lua-filter", str(Path(__file__).with_name("simplify.lua"))]
    command += ["--to", "commonmark-raw_html+pipe_tables+tex_math_dollars+footnotes"]
    try:
        done = subprocess.run(
            command, input=text, capture_output=True, encoding="utf-8", timeout=MAX_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"not converted in {MAX_SECONDS} s; is a macro endless?") from None
    if done.returncode in _TOO_OLD:
        raise Missing
    if done.returncode in _PARSE_ERRORS:
        raise Unreadable
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Failed(f"it cannot be converted: {cause[:200]}")
    return done.stdout.strip(), done.stderr
