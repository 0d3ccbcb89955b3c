"""Write a package as a folder or a zip: whole or not at all, and over nothing unasked."""

import io
import json
import os
import re
import stat
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from mljudge.errors import UserError
from mljudge.packages.native.contents import EXPORT_RECORD
from mljudge_tools.export.formats import Format
from mljudge_tools.writing import LITTER, add_files, digest, files_in, replace_folder, write_file


def short_name(name: str) -> str:
    """A name with only lower-case letters and digits, which every platform takes."""
    return re.sub("[^a-z0-9]", "", name.lower()) or "problem"


def default_name(slug: str, form: Format) -> str:
    """What a problem's package is called when the user does not say."""
    return short_name(slug) + ".zip" * form.zipped


def is_zip(path: Path) -> bool:
    """Whether a destination is an archive."""
    return path.suffix.lower() == ".zip"


def check(path: Path, slug: str, force: bool) -> None:
    """Raise UserError if writing there would lose anything but what an export of `slug` wrote."""
    if not os.path.lexists(path):
        return
    if not (path.is_file() if is_zip(path) else path.is_dir()):
        raise UserError(
            f"{path}: already exists, and is not a {'file' if is_zip(path) else 'folder'}"
        )
    try:
        present = _zipped(path) if is_zip(path) else _unzipped(path)
        if not present and path.is_dir():
            return
        record = json.loads(present.pop(EXPORT_RECORD))
        problem, written = record["problem"], dict(record["files"])
    except (BadZipFile, KeyError, OSError, RuntimeError, TypeError, ValueError, zlib.error):
        raise UserError(
            f"{path}: already exists, and is not an earlier export, or is one by version 0.1, "
            "which kept no record of its files. Delete it yourself, or name another place"
        ) from None
    if problem != slug:
        raise UserError(f"{path}: it is an export of '{problem}'; name another place")
    for name, data in present.items():
        if written.get(name) != digest(data):
            fault = "was edited since the export" if name in written else "is no part of the export"
            raise UserError(f"{path}: '{name}' {fault}; move that away, or name another place")
    if not force:
        raise UserError(f"{path}: already exists; --force replaces it")


def _unzipped(folder: Path) -> dict[str, bytes]:
    """The files of a folder. They are read only if it has a record; a link is never ours."""
    names = [name for name in os.listdir(folder) if not LITTER.search(name)]
    if EXPORT_RECORD not in names:
        return dict.fromkeys(names, b"")
    files = files_in(folder)
    links = {str(path.relative_to(folder)): b"" for path in folder.rglob("*") if path.is_symlink()}
    return {name: path.read_bytes() for name, path in files.items()} | links


def _zipped(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name[-1] != "/" and not LITTER.search(name)]
        tops = [name.removesuffix(EXPORT_RECORD) for name in names if name.endswith(EXPORT_RECORD)]
        return {name.removeprefix(tops[0]): archive.read(name) for name in names if tops}


def write(path: Path, form: Format, slug: str, files: dict[str, bytes], force: bool) -> None:
    """Write the package. An earlier one is replaced whole, so that none of its tests remain."""
    check(path, slug, force)
    record = {"problem": slug, "files": {name: digest(files[name]) for name in sorted(files)}}
    files = {**files, EXPORT_RECORD: json.dumps(record, indent=1).encode()}
    if is_zip(path):
        folder = f"{short_name(path.stem)}/" if form.named_folder else ""
        write_file(path, _archive(files, folder), force)
    elif (path / EXPORT_RECORD).exists():
        replace_folder(path, files.items())
    else:
        add_files(path, files.items())


def _archive(files: dict[str, bytes], folder: str) -> bytes:
    with io.BytesIO() as buffer:
        with ZipFile(buffer, "w") as archive:
            for name, data in sorted(files.items()):
                entry = ZipInfo(folder + name)  # Its date is fixed, so the bytes are too.
                entry.create_system = 3  # Unix, so that readers heed the mode.
                mode = 0o755 if data.startswith(b"#!") else 0o644
                entry.external_attr = (stat.S_IFREG | mode) << 16
                archive.writestr(entry, data, ZIP_DEFLATED)
        return buffer.getvalue()
