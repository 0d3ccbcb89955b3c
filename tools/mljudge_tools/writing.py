"""Write files whole or not at all, and never over a user's files unasked."""

import os
import re
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from mljudge.errors import UserError
from mljudge.files import files_under

Files = Iterable[tuple[str, bytes]]

# What file managers and Python leave behind, and nobody misses.
LITTER = re.compile(r"(^|/)(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|__MACOSX|__pycache__)(/|$)")


def digest(data: bytes) -> str:
    """A mark by which to know a file again, whatever a checkout has done to its line endings."""
    import hashlib

    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def files_in(folder: Path) -> dict[str, Path]:
    """Every file under a folder but for litter, by its path inside it."""
    found = (
        files_under(str(folder), lambda entry: not LITTER.search(entry.name))
        if folder.is_dir()
        else ()
    )
    return {
        path.relative_to(folder).as_posix(): path for path in map(Path, found) if path.is_file()
    }


def write_file(path: Path, data: bytes, force: bool = False) -> None:
    """Write one file."""
    add_files(path.parent, [(path.name, data)], force)


def write_page(path: Path, page: str) -> None:
    """Write a web page, over nothing but an earlier one of ours."""
    from mljudge.views.html_report import PAGE_START

    start = PAGE_START.encode()
    if path.exists() and not (path.is_file() and start.startswith(path.read_bytes()[: len(start)])):
        raise UserError(f"{path}: already exists, and is not a page that judge wrote")
    write_file(path, page.encode(), force=True)


def add_files(folder: Path, files: Files, force: bool = False) -> None:
    """Add files to a folder, which is made if it is missing."""
    with _staged(folder, folder if folder.is_dir() else folder.parent, files) as (stage, names):
        for name in names if folder.exists() else ():
            if os.path.lexists(folder / name) and (not force or (folder / name).is_dir()):
                hint = "" if force else "; --force overwrites it"
                raise UserError(f"{folder / name}: already exists{hint}")
        with _uninterrupted():
            if not folder.is_dir():
                stage.rename(folder)
                return
            for name in names:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (stage / name).replace(folder / name)


def replace_folder(folder: Path, files: Files) -> None:
    """Make a folder hold exactly these files. A link to it stays a link."""
    folder = folder.resolve()
    with _staged(folder, folder.parent, files) as (stage, _), _uninterrupted():
        if folder.exists():
            folder.rename(stage.with_name("old"))
        stage.rename(folder)


@contextmanager
def _staged(target: Path, near: Path, files: Files) -> Iterator[tuple[Path, list[str]]]:
    """The files in a temporary folder on the target's file system. A script is made executable."""
    try:
        near.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".judge-", dir=near) as scratch:
            stage, names = Path(scratch, "new"), []
            stage.mkdir()
            for name, data in files:
                path, mode = os.path.join(stage, name), 0o777 if data.startswith(b"#!") else 0o666
                if "/" in name:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb", opener=partial(os.open, mode=mode)) as file:
                    file.write(data)
                names.append(name)
            yield stage, names
    except OSError as error:
        raise UserError(f"{target}: cannot write there: {error.strerror}") from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and termination back while files are moved into place."""
    held: list[int] = []
    in_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main else ()
    previous = [signal.signal(number, lambda n, _: held.append(n)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, previous):
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
