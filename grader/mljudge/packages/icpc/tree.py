"""A package's files, read without ever leaving its folder."""

import os
import stat
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator

from mljudge.errors import PackageError
from mljudge.results import MIB

MAX_DEPTH = 20
MAX_ENTRIES = 100_000
MAX_HELD_BYTES = 512 * MIB


def is_ignored(name: str) -> bool:
    """Whether a file or folder is some tool's litter and no part of the package."""
    return name.startswith((".", "-")) or name.endswith("~") or name in ("__MACOSX", "__pycache__")


class Tree:
    """Paths are relative to `root`, with slashes. Errors put `label` before them."""

    def __init__(self, root: str, label: str) -> None:
        self.root = os.path.realpath(root)
        self.label = label
        self._listings: dict[str, dict[str, bool]] = {}
        self._room = MAX_ENTRIES
        self._held: dict[str, int] = {}
        self._held_bytes = 0

    def error(self, path: str, cause: str) -> PackageError:
        """The error to raise about a file."""
        return PackageError(f"{os.path.join(self.label, path)}: {cause}")

    def entries(self, folder: str) -> dict[str, bool]:
        """A folder's names in order, each with whether it is a folder. Empty if it is missing."""
        if folder not in self._listings:
            self._listings[folder] = self._list(folder)
        return self._listings[folder]

    def files(self, folder: str) -> Iterator[str]:
        """The path of every file under a folder."""
        for name, is_folder in self.entries(folder).items():
            yield from self.files(f"{folder}/{name}") if is_folder else [f"{folder}/{name}"]

    def has(self, path: str) -> bool:
        """Whether there is anything at a path."""
        return os.path.lexists(os.path.join(self.root, path))

    def read(self, path: str, limit: int = MIB) -> bytes:
        """The content of a file of at most `limit` bytes."""
        real = self._resolve(path)
        if not os.path.isfile(real):
            raise self.error(path, "not a file")
        try:
            with open(real, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                if size > limit:
                    raise self.error(path, f"larger than the limit of {limit / MIB:g} MiB")
                self.hold(path, size)
                return file.read(size)
        except OSError as error:
            raise self.error(path, str(error.strerror)) from None

    def hold(self, path: str, size: int) -> None:
        """Count the memory that a file takes. Links let a small package name one many times."""
        growth = max(0, size - self._held.get(path, 0))
        self._held[path] = self._held.get(path, 0) + growth
        self._held_bytes += growth
        if self._held_bytes > MAX_HELD_BYTES:
            raise self.error(path, "the package's settings and programs are too large in all")

    def text(self, path: str) -> str:
        """The content of a UTF-8 file."""
        try:
            return self.read(path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self.error(path, "not UTF-8 text; save it as UTF-8") from None

    def data_file(self, path: str) -> str:
        """The full path of a file that `entries` listed, once it is fit to be test data."""
        full = os.path.join(self.root, path)
        try:
            with open(full, "rb", buffering=0) as file:
                start = file.read(3)
        except OSError as error:
            raise self.error(path, str(error.strerror)) from None
        if start.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):
            raise self.error(path, "starts with a byte order mark; save it as UTF-8 without one")
        return full

    def _resolve(self, path: str) -> str:
        full = os.path.join(self.root, path)
        try:
            os.stat(full)  # The system bounds chains of links; realpath does not.
            real = os.path.realpath(full, strict=True)
        except OSError as error:
            raise self.error(path, str(error.strerror)) from None
        if os.path.commonpath([real, self.root]) != self.root:
            raise self.error(path, "a symbolic link leads out of the package")
        return real

    def _list(self, folder: str) -> dict[str, bool]:
        if not self.has(folder):
            return {}
        if folder.count("/") >= MAX_DEPTH:
            raise self.error(folder, f"folders are nested more than {MAX_DEPTH} deep")
        found = {}
        try:
            with os.scandir(self._resolve(folder)) as entries:
                for entry in entries:
                    self._room -= 1
                    if self._room < 0:
                        raise self.error(folder, f"the package has more than {MAX_ENTRIES} files")
                    if not is_ignored(entry.name):
                        found[entry.name] = self._is_folder(f"{folder}/{entry.name}", entry)
        except OSError as error:
            raise self.error(folder, str(error.strerror)) from None
        return dict(sorted(found.items()))

    def _is_folder(self, path: str, entry: os.DirEntry[str]) -> bool:
        if not entry.name.isprintable():
            raise self.error(ascii(path)[1:-1], "the name is not printable UTF-8")
        if entry.is_file(follow_symlinks=False):
            return False
        mode = os.stat(self._resolve(path)).st_mode
        if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
            raise self.error(path, "neither a file nor a folder")
        return stat.S_ISDIR(mode)
