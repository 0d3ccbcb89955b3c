"""Compiled programs, kept so that an unchanged source is compiled once.

Each entry is one file, renamed into place, so concurrent judges see it whole or not at all. The
cache is an aid: whatever goes wrong with it, the program is simply compiled.
"""

import hashlib
import marshal
import os
from contextlib import suppress

MAX_BYTES = 256 << 20
MAX_ENTRIES = 500


def key(*parts: object) -> str:
    """Name the entry for everything that a compilation depends on."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def load(name: str) -> dict[str, bytes] | None:
    """Return the files stored under this name, if any."""
    with suppress(OSError):
        path = os.path.join(_folder(), name)
        with open(path, "rb") as file:
            digest, data = file.read(32), file.read()
        if hashlib.sha256(data).digest() == digest:
            os.utime(path)
            files: dict[str, bytes] = marshal.loads(data)
            return files
    return None


def store(name: str, files: dict[str, bytes]) -> None:
    """Keep the files, and drop the entries that were used least recently."""
    data = marshal.dumps(files)
    with suppress(OSError):
        folder = _folder()
        draft = os.path.join(folder, f"{name}.{os.urandom(8).hex()}")
        try:
            with open(draft, "wb") as file:
                file.write(hashlib.sha256(data).digest() + data)
            os.replace(draft, os.path.join(folder, name))
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft)
        total = 0
        entries = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime)
        for count, entry in enumerate(entries, 1):
            total += entry.stat().st_size
            if total > MAX_BYTES or count > MAX_ENTRIES:
                os.unlink(entry)


def _folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    if not os.path.isabs(home):
        raise FileNotFoundError("there is no home folder")
    folder = os.path.join(home, "mljudge", "compiled")
    os.makedirs(folder, 0o700, exist_ok=True)
    status = os.lstat(folder)
    if os.name == "posix" and (status.st_uid != os.geteuid() or status.st_mode & 0o077):
        raise PermissionError(f"{folder} is not private")
    return folder
