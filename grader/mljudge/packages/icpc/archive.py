"""Unpack a zipped package, within bounds and within its folder."""

import io
import os
import shutil
import stat
import zipfile
import zlib
from collections.abc import Sequence

from mljudge.errors import PackageError
from mljudge.packages.icpc import MARKERS
from mljudge.packages.icpc.tree import MAX_DEPTH, MAX_ENTRIES, is_ignored
from mljudge.results import MIB

MAX_UNPACKED_BYTES = 4096 * MIB
# Real tests can be one digit repeated, so the ratio counts only past a size that does no harm.
MAX_RATIO = 200
FREE_BYTES = 256 * MIB
MAX_LINK_BYTES = 1024
MAX_INDEX_BYTES = 16 * MIB
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class _BoundedReader(io.BufferedReader):
    """zipfile reads a zip's whole index at once, and parses it before it can be counted."""

    def read(self, size: int | None = -1) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise PackageError(f"{self.name}: its list of files is too long")
        return super().read(size)


def unpack(path: str, folder: str, markers: Sequence[str] = MARKERS) -> str:
    """Unpack a zip into an empty folder. Returns the name of the folder with a marker, or ""."""
    where = path
    try:
        with _BoundedReader(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            members = _members(path, archive)
            enclosing = _enclosing(path, members, markers)
            # Links come last and every folder first, so nothing is written through a link.
            for parent in {os.path.dirname(name) for name in members}:
                os.makedirs(os.path.join(folder, parent), exist_ok=True)
            for name, member in sorted(members.items(), key=lambda item: _is_link(item[1])):
                where = f"{path}/{name}"
                _write(archive, member, os.path.join(folder, name))
    except OSError as error:
        raise PackageError(f"{where}: cannot be unpacked: {error.strerror}") from None
    except _DAMAGE as error:
        raise PackageError(f"{where}: not a zip, or a damaged one ({error})") from None
    return enclosing


def _members(path: str, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    listed = archive.infolist()
    if len(listed) > MAX_ENTRIES:
        raise PackageError(f"{path}: holds more than {MAX_ENTRIES} files")
    allowed = min(MAX_UNPACKED_BYTES, max(FREE_BYTES, MAX_RATIO * os.path.getsize(path)))
    if sum(member.file_size for member in listed) > allowed:
        raise PackageError(f"{path}: unpacks to more than the limit of {allowed // MIB} MiB")
    members: dict[str, zipfile.ZipInfo] = {}
    folders: set[str] = set()
    for member in listed:
        written = member.filename.replace("\\", "/")  # Some Windows tools write backslashes.
        parts = [part for part in written.split("/") if part not in ("", ".")]
        name = "/".join(parts)
        if written.startswith("/") or ".." in parts or os.path.splitdrive(written)[0]:
            raise PackageError(f"{path}: {written!r} leads out of the package")
        if written.endswith("/") or not parts:
            continue
        if fault := "is there twice" if name in members else _fault(member, parts):
            raise PackageError(f"{path}: {name[:200]!r} {fault}")
        members[name] = member
        folders.update("/".join(parts[:end]) for end in range(1, len(parts)))
        if len(folders) > MAX_ENTRIES:
            raise PackageError(f"{path}: holds more than {MAX_ENTRIES} folders")
    return members


def _fault(member: zipfile.ZipInfo, parts: list[str]) -> str | None:
    if len(parts) > MAX_DEPTH:
        return f"is nested more than {MAX_DEPTH} deep"
    if member.flag_bits & 1:
        return "is encrypted"
    # zipfile cannot bound what one read of the other methods expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is not compressed with deflate, the usual method"
    if _is_link(member) and member.file_size > MAX_LINK_BYTES:
        return "is a symbolic link with too long a target"
    return None


def _enclosing(path: str, members: dict[str, zipfile.ZipInfo], markers: Sequence[str]) -> str:
    splits = (name.rpartition("/") for name in members)
    roots = {parent for parent, _, name in splits if name in markers and "/" not in parent}
    roots = {root for root in roots if not is_ignored(root)}
    if "" in roots:
        return ""
    if len(roots) != 1:
        wanted = " or ".join(name for name in markers if name not in MARKERS[1:])
        cause = f"holds {len(roots)} packages" if roots else f"there is no {wanted} in it"
        raise PackageError(f"{path}: {cause}")
    return roots.pop()


def _is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16 & 0xFFFF)


def _write(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: str) -> None:
    with archive.open(member) as packed:
        if _is_link(member):
            os.symlink(packed.read(MAX_LINK_BYTES), os.fsencode(target))
        else:
            with open(target, "xb") as file:
                shutil.copyfileobj(packed, file, MIB)
