"""Telling a source that does not compile from a machine that cannot compile it."""

import errno
import os
import re
from collections.abc import Callable

from mljudge.errors import JudgeError
from mljudge.languages import Language
from mljudge.runner.source import CompileError, Source

_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.ENFILE, errno.EAGAIN)
# A compiler that passes its own limits gets SIGXCPU or no memory; only the machine sends SIGKILL.
_SIGNS = (*map(os.strerror, _SHORTAGES), "Killed signal terminated", "signal 9", "SIGKILL")


def doubler(language: Language) -> Source:
    """A right program that was never seen before, so that it is not found in the cache."""
    code = f"{language.doubler}\n{language.comment} {os.urandom(8).hex()}\n"
    return Source("doubler" + language.extensions[0], code.encode(), language)


def clear_machine(source: Source, complaint: str, build: Callable[[Source], None]) -> None:
    """Raise JudgeError if the compiler's complaint is the machine's fault."""
    language = source.language
    files = [source.code, *(data for _, data in source.extra)]
    for sign in _SIGNS:
        if sign in complaint and not any(sign.encode() in data for data in files):
            raise JudgeError(f"this machine could not compile the program: {sign}")
    names_a_line = re.search(r'\.[\w+]+(?::|", line )\d', complaint)
    if names_a_line and not re.search(language.missing_library, complaint.encode()):
        return
    if source.code.startswith(language.doubler.encode()):
        return
    try:
        build(doubler(language))
    except CompileError as error:
        raise JudgeError(
            f"this machine compiles no {language.title}; it needs {language.install}:\n{error}"
        ) from None
