"""Write a package as a folder or a zip: whole or not at all, and over nothing unasked."""

import io
import os
import re
import stat
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mljudge.errors import UserError
from mljudge_tools.export.formats import Format
from mljudge_tools.writing import add_files, replace_folder, write_file


def short_name(name: str) -> str:
    """A name with only lower-case letters and digits, which every platform takes."""
    return re.sub("[^a-z0-9]", "", name.lower()) or "problem"


def default_name(slug: str, form: Format) -> str:
    """What a problem's package is called when the user does not say."""
    return short_name(slug) + ".zip" * form.zipped


def is_zip(path: Path) -> bool:
    """Whether a destination is an archive."""
    return path.suffix.lower() == ".zip"


def check(path: Path, form: Format, files: dict[str, bytes], force: bool) -> None:
    """Raise UserError if writing there would lose anything but, with `force`, an earlier export."""
    if not os.path.lexists(path):
        return
    if not (path.is_file() if is_zip(path) else path.is_dir()):
        raise UserError(
            f"{path}: already exists, and is not a {'file' if is_zip(path) else 'folder'}"
        )
    if path.is_dir():
        present = set(os.listdir(path))
        if not present:
            return
        if form.marker not in present:
            raise UserError(f"{path}: not empty, and not an earlier export; name a new folder")
        for stray in sorted(present - {name.partition("/")[0] for name in files}):
            raise UserError(f"{path}: it holds '{stray}', which an export would not write back")
    if not force:
        raise UserError(f"{path}: already exists; --force replaces it")


def write(path: Path, form: Format, files: dict[str, bytes], force: bool) -> None:
    """Write the package. An earlier one is replaced whole, so that none of its tests remain."""
    check(path, form, files, force)
    if is_zip(path):
        folder = f"{short_name(path.stem)}/" if form.named_folder else ""
        write_file(path, _archive(files, folder), force)
    elif force and (path / form.marker).exists():
        replace_folder(path.resolve(), files.items())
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
