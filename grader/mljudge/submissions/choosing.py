"""Find among a folder's files the one that answers a problem, and the modules that it uses."""

import os
import re

from mljudge.errors import UserError
from mljudge.files import refuse_utf16
from mljudge.languages import language_of
from mljudge.languages.python import Python
from mljudge.runner import CompileError, Source
from mljudge.submissions.files import is_notebook

SOLVE = "solve"


class NotHandedIn(CompileError):
    """Nothing in the hand-in answers the problem."""


def function_name(slug: str) -> str:
    """The name of the function that is named after a problem."""
    return re.sub(r"\W", "_", slug.lower())


def stem(path: str) -> str:
    """A file's name as a function's."""
    return function_name(os.path.splitext(os.path.basename(path))[0])


def mentions(code: bytes, names: list[str]) -> bool:
    """Whether any of these names occurs in some code."""
    return any(name.encode() in code for name in names)


def main_file(folder: Source, own: str, among: bool) -> Source:
    """The file to run, with the files beside it that it may use."""
    files = dict(folder.extra)
    paths = [path for path in files if is_notebook(path) or language_of(path)]

    def defining(name: str) -> list[str]:
        definition = re.compile(rb"(?:def +%b *\(|(?:\n|\\n|\")%b *=)" % ((name.encode(),) * 2))
        return [path for path in paths if definition.search(b"\n" + files[path])]

    def named(*stems: str) -> list[str]:
        return [path for path in paths if stem(path) in stems]

    main = named("submission")
    if among:
        having = [path for path in main if mentions(files[path], [own])]
        choices = [
            named(own),
            [path for path in defining(own) if path in main],
            defining(own),
            having,
        ]
    else:
        choices = [
            main,
            named(own),
            defining(own),
            named("main", "solution"),
            defining(SOLVE),
            paths,
        ]
    found = next(filter(None, choices), [])
    depth = min((path.count("/") for path in found), default=0)
    found = [path for path in found if path.count("/") == depth]
    if len(found) > 1:  # A notebook is often kept beside the module that was made from it.
        found = [path for path in found if not is_notebook(path)] or found
    if among and not found:
        raise NotHandedIn(f"No function or file is named {own}.")
    if len(found) != 1:
        raise NotHandedIn(
            f"{folder.name} holds {', '.join(found[:5]) or 'no program'}. "
            f"Name the file to judge '{own if among else 'submission'}', keeping its extension."
        )
    home, _, name = found[0].rpartition("/")
    code = files.pop(found[0])
    try:
        refuse_utf16(name, code)
    except UserError as error:
        raise CompileError(str(error)) from None
    language = language_of("_.py" if is_notebook(name) else name)
    assert language
    if name.lower().endswith(folder.language.extensions):
        language = folder.language
    inside = home + "/" * bool(home)
    beside = {p.removeprefix(inside): data for p, data in files.items() if p.startswith(inside)}
    if not isinstance(language, Python):  # The compiler would link the other problems' programs.
        beside = {p: data for p, data in beside.items() if not (among and language_of(p))}
        return Source(name, code, language, tuple(beside.items()))
    return Source(name, code, language, modules_of(code, beside))


def modules_of(code: bytes, files: dict[str, bytes]) -> tuple[tuple[str, bytes], ...]:
    """The modules that some code names, and that those name in turn."""
    found: dict[str, bytes] = {}
    unread = [code]
    for text in unread:
        words = set(re.findall(r"\w+", text.decode(errors="replace").replace("\\n", " ")))
        for path, data in files.items():
            if path.endswith(".py") and path not in found and re.split(r"[/.]", path)[0] in words:
                found[path] = data
                unread.append(data)
    return tuple(found.items())
