"""A one-line progress display on standard error."""

import sys
import time

import click


class ProgressLine:
    """Shows nothing when standard error is not a terminal, or while the work is still quick."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.3 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def show(self, text: str) -> None:
        """Replace the line, at most ten times a second."""
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            self._shown = True
            click.echo(f"\r{text}\x1b[K", nl=False, err=True, color=True)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            click.echo("\r\x1b[K", nl=False, err=True, color=True)
