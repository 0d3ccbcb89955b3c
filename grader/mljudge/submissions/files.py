"""Read what is handed in: a file, a notebook, a folder or a zip."""

import os
from collections.abc import Callable, Iterable, Iterator

from mljudge.errors import UserError
from mljudge.files import MAX_FILE_BYTES, check_depth, read_bytes, refuse_utf16
from mljudge.languages import LANGUAGES, language_for
from mljudge.results import MIB
from mljudge.runner.source import MAX_SOURCE_BYTES, Source

NOTEBOOK, ZIP = ".ipynb", ".zip"
MAX_FILES = 200
MAX_ENTRIES = 20_000  # Of any kind, so that a wrong path is refused quickly.
_HEADERS = (".h", ".hpp")
_NOT_CODE = ("__pycache__", "__MACOSX", "node_modules", "site-packages", "venv")
# A path, its size, and a way to read it.
_Entry = tuple[str, int, Callable[[], bytes]]


def is_notebook(name: str) -> bool:
    """Whether a file's name is a notebook's."""
    return name.lower().endswith(NOTEBOOK)


def is_folder(source: Source) -> bool:
    """Whether a source is only its `extra` files, among which the main one is yet to be chosen."""
    return source.name.endswith("/")


def read_submission(path: str, language: str | None = None) -> Source:
    """What is at a path. Raises UserError if it cannot be read, or is too large."""
    if os.path.isdir(path):
        return _folder(path, _walk(path), language)
    return source_of(path, read_bytes(path, limit=_limit(path)), language)


def source_of(filename: str, data: bytes, language: str | None = None) -> Source:
    """A file that is held in memory. Raises UserError if it cannot be read, or is too large."""
    if len(data) > _limit(filename):
        raise UserError(f"{filename}: larger than the limit of {_limit(filename) // MIB} MiB")
    if filename.lower().endswith(ZIP):
        return _unzipped(filename, data, language)
    refuse_utf16(filename, data)
    if is_notebook(filename):
        from mljudge.submissions.notebooks import without_outputs

        return Source(
            os.path.basename(filename), without_outputs(filename, data), LANGUAGES["python"]
        )
    return Source(os.path.basename(filename), data, language_for(filename, language))


def zipped(source: Source) -> bytes:
    """A folder, or a single file, as a zip."""
    import io
    import zipfile

    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in source.extra if is_folder(source) else [(source.name, source.code)]:
            archive.writestr(name, data)
    return buffer.getvalue()


def code_paths(folder: str) -> list[str]:
    """The paths of the files that would be read from a folder."""
    return [os.path.join(folder, name) for name, _, _ in _walk(folder) if _is_code(name)]


def _limit(name: str) -> int:
    return MAX_FILE_BYTES if name.lower().endswith((NOTEBOOK, ZIP)) else MAX_SOURCE_BYTES


def _is_hidden(part: str) -> bool:
    return part.startswith(".") or part in _NOT_CODE


def _is_code(name: str) -> bool:
    extensions = [extension for language in LANGUAGES.values() for extension in language.extensions]
    wanted = name.lower().endswith((*extensions, *_HEADERS, NOTEBOOK))
    return wanted and not any(map(_is_hidden, name.split("/")))


def _walk(folder: str, inside: str = "") -> Iterator[_Entry]:
    """No link is followed: the judge may be able to read what the submission's author cannot."""
    check_depth(os.path.join(folder, inside), inside.count("/"))
    with os.scandir(os.path.join(folder, inside)) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            name = inside + entry.name
            if entry.is_file(follow_symlinks=False):
                yield name, entry.stat().st_size, lambda path=entry.path: read_bytes(path)  # type: ignore[misc]
            elif entry.is_dir(follow_symlinks=False) and not _is_hidden(entry.name):
                yield from _walk(folder, name + "/")


def _unzipped(filename: str, data: bytes, language: str | None) -> Source:
    import io
    import zipfile

    def entries(archive: zipfile.ZipFile) -> Iterator[_Entry]:
        for member in archive.infolist():

            def read(member: zipfile.ZipInfo = member) -> bytes:
                with archive.open(member) as file:
                    return file.read(member.file_size)

            parts = member.filename.replace("\\", "/").split("/")
            yield "/".join(part for part in parts if part not in ("", ".")), member.file_size, read

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _folder(filename, entries(archive), language)
    except UserError:
        raise
    except Exception as error:  # Each kind of compression has errors of its own.
        raise UserError(f"{filename}: not a readable zip: {error}") from None


def _folder(path: str, entries: Iterable[_Entry], language: str | None) -> Source:
    files: dict[str, bytes] = {}
    read_size = kept_size = 0
    for count, (name, size, read) in enumerate(entries):
        if count == MAX_ENTRIES:
            raise UserError(f"{path}: it holds more than {MAX_ENTRIES:,} files")
        if not _is_code(name):
            continue
        read_size += size
        if read_size > MAX_FILE_BYTES:
            raise UserError(f"{path}: its files exceed the limit of {MAX_FILE_BYTES // MIB} MiB")
        files[name] = source_of(f"{path}/{name}", read()).code if is_notebook(name) else read()
        kept_size += len(files[name])
        if len(files) > MAX_FILES or kept_size > MAX_SOURCE_BYTES:
            raise UserError(
                f"{path}: its code exceeds the limit of {MAX_FILES} files "
                f"and {MAX_SOURCE_BYTES // MIB} MiB in all"
            )
    if not files:
        raise UserError(f"{path}: there is no source file or notebook in it")
    name = os.path.basename(os.path.abspath(path)) + "/"
    return Source(name, b"", language_for("_.py", language), tuple(files.items()))
