"""Temporary folders. `tempfile` and `shutil` would add 8 ms of imports to every run."""

import os


def create() -> str:
    """Make a folder that only this user can enter."""
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP") or ""
    if not os.path.isdir(parent):
        parent = "/tmp"
    path = os.path.join(os.path.realpath(parent), f"mljudge-{os.urandom(8).hex()}")
    os.mkdir(path, 0o700)
    return path


def write(folder: str, name: str, data: bytes) -> None:
    """Write a new file. `name` is a relative path that stays inside the folder."""
    path = os.path.normpath(os.path.join(folder, name))
    if not path.startswith(folder + os.sep):
        raise ValueError(f"{name!r} leads out of the program's folder")
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def remove(path: str) -> None:
    """Remove a folder and all in it, following no link. What is already gone is no error."""
    try:
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    remove(entry.path)
                else:
                    os.unlink(entry.path)
        os.rmdir(path)
    except FileNotFoundError:
        return
