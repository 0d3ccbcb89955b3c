"""Read the files that users name, with errors that name the file."""

import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator

from mljudge.errors import UserError
from mljudge.results import MIB

MAX_FILE_BYTES = 32 * MIB
MAX_DEPTH = 20


def files_under(
    folder: str, wanted: Callable[[os.DirEntry[str]], object], depth: int = 0
) -> Iterator[str]:
    """The paths of all but the folders under a folder, through links, that are wanted."""
    check_depth(folder, depth)
    try:
        with os.scandir(folder) as found:
            entries = sorted((entry.name, entry.is_dir()) for entry in found if wanted(entry))
    except OSError as failure:
        raise UserError(f"{failure.filename}: {failure.strerror}") from None
    for name, is_folder in entries:
        path = os.path.join(folder, name)
        yield from files_under(path, wanted, depth + 1) if is_folder else [path]


def check_depth(folder: str, depth: int) -> None:
    """Refuse a folder that lies too deep, as one in a loop of links does."""
    if depth > MAX_DEPTH:
        raise UserError(f"{folder}: folders are nested more than {MAX_DEPTH} deep")


def read_bytes(path: str, error: type[UserError] = UserError, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's exact content."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size or limit  # A pipe has no size.
            data = file.read(min(size, limit) + 1)
    except OSError as failure:
        raise error(f"{path}: {failure.strerror}") from None
    if len(data) > limit:
        raise error(f"{path}: larger than the limit of {limit // MIB} MiB")
    return data


def read_unless_utf16(path: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """The exact content of a file that holds text."""
    return refuse_utf16(path, read_bytes(path, limit=limit))


def refuse_utf16(path: str, data: bytes) -> bytes:
    """A file's content, unless it is in UTF-16."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data[:2]:
        raise UserError(f"{path}: saved as UTF-16; save it as UTF-8")
    return data


def read_numbers(path: str) -> bytes:
    """The content of an input or answer file, without a byte order mark."""
    return read_unless_utf16(path).removeprefix(BOM_UTF8)


def read_text(path: str, error: type[UserError] = UserError) -> str:
    """A UTF-8 text file's content, with LF line endings."""
    try:
        return read_bytes(path, error).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise error(f"{path}: not UTF-8 text; save it as UTF-8") from None
