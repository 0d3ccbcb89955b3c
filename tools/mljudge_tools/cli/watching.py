"""Judge again on each save."""

import os
import time
from collections.abc import Callable

import click

from mljudge.errors import UserError
from mljudge.submissions.files import code_paths
from mljudge.views.text import printable

POLL_SECONDS = 0.015


def watch(path: str, run: Callable[[], object], clear: bool) -> None:
    """Call `run` now, and whenever a file, or the code in a folder, changes. Ctrl-C ends it."""
    judged = None
    seen = _version(path)
    try:
        while True:
            start = time.process_time()
            # An editor's save takes several steps, so a version must be seen twice.
            previous, seen = seen, _version(path)
            pause = max(POLL_SECONDS, 10 * (time.process_time() - start))
            if seen and seen == previous and seen != judged:
                judged = seen
                if clear:
                    click.clear()
                try:
                    run()
                except UserError as error:
                    click.echo(f"Error: {printable(str(error))}", err=True)
                when = time.strftime("%H:%M:%S")
                click.echo(f"\n{when} Watching {printable(path)}. Ctrl-C stops.", err=True)
            time.sleep(pause)
    except KeyboardInterrupt:
        pass


def _version(path: str) -> list[tuple[str, int, int, int]]:
    try:
        files = {
            file: os.stat(file) for file in (code_paths(path) if os.path.isdir(path) else [path])
        }
    except FileNotFoundError:
        return []
    return [(file, one.st_ino, one.st_mtime_ns, one.st_size) for file, one in files.items()]
