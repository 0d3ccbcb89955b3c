"""A package's files, read without leaving its folder, but for sources that its contest shares."""

import os
import re
import stat
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator

from mljudge.errors import PackageError
from mljudge.results import MIB

MAX_DEPTH = 20
MAX_ENTRIES = 100_000
MAX_HELD_BYTES = 512 * MIB
_NAME = re.compile(r"\w[\w.-]{0,254}", re.ASCII)
_FREELY_NAMED = ("statement", "problem_statement")
_PROGRAM_FOLDERS = re.compile(r"(\w+_validators?|graders|include|submissions)(/|$)")
# What a link may bring in from the contest's folder: no hidden file, and no test data.
_SHARED = re.compile(r"((?!data/)[^./][^/]*/)*[^./][^/]*")
_SOURCES = (".h", ".hpp", ".hh", ".c", ".cc", ".cpp", ".cxx", ".py", ".java", ".rs", ".js", ".ctd")
_CONTEST_MARKERS = ("contest.yaml", "problems.yaml", ".git")
_CONTEST_LEVELS = 3


def is_ignored(name: str) -> bool:
    """Whether a file or folder is some tool's litter and no part of the package."""
    return name.startswith((".", "-")) or name.endswith("~") or name in ("__MACOSX", "__pycache__")


def _is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(os.path.join(folder, ""))


def contest_folder(package: str) -> str:
    """The folder around a package, or one a little further up that is marked as a contest's."""
    folders = [os.path.dirname(os.path.realpath(package))]
    while len(folders) < _CONTEST_LEVELS:
        folders.append(os.path.dirname(folders[-1]))
    return next(filter(_is_a_contests, reversed(folders)), folders[0])


def _is_a_contests(folder: str) -> bool:
    """A mark counts for nothing at the top of the disk, or where anyone could have made it."""
    marked = any(os.path.exists(os.path.join(folder, name)) for name in _CONTEST_MARKERS)
    is_public = os.stat(folder).st_mode & stat.S_ISVTX or folder == os.path.dirname(folder)
    return marked and not is_public


class Tree:
    """Paths are relative to `root`, with slashes. Errors put `label` before them.

    A program's sources may be links to anywhere in `contest`. With `checks_names`, a name that the
    format does not allow is as if it were not there; `misnamed` lists those that were met.
    """

    def __init__(self, root: str, label: str, contest: str) -> None:
        self.root, self._contest = os.path.realpath(root), os.path.realpath(contest)
        self.checks_names = False
        self.misnamed: list[str] = []
        self._links: dict[str, str] = {}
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

    def real_path(self, path: str) -> str:
        """The full path of a file that `entries` listed, or of the file that it links to."""
        return self._links.get(path) or os.path.join(self.root, path)

    def data_file(self, path: str) -> str:
        """`real_path`, once the file is fit to be test data."""
        full = self.real_path(path)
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
        if not (_is_within(real, self.root) or self._is_shared(path, real)):
            raise self.error(path, "a symbolic link leads out of the package")
        return real

    def _is_shared(self, path: str, real: str) -> bool:
        if not (_PROGRAM_FOLDERS.match(path) and _is_within(real, self._contest)):
            return False
        inside = os.path.relpath(real, self._contest).replace(os.sep, "/")
        return bool(_SHARED.fullmatch(inside)) and (real.endswith(_SOURCES) or os.path.isdir(real))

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
                    path = f"{folder}/{entry.name}"
                    if is_ignored(entry.name):
                        continue
                    if (
                        self.checks_names
                        and not _NAME.fullmatch(entry.name)
                        and not path.startswith(_FREELY_NAMED)
                    ):
                        self.misnamed.append(path)
                    else:
                        found[entry.name] = self._is_folder(path, entry)
        except OSError as error:
            raise self.error(folder, str(error.strerror)) from None
        return dict(sorted(found.items()))

    def _is_folder(self, path: str, entry: os.DirEntry[str]) -> bool:
        if not entry.name.isprintable():
            raise self.error(ascii(path)[1:-1], "the name is not printable UTF-8")
        if entry.is_file(follow_symlinks=False):
            return False
        try:
            self._links[path] = self._resolve(path)
        except PackageError:
            if path.startswith("data/"):
                raise
            return False  # It does no harm unless it is read.
        mode = os.stat(self._links[path]).st_mode
        if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
            raise self.error(path, "neither a file nor a folder")
        return stat.S_ISDIR(mode)
