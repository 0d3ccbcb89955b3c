"""A program's source files."""

import os
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.files import read_unless_utf16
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
    code = read_unless_utf16(path, MAX_SOURCE_BYTES)
    return Source(os.path.basename(path), code, language_for(path, language))
