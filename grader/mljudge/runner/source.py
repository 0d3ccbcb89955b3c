"""A program's source files."""

import codecs
import os
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.languages import Language, language_for

MAX_SOURCE_BYTES = 1 << 20


class CompileError(Exception):
    """The source does not compile. The message is the compiler's own."""


class Source(NamedTuple):
    """A program. Tracebacks show `name`; `extra` holds its other files, by relative path."""

    name: str
    code: bytes
    language: Language
    extra: tuple[tuple[str, bytes], ...] = ()


def read_source(path: str, language: str | None = None) -> Source:
    """Read a one-file program, in the named language or that of its extension."""
    if os.path.isdir(path):
        raise UserError(f"{path}: this is a folder, not a source file")
    try:
        with open(path, "rb") as file:
            code = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    if len(code) > MAX_SOURCE_BYTES:
        raise UserError(f"{path}: a source file may be at most {MAX_SOURCE_BYTES >> 20} MiB")
    if code.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in code[:2]:
        raise UserError(f"{path}: the file is UTF-16; save it as UTF-8")
    return Source(os.path.basename(path), code, language_for(path, language))
