"""Check what is handed in, be it typed or a file, and put it in the form in which it is stored."""

import os
from typing import NamedTuple

from mljudge.errors import UserError
from mljudge.languages import LANGUAGES, Language, language_for, language_of
from mljudge.submissions import notebooks, slicing
from mljudge.submissions.choosing import SOLVE, function_name
from mljudge.submissions.files import ZIP, is_folder, is_notebook, source_of, zipped
from mljudge_tools.server.models import Problem, Site
from mljudge_tools.server.refusal import Refusal

MAX_SOURCE_BYTES = 256 * 1024


class HandIn(NamedTuple):
    """With an `archive`, that is what is judged, and `source` is its code for people to read."""

    language: str
    filename: str
    source: str
    archive: bytes | None = None


def read(
    site: Site,
    problem: Problem,
    content: str | bytes,
    filename: str = "",
    language: str | None = None,
) -> HandIn:
    """Raises Refusal. `language` is taken where the file's extension allows it."""
    if is_notebook(filename) or filename.lower().endswith(ZIP):
        data = content.encode(errors="replace") if isinstance(content, str) else content
        return _archive(site, problem, data, filename, language)
    if isinstance(content, bytes):
        content = content.decode(errors="surrogateescape")
        endings = LANGUAGES[language].extensions if language and language in LANGUAGES else ()
        if language_of(filename) and not filename.lower().endswith(endings):
            language = None
    chosen = _language(site, language, filename)
    source = checked_text(content, "source")
    if not source.strip():
        raise Refusal("The source is empty.")
    extension = os.path.splitext(filename)[1].lower()
    if extension not in chosen.extensions:
        extension = chosen.extensions[0]
    return HandIn(chosen.name, "submission" + extension, source)


def is_editable(archive: bytes | memoryview | None) -> bool:
    """Whether a hand-in's `source` would do what it does. With modules of its own it would not."""
    if archive is None:
        return True
    (name, data), *more = source_of(ZIP, bytes(archive)).extra
    return not (more or (is_notebook(name) and notebooks.written_modules(name, data)))


def _archive(
    site: Site, problem: Problem, data: bytes, filename: str, language: str | None
) -> HandIn:
    try:
        given = source_of(filename[-100:], data)
    except UserError as error:
        raise Refusal(str(error)) from None
    files = dict(given.extra) if is_folder(given) else {"submission.ipynb": given.code}
    # A file in a language that the site does not take is left out, so it cannot be the one to run.
    kinds = {name: language_of("_.py" if is_notebook(name) else name) for name in files}
    taken = [kind for kind in kinds.values() if kind and kind.name in site.languages]
    files = {name: files[name] for name, kind in kinds.items() if kind is None or kind in taken}
    chosen = _language(
        site,
        language if language in [one.name for one in taken] else taken[0].name if taken else None,
        "",
    )
    texts = {name: _code(problem, name, data) for name, data in files.items()}
    if len(texts) > 1:
        texts = {name: f"{chosen.comment} ---- {name} ----\n{text}" for name, text in texts.items()}
    shown = "\n".join(texts.values()).encode(errors="replace").decode().replace("\0", "")
    archive = zipped(given._replace(extra=tuple(files.items())))
    return HandIn(chosen.name, "submission" + ZIP, shown, archive)


def _code(problem: Problem, name: str, data: bytes) -> str:
    """A file's text. Of a notebook, what the problem's function needs, or else all its code."""
    if not is_notebook(name):
        return data.decode("utf-8-sig", "replace")
    cells = notebooks.cells(name, data)
    every = slicing.statements(cells)
    defined = {name for statement in every for name in statement.replaces}
    functions = defined & {SOLVE, function_name(problem.slug)}
    needed = {id(one) for function in functions for one in slicing.needed(every, function)}
    parts = [one.text for one in every if id(one) in needed] or [cell.text for cell in cells]
    return (
        "".join(f"\n{part}\n\n" if "\n" in part else f"{part}\n" for part in parts).strip() + "\n"
    )


def _language(site: Site, name: str | None, filename: str) -> Language:
    try:
        language = language_for(filename, name or None)
    except UserError:
        language = None
    if language is None or language.name not in site.languages:
        taken = [LANGUAGES[key] for key in site.languages]
        names = ", ".join(f"{one.title} ({one.extensions[0]})" for one in taken)
        raise Refusal(f"The language must be one of {names}.")
    return language


def checked_text(text: str, what: str) -> str:
    """Text as it is stored. A lone surrogate stands for a byte that was not UTF-8."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if len(text.encode(errors="replace")) > MAX_SOURCE_BYTES:
        raise Refusal(
            f"The {what} is larger than the limit of {MAX_SOURCE_BYTES // 1024} KiB.", 413
        )
    if "\0" in text or text.encode(errors="replace").decode() != text:
        raise Refusal(f"The {what} is not UTF-8 text; save it as UTF-8.")
    return text
