"""A process's temporary files, which hold references and secret tests, and must not outlive it."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "mljudge-scratch-"


@contextmanager
def private_folder() -> Iterator[str]:
    """Have all temporary files made in one new folder. Yields the folder that was used before.

    Its process holds a lock on it. Whichever starts or ends next removes those that nobody holds.
    """
    parent = tempfile.gettempdir()
    _sweep(parent)
    draft = tempfile.mkdtemp()
    lock = os.open(draft, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    folder = os.path.join(parent, _PREFIX + os.urandom(8).hex())
    os.rename(draft, folder)
    tempfile.tempdir = os.environ["TMPDIR"] = folder
    try:
        yield parent
    finally:
        tempfile.tempdir = os.environ["TMPDIR"] = parent
        os.close(lock)
        _sweep(parent)


def _sweep(parent: str) -> None:
    for folder in Path(parent).glob(_PREFIX + "*"):
        with suppress(OSError):  # It is in use, or another account's.
            lock = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder, ignore_errors=True)
            finally:
                os.close(lock)
