"""Compiled programs, kept so that an unchanged source is compiled once.

Each entry is one file, renamed into place, so concurrent judges see it whole or not at all. The
cache is an aid: whatever goes wrong with it, the program is simply compiled.
"""

import marshal
import os
import zlib
from contextlib import suppress

MAX_BYTES = 256 << 20
MAX_ENTRIES = 500


def load(key: object) -> dict[str, bytes] | None:
    """Return the files stored under this key: all that their compilation depended on."""
    with suppress(OSError):
        path = os.path.join(_folder(), _name(key))
        with open(path, "rb") as file:
            checksum, data = file.read(4), file.read()
        if data and zlib.crc32(data).to_bytes(4) == checksum:
            entry: tuple[object, dict[str, bytes]] = marshal.loads(data)
            if entry[0] == key:
                os.utime(path)
                return entry[1]
    return None


def store(key: object, files: dict[str, bytes]) -> None:
    """Keep the files, and drop the entries that were used least recently."""
    name, data = _name(key), marshal.dumps((key, files))  # type: ignore[arg-type]
    with suppress(OSError):
        folder = _folder()
        draft = os.path.join(folder, f"{name}.{os.urandom(8).hex()}")
        try:
            with open(draft, "wb") as file:
                file.write(zlib.crc32(data).to_bytes(4) + data)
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


def _name(key: object) -> str:
    # Two keys may share a name, since an entry holds its whole key.
    return f"{zlib.crc32(repr(key).encode()):08x}"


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
